#!/usr/bin/env bash
# Builds for 64-bit ARM, and tests its kernels against the plain ones under emulation:
# on a processor with dot products, and on one without. It also checks the node signature.
#
# Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -euo pipefail
cd "$(dirname "$0")/../.."
triple=aarch64-unknown-linux-gnu

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
arm_test() {
    scripts/check/with-target.sh $triple 1.94 \
        cargo test --quiet --locked --target $triple -p outflank-board -p outflank-engine "$@"
}
export QEMU_CPU=neoverse-n1
arm_test --test kernels
# Solves of 20 empties would take minutes under emulation.
arm_test --test engine -- network:: every_tier_agrees --skip 20_empties
SIGNATURE=$(sed -n 's/^Signature: //p' docs/performance.md) arm_test --test engine -- --ignored signature::
QEMU_CPU=cortex-a72 arm_test --test engine -- network:: --skip 20_empties
