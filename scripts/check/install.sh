#!/usr/bin/env bash
# Checks that a binary solves and plays from an empty folder, with an empty home.
#
#   scripts/check/install.sh OUTFLANK|ARCHIVE
set -euo pipefail

outflank=$(realpath "${1:?usage: scripts/check/install.sh OUTFLANK|ARCHIVE}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [[ $outflank == *.tar.gz || $outflank == *.zip ]]; then
    python3 -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' "$outflank" "$scratch"
    unpacked=$(echo "$scratch"/outflank-*)
    outflank=$unpacked/outflank
    test -s "$unpacked/man/outflank.1"
    bash -n "$unpacked/completions/outflank.bash"
fi
mkdir "$scratch/empty"
cd "$scratch/empty"
export HOME=$PWD XDG_DATA_HOME=$PWD APPDATA=$PWD

board='--X-OOO-O-XXXOO-OOXXXOOOOOXOXXOOOXOOOXO-OOXXXX--O--X-X---------- X'
"$outflank" solve "$board" --json | grep -q '"exact":true'
# Git Bash translates a path for Windows only where it is a whole argument.
engine="'./$(basename "$outflank")' gtp --level 4"
"$outflank" match "$engine" "$engine --skill 3" --dir "$(dirname "$outflank")" --games 2 --json |
    grep -q '"forfeits":0,'
echo "ok: $1 solves and plays"
