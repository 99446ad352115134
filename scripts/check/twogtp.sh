#!/bin/bash
# Has gogui-twogtp play 20 games of Outflank against itself.
#
# Usage: scripts/check/twogtp.sh OUTFLANK GOGUI-TWOGTP
set -euo pipefail

if [ $# -ne 2 ]; then
    echo "usage: $0 OUTFLANK GOGUI-TWOGTP" >&2
    exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

engine="\"$1\" --skill 6 --log $scratch/log"
"$2" -black "$engine" -white "$engine" -size 8 -time 10s -games 20 -alternate -auto \
    -sgffile "$scratch/out"

if grep '^< ?' "$scratch/log"; then
    echo "FAILED: a command was refused" >&2
    exit 1
fi
# Columns 2 and 3 are the engines' scores, and 12 is the error flag.
awk -F '\t' '!/^#/ { games++; if ($2 != $3 || $2 == "?" || $12 != 0) { bad++; print } }
    END { print games + 0 " games, " bad + 0 " with an error"; exit games != 20 || bad }' \
    "$scratch/out.dat"
