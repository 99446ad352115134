#!/usr/bin/env bash
# Checks that the C header is up to date, and runs the C example and tests under AddressSanitizer,
# against both the shared and the static library.
#
#   scripts/check/c.sh PREFIX|ARCHIVE.tar.gz
set -euo pipefail

source=$(cd "$(dirname "$0")/../../bindings/c" && pwd)
prefix=$(realpath "${1:?usage: scripts/check/c.sh PREFIX|ARCHIVE.tar.gz}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
if [[ $prefix == *.tar.gz ]]; then
    tar -xzf "$prefix" --strip-components 1
    prefix=$scratch
fi

cbindgen --quiet --config "$source/cbindgen.toml" "$source/src/lib.rs" |
    diff -u "$prefix/include/outflank.h" -

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra flags <<<"-g -Wall -Wextra -Werror -pthread $(pkg-config --cflags outflank)"
read -ra shared <<<"$(pkg-config --libs outflank) -Wl,-rpath,$prefix/lib"
read -ra static <<<"$(pkg-config --static --libs outflank | sed 's/-loutflank/-l:liboutflank.a/')"

c++ "${flags[@]}" -fsyntax-only -x c++ "$prefix/include/outflank.h"
for program in "$prefix/share/outflank/example.c" "$source/test.c"; do
    name=$(basename "$program" .c)
    cc "${flags[@]}" -fsanitize=address,undefined "$program" "${shared[@]}" -o "shared-$name"
    cc "${flags[@]}" -fsanitize=address,undefined "$program" "${static[@]}" -o "static-$name"
done
for link in shared static; do
    "./$link-test"
    "./$link-example" >output
    grep -q '^stopped: .* estimated' output
    grep -q '^solved: .* exact at depth 22' output
done
echo "ok: the C library in $1"
