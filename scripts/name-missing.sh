#!/bin/sh
# Usage: name-missing.sh COMPILER [FLAG...]. Fails, naming them, if the build lacks libraries.
# $PACKAGES lists what pkg-config must know.
set -eu

missing=
command -v "$1" >/dev/null || missing=" gcc"
command -v pkg-config >/dev/null || missing="$missing pkg-config"
for pair in mpi.h:libopenmpi-dev gsl/gsl_version.h:libgsl-dev csv.h:libcsv-dev \
    Random123/threefry.h:librandom123-dev hdf5.h:libhdf5-dev png.h:libpng-dev \
    assimp/cimport.h:libassimp-dev; do
    echo "#include <${pair%:*}>" | "$@" -E -x c - >/dev/null 2>&1 || missing="$missing ${pair#*:}"
done
if [ -n "$missing" ]; then
    echo "The build cannot find what these Debian packages hold:$missing" >&2
    echo "scripts/setup.sh installs them; for other systems see docs/installing.md." >&2
    exit 1
fi

for package in $PACKAGES; do
    pkg-config --print-errors --exists "$package" && continue
    echo "pkg-config does not know $package; extend PKG_CONFIG_PATH (docs/installing.md)." >&2
    exit 1
done
