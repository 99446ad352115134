#!/usr/bin/env bash
# Checks that a binary solves and plays from an empty folder, with an empty home. What is in an
# archive must also load on an old or a clean system.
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
    if [[ -f $outflank.exe ]]; then
        if grep -qi vcruntime "$outflank.exe" "$unpacked"/lib/*.dll; then
            echo "$1 needs Visual C++'s runtime" >&2
            exit 1
        fi
    elif [[ $OSTYPE == linux* ]]; then
        newest=$(objdump -p "$outflank" "$unpacked"/lib/*.so | grep -o 'GLIBC_[0-9.]\+' | sort -V | tail -n 1)
        if ! printf '%s\n' "$newest" GLIBC_2.28 | sort --version-sort --check=quiet; then
            echo "$1 needs $newest" >&2
            exit 1
        fi
    fi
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
