#!/bin/bash
# Puts what the viewer's tests need and Debian lacks into build/viewer-tools: Firefox's driver from
# conda-forge, and a recent three.js from npm. Without the first, all tests run in Chromium;
# without the second, they take Debian's three.js.
set -uo pipefail
cd "$(dirname "$0")/.." && mkdir -p build/viewer-tools && cd build/viewer-tools || exit

three=0.188.0
status=0
[[ -x gecko/bin/geckodriver ]] ||
    micromamba create -q -y -p "$PWD/gecko" -c conda-forge geckodriver || status=1
[[ -d three-$three ]] || {
    npm pack --silent "three@$three" &&
        tar xf "three-$three.tgz" package/build package/examples/jsm/controls &&
        rm -rf three-* && mv package "three-$three"
} || status=1
exit "$status"
