#!/bin/sh
# Usage: manual-page.sh PROGRAM. Prints the man page, with each command's own --help in it.
set -eu
export LC_ALL=C ARGP_HELP_FMT=rmargin=72
template=$(dirname "$0")/termitune.1.in

sed "s/@VERSION@/$("$1" --version | cut -d' ' -f2)/; /@COMMANDS@/,\$d" "$template"
for command in $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    printf '.SS %s\n.nf\n' "$command"
    "$1" "$command" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'
    echo .fi
done
sed '1,/@COMMANDS@/d' "$template"
