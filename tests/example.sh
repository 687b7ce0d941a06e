#!/bin/sh
# example.sh OUT: builds and runs the example programs against an installed copy, through
# pkg-config, and plays the example recording with the installed command.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

$MAKE -s install OUT="$1" DESTDIR="$root" PREFIX=/opt/mapgen
export PKG_CONFIG_SYSROOT_DIR="$root" PKG_CONFIG_PATH="$root/opt/mapgen/lib/pkgconfig"

# run_example NAME ARGUMENT...
run_example() {
    name=$1
    shift
    # shellcheck disable=SC2046 # the flags are several words
    cc -std=c99 -pedantic -Wall -Wextra -Werror "docs/examples/$name.c" \
        $(pkg-config --cflags --libs mapgen) -o "$root/$name"
    LD_LIBRARY_PATH=$root/opt/mapgen/lib "$root/$name" "$@" >"$root/said"
}

run_example game maps/amber-sea eskmoor
grep -x 'Eskmoor is plain, held by SKA' "$root/said"
grep -x 'its unit can go to Norwick' "$root/said"

run_example minimap raw_layers
# The army crosses 40 pixels, and is hit in every frame.
grep -E '^600 frames, 4[0-9] uploads, 1[0-9] blips$' "$root/said"

"$root/opt/mapgen/bin/mapgen" minimap raw_layers -o "$root/hud" \
    --frames docs/examples/skirmish.jsonl >"$root/said"
grep 'markers drawn' "$root/said"
