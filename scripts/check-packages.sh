#!/bin/bash
# Installs the Python package from a wheel, from the source archive and from a git URL, each with
# its source deleted afterwards, and runs a search with it. It uses no network.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
make -s dist BUILD="$scratch"
cd "$scratch"
archive=$(echo termitune-*.tar.gz)
mkdir source
tar -xzf "$archive" -C source --strip-components=1
git -C source init -q
git -C source add .
git -C source -c user.name=test -c user.email=test@example.invalid commit -qm source

# Three builds are quick without optimisation, and give the same bits.
export CFLAGS=-O0 PIP_NO_INDEX=1 PIP_FIND_LINKS=/usr/share/python-wheels PIP_NO_CACHE_DIR=1
unset PYTHONPATH
for way in wheel archive git; do
    /usr/bin/python3 -m venv --system-site-packages "$way"
done
wheel/bin/pip wheel -q --no-deps -w wheels ./source
wheel/bin/pip install -q wheels/termitune-*.whl
archive/bin/pip install -q "./$archive"
git/bin/pip install -q "git+file://$scratch/source"
rm -rf source wheels "$archive"

for way in wheel archive git; do
    "$way/bin/python" - "$way" <<'PYTHON'
import sys
import termitune as tt
assert tt.__file__.startswith(sys.prefix)
small = {"world.steps": 20, "optimizer.validation": 2}
assert tt.evolve("wall-doorway", set=small, budget=8, out=sys.argv[1] + "-found", report=False).best
PYTHON
    "$way/bin/termitune" run "$way-found/best.ini" | tail -n 1 >>rows
done
[[ $(wc -l <rows) == 3 && $(uniq rows | wc -l) == 1 ]]
