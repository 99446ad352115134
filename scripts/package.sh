#!/usr/bin/env bash
# Builds what a release has for this machine: an archive with the binary, its manual, a man page,
# completions and the C library; and the Python wheel.
#
#   package.sh [FOLDER]
#
# They go to FOLDER, or else to target/dist. It needs Python, and fetches its tools from PyPI. The
# archive is a zip for Windows, where this runs in Git Bash, and otherwise a .tar.gz. To make the zip
# on Linux, with no wheel, set CARGO_BUILD_TARGET=x86_64-pc-windows-gnu and RUNNER=wine.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/target/dist}"
folder=$(cd "${1:-$root/target/dist}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$root"

triple=${CARGO_BUILD_TARGET:-$(rustc --print host-tuple)}
mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
python3 -m venv "$target/packaging"
PATH=$target/packaging/bin:$target/packaging/Scripts:$PATH
pip install --quiet --disable-pip-version-check 'maturin>=1.9.4,<2'

setting=CARGO_TARGET_$(tr a-z- A-Z_ <<<"$triple")
wheel_options=()
case $triple in
*-linux-gnu)
    # Zig can link against an older glibc than this machine's. Clusters still run 2.28.
    pip install --quiet --disable-pip-version-check 'ziglang~=0.17.1'
    linker=$target/packaging/link-for-glibc-2.28
    printf '#!/bin/sh\nexec python -m ziglang cc -target %s-linux-gnu.2.28 "$@"\n' \
        "${triple%%-*}" >"$linker"
    chmod +x "$linker"
    export "${setting}_LINKER=$linker"
    wheel_options=(--compatibility manylinux_2_28)
    ;;
*-windows-msvc)
    # A clean Windows has no VCRUNTIME140.dll.
    export "${setting}_RUSTFLAGS=-C target-feature=+crt-static"
    ;;
esac

cargo build --release --locked -p outflank -p outflank-c
outflank=$target/${CARGO_BUILD_TARGET:+$triple/}release/outflank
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

if [[ -z ${RUNNER:-} ]]; then
    maturin build --release --out "$folder" ${wheel_options+"${wheel_options[@]}"}
fi
