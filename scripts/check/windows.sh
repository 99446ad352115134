#!/usr/bin/env bash
# Builds for Windows on Linux, runs the tests under Wine, and compares the node signature.
#
#   scripts/check/windows.sh NATIVE-OUTFLANK [CARGO-TEST-ARGUMENTS...]
#
# It needs Wine and MinGW (on Debian: wine wine64 gcc-mingw-w64-x86-64), and a Rust that has either
# the target x86_64-pc-windows-gnu or its own source (rust-src), from which that is then built.
# Wine shows that the code is right, not that every Windows console draws it well.
set -euo pipefail

native=$(realpath "${1:?usage: scripts/check/windows.sh NATIVE-OUTFLANK [CARGO-TEST-ARGUMENTS...]}")
shift
cd "$(dirname "$0")/../.."
triple=x86_64-pc-windows-gnu
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export WINEPREFIX=$target/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine

options=(--target "$triple" --locked)
if [[ ! -d $(rustc --print target-libdir --target "$triple") ]]; then
    export RUSTC_BOOTSTRAP=1
    options+=(-Zbuild-std)
fi

mkdir -p "$target"
[[ -d $WINEPREFIX ]] || wineboot --init
# Rust takes its random numbers from a library that Wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -f $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, length);
}
C

cargo test "${options[@]}" --no-fail-fast "$@"

signature() { "$@" bench | tr -d '\r' | grep -i signature; }
ours=$(signature wine "$target/$triple/debug/outflank.exe")
theirs=$(signature "$native")
if [[ $ours != "$theirs" ]]; then
    echo "Windows gives '$ours', but this system '$theirs'" >&2
    exit 1
fi
echo "ok: the tests pass under Wine, and both give '$ours'"
