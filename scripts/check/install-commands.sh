#!/usr/bin/env bash
# Runs each `cargo install` and `pip install` line of the README and the Python page as it is written,
# in a clone outside the checkout, and has the `outflank` that it installs solve and play.
#
#   scripts/check/install-commands.sh WHEEL
#
# URL stands for a copy of this repository. The builds share a target folder and are not optimised,
# which changes nothing that could make an installation fail, and saves most of their time.
set -euo pipefail

wheel=$(realpath "${1:?usage: scripts/check/install-commands.sh WHEEL}")
cd "$(dirname "$0")/../.."
root=$PWD
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/install-commands
export CARGO_TARGET_DIR CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off
# Without optimisation, the search's inlined functions need far larger stack frames.
export RUST_MIN_STACK=$((256 << 20))
# Cargo would take the crates of an earlier run for those of this one.
rm -rf "$CARGO_TARGET_DIR"/release/.fingerprint/outflank*
scratch=$(mktemp -d)
# Cargo keeps its copies of a repository under that repository's name.
name=outflank-install-check-$$
trap 'rm -rf "$scratch" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*' EXIT

# A new repository, so that changes which are not committed are checked too.
git init --quiet --bare "$scratch/$name"
snapshot() { git --git-dir "$scratch/$name" --work-tree "$root" "$@"; }
snapshot add --all
snapshot -c user.name=check -c user.email=check@localhost commit --quiet --message snapshot
git clone --quiet "$scratch/$name" "$scratch/clone"
cd "$scratch/clone"
cp "$wheel" .

mapfile -t commands < <(grep -hE '^(cargo|pip) install ' README.md docs/python.md | sed 's/ *#.*//' | sort -u)
((${#commands[@]} > 0))
for command in "${commands[@]}"; do
    echo "$command"
    home=$(mktemp -d -p "$scratch")
    python3 -m venv "$home"
    CARGO_INSTALL_ROOT=$home CARGO_TERM_QUIET=true PIP_QUIET=1 PATH=$home/bin:$PATH \
        bash -c "${command//URL/file://$scratch/$name}"
    "$root/scripts/check/install.sh" "$home/bin/outflank"
done
