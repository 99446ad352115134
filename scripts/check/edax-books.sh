#!/bin/bash
# Imports books that Edax wrote. Given Edax too, checks that it plays from a book that we export.
#
# Usage: scripts/check/edax-books.sh OUTFLANK BOOKS [EDAX]
# BOOKS is a folder of files named like edax-38-positions.dat. EDAX runs in its own folder.
set -euo pipefail

if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    echo "usage: $0 OUTFLANK BOOKS [EDAX]" >&2
    exit 2
fi
outflank=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

for specimen in "$2"/edax-*.dat; do
    name=$(basename "$specimen" .dat)
    book=$scratch/$name
    "$outflank" book import "$specimen" --book "$book" | grep -q ": ${name//[^0-9]/} position" ||
        fail "$name has another number of positions"
    [ "$("$outflank" book show --book "$book" | grep -cE '^(d3|c4|f5|e6) ')" = 4 ] ||
        fail "$name lacks the first moves"
    "$outflank" book export "$book.dat" --book "$book" >/dev/null
    "$outflank" book import "$book.dat" --book "$book.again" >/dev/null
    cmp -s "$book" "$book.again" || fail "$name changes on a trip through Edax's format"
    echo "$name: imported"
done
[ $# -eq 3 ] || exit 0

# The classic evaluation at level 1 chooses moves that Edax's own search would not.
"$outflank" book build --book "$scratch/weak" --positions 400 -l 1 --eval classic -t 1 >/dev/null
"$outflank" book export "$scratch/weak.dat" --book "$scratch/weak" >/dev/null
"$outflank" book import "$scratch/weak.dat" --book "$scratch/rounded" >/dev/null

# best_moves LINE: the moves that share the best value, which are all that Edax may play.
best_moves() {
    "$outflank" book show "$1" --book "$scratch/rounded" | awk 'NR == 3 { best = $2 } NR > 2 && $2 == best { print $1 }'
}

# moves_from_book EDAX on|off: for how many moves of a game against itself Edax keeps to them.
moves_from_book() {
    local line=f5 count=0 colors=(white black) reply
    coproc edax {
        cd "$(dirname "$1")"
        exec timeout 60 "./$(basename "$1")" -gtp -n 1 -l 6 -book-usage "$2" -book-file "$scratch/weak.dat"
    }
    ask() {
        echo "$*" >&"${edax[1]}"
        read -r _ reply <&"${edax[0]}"
        read -r _ <&"${edax[0]}"
    }
    ask clear_board
    ask play black f5
    while [ $count -lt 10 ] && ask genmove "${colors[count % 2]}" && best_moves "$line" | grep -qix "$reply"; do
        line+=$reply
        count=$((count + 1))
    done
    echo quit >&"${edax[1]}"
    wait
    echo "$count"
}

with=$(moves_from_book "$3" on)
without=$(moves_from_book "$3" off)
echo "Edax plays $with of 10 moves as the exported book does, and $without with its book off"
if [ "$with" -lt 10 ] || [ "$without" -eq 10 ]; then
    fail "Edax does not play from the exported book"
fi
