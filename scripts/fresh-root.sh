#!/bin/bash
# Usage: fresh-root.sh DIR [MIRROR [STAGE...]]
# Makes a minimal Debian 12 in DIR with debootstrap, and there tries, as an ordinary user:
#   quickstart  scripts/quickstart.sh, from the source tarball, and then the README's commands
#   install     make install and make deb; each must then search with the source gone
#   tests       scripts/test.sh
# It needs root, and leaves DIR for you to look at and remove.
set -euo pipefail

root=$(realpath -m "${1:?Usage: $0 DIR [MIRROR [STAGE...]]}")
stages=("${@:3}")
((${#stages[@]})) || stages=(quickstart install tests)
cd "$(dirname "$0")/.."

if [[ ! -e $root ]]; then
    debootstrap --variant=minbase --include=sudo bookworm "$root" ${2:+"$2"}
    chroot "$root" useradd --create-home researcher
    echo 'researcher ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/researcher"
    cp /etc/hosts "$root/etc/hosts"
fi
[[ -e $root/etc/sudoers.d/researcher ]] || { echo "$root holds something else." >&2 && exit 2; }
make -s dist BUILD="$root/srv"

# Runs its input as the user. The mounts belong to a namespace, and vanish with it.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --pid --fork sh -ec '
        mount --bind "$1" "$1"
        mount -t proc proc "$1/proc"
        mount --rbind /dev "$1/dev"
        mount --rbind /sys "$1/sys"
        exec chroot "$1" su - researcher -c "$2"' - "$root" "set -ex; $(cat)"
}

unpack='tar -xzf /srv/termitune-*.tar.gz && cd termitune-*/'

readme_code() {
    awk -v fence='```' -v language="$1" '$0 == fence { on = 0 } on; $0 == fence language { on = 1 }' README.md
}

# Searches get a small budget, and the viewer passes if it is still serving when its time is up.
readme_commands() {
    readme_code sh | sed -nE '/^(mpirun )?termitune /{
        s/ +#.*//
        / (evolve|design|compare|calibrate) /s/$/ --budget 40/
        s/^termitune view .*/timeout 10 & || test $? = 124/
        p
    }'
    echo "PYTHONPATH=build/python python3 - <<'END'"
    readme_code python | sed -E 's/budget=[0-9]+/budget=10/'
    echo END
}

quickstart() {
    inside <<EOF
$unpack
scripts/quickstart.sh
test -s runs/quickstart*/report.html
PATH=\$PWD/build:\$PATH
$(readme_commands)
EOF
}

install() {
    local search='termitune evolve royal-chamber --budget 100 --set optimizer.validation=4'
    inside <<EOF
$unpack
scripts/setup.sh search
sudo apt-get install -y -qq --no-install-recommends dpkg-dev
make -s -j$(nproc) deb
sudo make -s install
work=\$(mktemp -d)
cp build/termitune_*.deb \$work
source=\$PWD
mv \$source ~/hidden
cd \$work
/usr/local/bin/$search --out installed
sudo apt-get install -y -qq --no-install-recommends ./termitune_*.deb
mpirun -n 2 --oversubscribe /usr/bin/$search --out packaged
test -s installed/report.html -a -s packaged/report.html
cmp installed/evaluations.csv packaged/evaluations.csv
sudo dpkg --purge termitune
mv ~/hidden \$source
sudo make -s -C \$source uninstall
test -z "\$(find /usr/local -name '*termitune*')"
EOF
}

tests() {
    inside <<<"$unpack; scripts/test.sh"
}

for stage in "${stages[@]}"; do
    "$stage"
    echo "$stage: passed"
done
