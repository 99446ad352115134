#!/usr/bin/env bash
# Runs a command with a Rust that can build for another target:
#
#   with-target.sh TRIPLE RUST_VERSION COMMAND...
#
# If this machine's Rust lacks the target, rustup adds it. Failing that, micromamba installs that
# version of Rust into the target folder.
set -euo pipefail
triple=$1 version=$2
shift 2

if [[ ! -d $(rustc --print target-libdir --target "$triple") ]] &&
    ! timeout 120 rustup target add "$triple"; then
    folder=$(realpath -m "${CARGO_TARGET_DIR:-target}")/for-$triple
    if [[ ! -x $folder/rust/bin/rustc ]]; then
        micromamba create --yes --quiet --prefix "$folder/rust" --channel conda-forge \
            "rust=$version" "rust-std-$triple=$version"
    fi
    # Two compilers that share a folder would keep rebuilding each other's work.
    export PATH=$folder/rust/bin:$PATH CARGO_TARGET_DIR=$folder/target
fi
exec "$@"
