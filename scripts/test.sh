#!/bin/bash
# Installs what is missing, builds, and runs every test. The last line counts them.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh all
# The program is built while the tests' own tools are fetched.
make -s -j"$(nproc)" all &
building=$!
scripts/setup.sh test
[[ -d build/slurm/usr ]] || scripts/one-node-slurm.sh fetch >build/slurm.log 2>&1 ||
    echo "Slurm could not be fetched, so its test is skipped; see build/slurm.log" >&2
scripts/fetch-viewer-tools.sh >build/viewer-tools.log 2>&1 ||
    echo "Firefox's driver or a recent three.js is missing; see build/viewer-tools.log" >&2
wait "$building"
make -s -j"$(nproc)" tests

status=0
echo "Unit tests"
make -s unit-tests | tee build/unit-tests.log || status=1
echo "Tests of the program"
# Debian's Python has the packages; one that comes earlier on PATH may not. Many tests wait,
# so there are more workers than cores.
/usr/bin/python3 -m pytest -q -n "$(($(nproc) + 2))" --dist loadfile --durations 10 tests |
    tee build/program-tests.log || status=1

tail -qn 1 build/unit-tests.log build/program-tests.log | awk -v status="$status" '
    { for (i = 2; i <= NF; i++) if ($i ~ /^passed/) passed += $(i - 1)
                                else if ($i ~ /^(failed|error)/) failed += $(i - 1) }
    END { printf "%d passed, %d failed\n", passed, failed ? failed : status }'
exit "$status"
