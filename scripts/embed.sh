#!/bin/sh
# Usage: embed.sh NAME FILE...
# Prints the C source of a list of assets (common/assets.h) that holds the files.
set -eu

echo '#include "common/assets.h"'
echo "const tt_asset $1[] = {"
shift
for file in "$@"; do
    echo "{\"$file\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
