#!/usr/bin/env bash
# Usage: keep.sh FOLDER TARGET. Packs few inputs that between them reach all the code that the
# target's seeds and FOLDER/corpus reach, so that later runs and replays start from there.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
folder=$(realpath "$1")
target=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/kept" "$folder/corpus/$target" "$here/learned"

FUZZ_TARGET=$target TMPDIR=$scratch "$folder/fuzzer" -set_cover_merge=1 -use_counters=0 \
    "$scratch/kept" "$folder/seeds/$target" "$folder/corpus/$target" >"$folder/$target.log" 2>&1
tar --create --xz --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner \
    --file "$here/learned/$target.tar.xz" --directory "$scratch/kept" .
echo "$target: $(find "$scratch/kept" -type f | wc -l) inputs kept"
