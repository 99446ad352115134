#!/usr/bin/env bash
# Builds a release archive for this machine: the binary, its manual, a man page, completions and
# the C library.
#
#   package.sh [FOLDER]
#
# It prints the path of the archive, which goes to FOLDER, or else to target/dist.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/target/dist}"
folder=$(cd "${1:-$root/target/dist}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"

cargo build --release --locked -p outflank -p outflank-c
outflank=${CARGO_TARGET_DIR:-target}/release/outflank
version=$("$outflank" --version)
name=${version/ /-}-$(rustc --print host-tuple)

mkdir -p "$scratch/$name"/{man,completions}
cp -R "$outflank" README.md LICENSE-* docs "$scratch/$name"
bindings/c/install.sh "$(dirname "$outflank")" "$scratch/$name"
"$outflank" man >"$scratch/$name/man/outflank.1"
for target in bash:outflank.bash zsh:_outflank fish:outflank.fish powershell:_outflank.ps1; do
    "$outflank" completions "${target%:*}" >"$scratch/$name/completions/${target#*:}"
done
tar -czf "$folder/$name.tar.gz" -C "$scratch" "$name"
echo "$folder/$name.tar.gz"
