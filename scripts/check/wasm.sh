#!/usr/bin/env bash
# Checks that the libraries need no operating system, and builds the static site:
# scripts/check/wasm.sh SITE_FOLDER
set -euo pipefail
site=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
triple=wasm32-unknown-unknown
with_target() { scripts/check/with-target.sh $triple 1.96 "$@"; }

packages=(--package=outflank-{board,records,engine,book,player,study})
with_target cargo check --locked --no-default-features --target $triple "${packages[@]}"
with_target cargo clippy --locked --target $triple --package outflank-wasm --no-deps -- -D warnings
with_target web/build.sh "$site"
