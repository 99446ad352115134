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

# Settles the values of the two main replies to f5, in turn, from one size of the book to another.
settle() {
    local size
    for size in $(seq "$1" 1200 $(($2 - 1200))); do
        build 20 --narrow --from f5f6 --positions $((size + 600))
        build 20 --narrow --from f5d6 --positions $((size + 1200))
    done
}

# The lines that the engine plays, and what a good opponent may answer.
build 20 --positions 20000
learn 20 --min-games 30
# All else that people play, for the review and the explorer.
learn 12 --study-only --min-games 2 --moves 26
learn 12 --study-only --moves 13
settle 220800 223200
# Full searches where those lines are good.
build 20 --positions 243000
settle 243000 255000
# Good play after each of the 250 commonest openings of six moves, however poor the opening is.
size=255000
for opening in $("$outflank" convert "$wthor" --year 1977-2023 --to transcript | cut -c 1-12 |
    sort | uniq -c | sort -k 1,1nr -k 2 | awk 'NR <= 250 { print $2 }'); do
    size=$((size + 100))
    build 20 --from "$opening" --positions $size
done
