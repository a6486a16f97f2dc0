#!/bin/bash
# Installs what is missing, builds, and evolves a royal-chamber builder on all cores.
# Any arguments go to `termitune evolve`, such as --budget 500.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh all
echo "Building." >&2
make -s -j"$(nproc)"

# mpirun counts cores without hyperthreads, and may count more than this process is allowed.
launch=(mpirun -n "$(nproc)" --oversubscribe --bind-to none)
((EUID != 0)) || launch+=(--allow-run-as-root)

out=runs/quickstart
for ((n = 2; ; n++)); do
    [[ -e $out ]] || break
    out=runs/quickstart-$n
done
mkdir -p runs
"${launch[@]}" build/termitune evolve royal-chamber "$@" --out "$out"
echo "The report is $PWD/$out/report.html"
echo "To have \`termitune\` as a command in this shell: export PATH=$(printf %q "$PWD/build"):\$PATH"
