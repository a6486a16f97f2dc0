#!/bin/bash
# Usage: same-bits.sh PROGRAM...
# Checks that builds of termitune give the same rows, state_hash included: with every kernel set
# that this CPU runs, and with the C library's AVX2 and FMA routines switched off.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mapfile -t experiments < <("$1" list experiments --format csv | sed '1d; s/,.*//; /\//d')

# Builds that share one ODE library agree on rigid bodies too, but a build may lack it.
left_out() {
    [[ $("$@" run gap-crossing --steps 0 2>&1) != *"need ODE"* ]] || echo gap-crossing
}

results() {
    local skipped
    skipped=$(left_out "$@")
    for experiment in "${experiments[@]}"; do
        [[ $experiment == "$skipped" ]] ||
            "$@" run "$experiment" --steps 40 --set world.warmup=10 | sed "s/^/$experiment: /"
    done
    "$@" run royal-chamber --steps 500
    rm -rf "$work/search"
    "$@" evolve royal-chamber --budget 60 --no-report --out "$work/search" --set world.steps=5 \
        --set world.warmup=0 --set optimizer.validation=2 >/dev/null 2>&1
    cat "$work/search/evaluations.csv"
}

same() {
    results "$@" >"$work/actual"
    grep -v "^$(left_out "$@"): " "$work/expected" | diff - "$work/actual" ||
        { echo "Other results from: $*" && exit 1; }
}

results "$1" >"$work/expected"
for kernels in scalar avx2 avx512; do
    if TERMITUNE_KERNELS=$kernels "$1" --version >/dev/null 2>&1; then
        same env TERMITUNE_KERNELS=$kernels "$1"
    else
        echo "This CPU cannot run the $kernels kernels."
    fi
done
same env GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4 "$1"
for program in "${@:2}"; do
    same "$program"
done
