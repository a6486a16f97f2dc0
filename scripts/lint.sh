#!/bin/bash
# Usage: lint.sh [FILE | FOLDER]...
# Checks format and style of C, shell, Python and JavaScript, and the direction of includes.
# Without arguments it checks the whole tree. Run `make` first: calls are read from the objects.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

(($#)) || set -- .ci ./*
mapfile -t files < <(find "$@" \( -path './build*' -o -path ./runs -o -path '*tests/compatibility/1.0' \) -prune -o -type f -print |
    sed 's|^\./||' | sort -u)
status=0

# Usage: check PATTERN COMMAND... Runs the command on the files that match, if any.
check() {
    local pattern=$1
    shift
    printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r -d '\n' "$@" || status=1
}

scripts/layers.py || status=1

check '\.[ch]$' clang-format --dry-run -Werror
check '\.(sh|bash)$|^\.ci/run$' shellcheck
# Debian's modules are not on the path of a Node.js from elsewhere.
check '\.js$' env NODE_PATH=/usr/share/nodejs eslint --format unix
check '\.py$' /usr/bin/python3 -m flake8
check '^scripts/.*\.py$|^setup\.py$' env MYPYPATH=python /usr/bin/python3 -m mypy \
    --cache-dir build/mypy --ignore-missing-imports --disallow-untyped-defs
check '^python/.*\.py$' /usr/bin/python3 -m mypy --cache-dir build/mypy-strict --strict

mkdir -p build
make -s flags | tr ' ' '\n' >build/compile_flags.txt
sed -i "s|^-I\.$|-I$PWD|; s|^-Iinclude$|-I$PWD/include|" build/compile_flags.txt
# The examples include the headers as an installed program does.
echo "-I$PWD/include/termitune" >>build/compile_flags.txt
# The analyser's own limit of 225000 states a function takes half an hour for the whole tree.
printf '%s\n' -Xclang -analyzer-config -Xclang "max-nodes=${ANALYSER_STATES:-10000}" \
    >>build/compile_flags.txt
check '\.c$' -n 4 -P "$(nproc)" clang-tidy --quiet -p build 2> >(grep -v ' generated\.$' >&2)
exit "$status"
