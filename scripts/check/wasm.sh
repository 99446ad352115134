#!/usr/bin/env bash
# Checks that the libraries need no operating system, and builds the static site:
# scripts/check/wasm.sh SITE_FOLDER
#
# If this machine's Rust lacks the WebAssembly target, rustup adds it. Failing that, micromamba
# installs a second Rust into the target folder.
set -euo pipefail
site=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
triple=wasm32-unknown-unknown
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

if [[ ! -d $(rustc --print target-libdir --target $triple) ]] &&
    ! timeout 120 rustup target add $triple; then
    if [[ ! -x $target/rust-wasm/bin/rustc ]]; then
        micromamba create --yes --quiet --prefix "$target/rust-wasm" --channel conda-forge \
            rust=1.96 rust-std-$triple=1.96
    fi
    # Two compilers that share a folder would keep rebuilding each other's work.
    export PATH=$target/rust-wasm/bin:$PATH CARGO_TARGET_DIR=$target/wasm
fi

packages=(--package=outflank-{board,records,engine,book,player,study})
cargo check --locked --no-default-features --target $triple "${packages[@]}"
cargo clippy --locked --target $triple --package outflank-wasm --no-deps -- -D warnings
web/build.sh "$site"
