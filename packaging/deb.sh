#!/bin/sh
# Usage: deb.sh WORK VERSION OUT. Makes a Debian package in OUT of the tree in WORK/root.
set -eu
umask 022
out=$(realpath "$3")
cd "$1"

strip --strip-unneeded root/usr/bin/termitune root/usr/lib/libtermitune.so.*
gzip -9n root/usr/share/man/man1/termitune.1
mv root/usr/share/doc/termitune/LICENSE root/usr/share/doc/termitune/copyright

# dpkg-shlibdeps wants to be in a source package, however empty.
mkdir -p debian root/DEBIAN
touch debian/control
libraries=$(dpkg-shlibdeps -O root/usr/bin/termitune root/usr/lib/libtermitune.so.* 2>shlibdeps.log) ||
    { cat shlibdeps.log >&2; exit 1; }

echo "activate-noawait ldconfig" >root/DEBIAN/triggers
cat >root/DEBIAN/control <<EOF
Package: termitune
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEB_MAINTAINER:-The termitune project}
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: ${libraries#shlibs:Depends=}, libassimp$(pkg-config --modversion assimp | cut -d. -f1), openmpi-bin, gnuplot-nox | gnuplot
Recommends: libjs-three
Suggests: gcc, pkg-config, bash-completion
Section: science
Priority: optional
Description: finds the rules that make a swarm build a given structure
 A deterministic 3-D termite simulator, scores for what the swarm builds, search
 algorithms over MPI, and reports. The C library and its headers are included.
EOF
find root -type d -exec chmod 755 {} +
dpkg-deb --root-owner-group --build root "$out"
