#!/usr/bin/env bash
# Builds for 64-bit ARM, and tests its kernels against the plain ones under emulation:
# on a processor with dot products, and on one without.
#
# Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user. If this machine's Rust
# lacks the target, rustup adds it. Failing that, micromamba installs a second Rust into the target
# folder.
set -euo pipefail
cd "$(dirname "$0")/../.."
triple=aarch64-unknown-linux-gnu
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

if [[ ! -d $(rustc --print target-libdir --target $triple) ]] &&
    ! timeout 120 rustup target add $triple; then
    if [[ ! -x $target/rust-arm/bin/rustc ]]; then
        micromamba create --yes --quiet --prefix "$target/rust-arm" --channel conda-forge \
            rust=1.94 rust-std-$triple=1.94
    fi
    # Two compilers that share a folder would keep rebuilding each other's work.
    export PATH=$target/rust-arm/bin:$PATH CARGO_TARGET_DIR=$target/arm
fi

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
arm_test() { cargo test --quiet --locked --target $triple -p outflank-board -p outflank-engine "$@"; }
export QEMU_CPU=neoverse-n1
arm_test --test kernels
arm_test --test engine -- network:: every_tier_agrees
QEMU_CPU=cortex-a72 arm_test --test engine -- network::
