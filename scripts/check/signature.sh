#!/usr/bin/env bash
# Checks that `outflank bench` gives the node signature in docs/performance.md: on this processor,
# and under emulation as one without AVX and as Haswell.
#
#   scripts/check/signature.sh OUTFLANK
#
# Needs an x86-64 machine and Debian's qemu-user.
set -euo pipefail

outflank=${1:?usage: scripts/check/signature.sh OUTFLANK}
expected=$(grep -m 1 '^Signature: ' "$(dirname "$0")/../../docs/performance.md")

# check INSTRUCTION_SET COMMAND...
check() {
    local path=$1 report
    shift
    report=$("$@" bench)
    if ! grep -qx "$expected" <<<"$report" || ! grep -qx "Instruction set: $path" <<<"$report"; then
        printf 'FAILED: %s bench should give "%s" on %s, but printed:\n%s\n' \
            "$*" "$expected" "$path" "$report" >&2
        exit 1
    fi
    echo "ok: $*: $expected, ${report%%$'\n'*}"
}

check '.*' "$outflank"
check scalar qemu-x86_64 -cpu Nehalem "$outflank"
# The features that are taken away mean nothing to a program, and qemu would warn of each.
check avx2 qemu-x86_64 -cpu Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid "$outflank"
