#!/bin/bash
# Usage: unit-tests.sh PROGRAM...
# Runs cmocka programs on all cores, shows the output of those that fail, and counts the tests.
set -uo pipefail

run_one() {
    local status=0 failed
    "$1" >"$1.log" 2>&1 || status=$?
    failed=$(($(grep -c '^\[ RUN  ' "$1.log") - $(grep -c '^\[ *\(OK\|  SKIPPED\) *\] [a-z_]' "$1.log")))
    # A leak or a crash outside any test is a failure too.
    ((status == 0)) && failed=0
    ((status != 0 && failed < 1)) && failed=1
    ((status == 0)) || echo "$1 ended with status $status:"$'\n'"$(cat "$1.log")" >&2
    echo "$(grep -c '^\[       OK \]' "$1.log") $failed"
}
export -f run_one

# shellcheck disable=SC2016 # the inner shell expands $1
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'run_one "$1"' - |
    awk '{ passed += $1; failed += $2 }
         END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }'
