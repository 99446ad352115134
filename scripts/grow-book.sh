#!/bin/bash
# Grows the built-in opening book. If it is stopped, the same command goes on where it was.
#
# Usage: grow-book.sh OUTFLANK WTHOR BOOK [ENGINE OPTIONS...]
# WTHOR is the folder of the tournament database. DEEPER=N in the environment adds N to each level,
# which takes about twice as long for every two.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: $0 OUTFLANK WTHOR BOOK [ENGINE OPTIONS...]" >&2
    exit 2
fi
outflank=$1 wthor=$2 book=$3
options=(--book "$book" "${@:4}")

# Later years are left out, so that they can test the book.
learn() {
    "$outflank" book learn "$wthor" --year 1977-2023 --level $(($1 + ${DEEPER:-0})) "${@:2}" "${options[@]}"
}

build() {
    "$outflank" book build --level $(($1 + ${DEEPER:-0})) "${@:2}" "${options[@]}"
}

# The lines that the engine plays, and what a good opponent may answer.
build 16 --positions 20000
# What people play, for the review and the explorer.
learn 10 --study-only --min-games 2 --moves 26
learn 10 --study-only --moves 13
# Full searches where those lines are good, and then more for the two main replies to f5.
build 16 --positions 223300
build 16 --positions 225000 --from f5f6
build 16 --positions 226000 --from f5d6
