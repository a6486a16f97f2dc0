#!/bin/bash
# Usage: setup.sh [search | all | test]
# Installs the missing Debian or Ubuntu packages, with sudo unless run as root.
#   search  what building, searching and reports need
#   all     also what the viewer, rigid bodies, movies and Python need (the default)
#   test    also what the tests and checks need
set -euo pipefail

search=(
    gcc make pkg-config libc6-dev
    libopenmpi-dev openmpi-bin libgsl-dev libcsv-dev librandom123-dev
    libhdf5-dev libpng-dev libassimp-dev gnuplot-nox
)
optional=(libmicrohttpd-dev libjansson-dev libjs-three libode-dev ffmpeg python3-numpy)
testing=(
    libcmocka-dev time mawk dpkg-dev man-db admesh imagemagick fonts-dejavu-core iproute2 util-linux
    python3-pytest python3-pytest-xdist python3-scipy python3-h5py python3-selenium
    python3-pandas python3-matplotlib python3-mpi4py python3-venv python3-wheel-whl git
    clang clang-format clang-tidy libomp-dev libclang-rt-dev shellcheck flake8 mypy eslint
)
# Ubuntu has the browsers only as snaps; the tests that need them are skipped there.
grep -qs '^ID=ubuntu' /etc/os-release ||
    testing+=(chromium chromium-driver chromium-sandbox firefox-esr xvfb libgl1 libgl1-mesa-dri)

case ${1:-all} in
search) wanted=("${search[@]}") ;;
all) wanted=("${search[@]}" "${optional[@]}") ;;
test) wanted=("${search[@]}" "${optional[@]}" "${testing[@]}") ;;
*) echo "Usage: $0 [search | all | test]" >&2 && exit 2 ;;
esac

if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so nothing is installed; see docs/installing.md." >&2
    exit
fi

# Another package may provide a name: gnuplot-qt has gnuplot-nox, and would be removed by it.
present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr -s ', ' '\n')
missing=()
for package in "${wanted[@]}"; do
    grep -qxF "$package" <<<"$present" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
    as_root=(sudo)
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo. Ask root to run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
fi
echo "Installing${as_root:+ with sudo}: ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq || echo "Going on with the package lists that are there." >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
