#!/usr/bin/env bash
# Checks that a binary solves and plays from an empty folder, with an empty home.
#
#   check-install.sh OUTFLANK|ARCHIVE.tar.gz
set -euo pipefail

outflank=$(realpath "${1:?usage: check-install.sh OUTFLANK|ARCHIVE.tar.gz}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [[ $outflank == *.tar.gz ]]; then
    tar -xzf "$outflank" -C "$scratch" --strip-components 1
    outflank=$scratch/outflank
    test -s "$scratch/man/outflank.1"
    bash -n "$scratch/completions/outflank.bash"
fi
mkdir "$scratch/empty"
cd "$scratch/empty"
export HOME=$PWD XDG_DATA_HOME=$PWD

board='--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X'
"$outflank" solve "$board" --json | grep -q '"exact":true'
engine="$(printf %q "$outflank") gtp --level 4"
"$outflank" match "$engine" "$engine --skill 3" --games 2 --json | grep -q '"forfeits":0,'
echo "ok: $1 solves and plays"
