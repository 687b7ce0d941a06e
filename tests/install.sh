#!/bin/sh
# install.sh OUT: installs into a folder and unpacks the .debs, then uses each from elsewhere.
set -eu
out=$1
source=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The library's example is the first block of C in its page.
awk '/^```$/ && inside { exit } inside; /^```c$/ { inside = 1 }' docs/reference/library.md \
    >"$work/example.c"

# use ROOT PREFIX
use() (
    cd "$work"
    cp -r "$1$2/share/doc/mapgen/raw_layers" map
    "$1$2/bin/mapgen" map -o built/gamedata.db --quiet
    test -s built/tilemap.png
    gzip -cdf "$1$2"/share/man/man1/mapgen.1* | grep -q '^.B .*simplify PX$'

    "$1$2/bin/mapgen" export map -o built/map.shp >/dev/null 2>&1
    test -s built/map.dbf
    if ldd "$1$2/bin/mapgen" | grep gdal; then
        echo "mapgen itself loads GDAL." >&2
        exit 1
    fi
    "$source/tests/completion.sh" "$1$2/share/bash-completion/completions/mapgen"
    test -s "$1$2/share/fish/vendor_completions.d/mapgen.fish"
    grep -q '^#compdef mapgen' "$1$2"/share/zsh/*/_mapgen
    "$1$2/bin/mapgen" schemas -o built/schemas >/dev/null
    diff -r built/schemas "$1$2/share/mapgen/schemas"
    grep -q Bitstream "$1$2/share/doc/mapgen/copyright"
    diff -r -x '.*' "$source/docs" "$1$2/share/doc/mapgen/docs"
    "$source/tests/links.py" "$1$2/share/doc/mapgen"
    "$1$2/bin/mapgen" check "$1$2/share/doc/mapgen/maps/amber-duel" >/dev/null
    diff -r "$source/tools/libmapgen/include" "$1$2/include"

    library=$(dirname "$(find "$1" -name libmapgen.so)")
    flags=$(PKG_CONFIG_SYSROOT_DIR=$1 PKG_CONFIG_PATH=$library/pkgconfig pkg-config --cflags --libs mapgen)
    # shellcheck disable=SC2086 # the flags are several words
    cc -Wall -Wextra -Werror example.c $flags -o example
    LD_LIBRARY_PATH=$library ./example map built/example.db
    cmp built/gamedata.db built/example.db
    rm -r built map
)

built=$(ls "$out")
$MAKE -s install OUT="$out" DESTDIR="$work/installed" PREFIX=/opt/mapgen
test "$(ls "$out")" = "$built"
use "$work/installed" /opt/mapgen
$MAKE -s uninstall OUT="$out" DESTDIR="$work/installed" PREFIX=/opt/mapgen
test -z "$(find "$work/installed" ! -type d)"

rm -f "$out"/mapgen*.deb
$MAKE -s deb OUT="$out"
dpkg-deb --extract "$out"/mapgen_*.deb "$work/unpacked"
test -z "$(dpkg-deb --field "$out"/mapgen_*.deb Depends | sed -n /gdal/p)"
"$work/unpacked/usr/bin/mapgen" export raw_layers -o "$work/map.shp" 2>&1 |
    grep -q 'Install the package mapgen-gdal'
dpkg-deb --extract "$out"/mapgen-gdal_*.deb "$work/unpacked"
use "$work/unpacked" /usr
if [ -f "$out/studio.html" ]; then
    cmp "$out/studio.html" "$work/unpacked/usr/share/doc/mapgen/studio.html"
fi
tests/guide.py "$work/unpacked/usr/share/doc/mapgen" "$work/unpacked/usr/bin/mapgen"
echo "make install and make deb both work"
