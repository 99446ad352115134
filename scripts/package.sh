#!/usr/bin/env bash
# Builds a release archive for this machine: the binary, its manual, a man page, completions and
# the C library.
#
#   package.sh [FOLDER]
#
# It prints the path of the archive, which goes to FOLDER, or else to target/dist. It is a zip for
# Windows, where this runs in Git Bash and needs Python, and otherwise a .tar.gz. To make the zip on
# Linux, set CARGO_BUILD_TARGET=x86_64-pc-windows-gnu and RUNNER=wine.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/target/dist}"
folder=$(cd "${1:-$root/target/dist}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"

cargo build --release --locked -p outflank -p outflank-c
triple=${CARGO_BUILD_TARGET:-$(rustc --print host-tuple)}
outflank=${CARGO_TARGET_DIR:-target}/${CARGO_BUILD_TARGET:+$triple/}release/outflank
[[ $triple != *-windows-* ]] || outflank+=.exe
run() { ${RUNNER:+"$RUNNER"} "$outflank" "$@"; }
version=$(run --version)
name=${version/ /-}-$triple

mkdir -p "$scratch/$name"/{man,completions}
cp -R "$outflank" README.md LICENSE-* docs "$scratch/$name"
bindings/c/install.sh "$(dirname "$outflank")" "$scratch/$name"
run man >"$scratch/$name/man/outflank.1"
for target in bash:outflank.bash zsh:_outflank fish:outflank.fish powershell:_outflank.ps1; do
    run completions "${target%:*}" >"$scratch/$name/completions/${target#*:}"
done
if [[ $triple == *-windows-* ]]; then
    archive=$folder/$name.zip
    python3 -m zipfile --create "$archive" "$scratch/$name"
else
    archive=$folder/$name.tar.gz
    tar -czf "$archive" -C "$scratch" "$name"
fi
echo "$archive"
