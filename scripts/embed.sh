#!/bin/sh
# Prints the C source of tt_assets (app/assets.h) for the given files.
set -eu

echo '#include "app/assets.h"'
echo 'const tt_asset tt_assets[] = {'
for file in "$@"; do
    echo "{\"$file\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
