#!/bin/bash
# Checks the readers and writers against real files.
#
# Usage: scripts/check/records.sh OUTFLANK DATA
# DATA holds games/wthor/ (the database of the Fédération Française d'Othello), specimens/ (files
# that other programs wrote), endgame/ and openings/. Use a release build.
set -euo pipefail

if [ $# -ne 2 ]; then
    echo "usage: $0 OUTFLANK DATA" >&2
    exit 2
fi
outflank=$1
data=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# to FORMAT INPUT...: without the warnings of what a format cannot hold.
to() {
    local warnings=$scratch/warnings.$BASHPID status=0
    "$outflank" convert --to "$@" 2>"$warnings" || status=$?
    grep -v 'cannot hold them' "$warnings" >&2 || true
    return $status
}

# same WHAT FILE FILE
same() {
    cmp -s "$2" "$3" || fail "$1"
}

# The moves of WTHOR files, decoded without Outflank.
wthor_moves() {
    for file in "$@"; do
        od -A n -v -j 16 -t u1 -w68 "$file"
    done | awk '{
        line = ""
        for (i = 9; i <= NF && $i; i++) line = line substr("abcdefgh", $i % 10, 1) int($i / 10)
        print line
    }'
}

check_wthor() {
    local games=("$data"/games/wthor/*.wtb)
    wthor_moves "${games[@]}" >"$scratch/moves"
    to ggf "${games[@]}" >"$scratch/ggf"
    to sgf "$scratch/ggf" | to pgn - | to ggf - >"$scratch/again"
    same "WTHOR games, names and results through SGF and PGN" "$scratch/ggf" "$scratch/again"
    to transcript "$scratch/again" | to transcript - | sed 's/.*;//' >"$scratch/transcripts"
    same "WTHOR moves through every format" "$scratch/moves" "$scratch/transcripts"
    grep -q 'PB\[.*PW\[.*CO\[Event: ' "$scratch/ggf" || fail "WTHOR names are missing"
    echo "$(wc -l <"$scratch/moves") WTHOR games come back the same"
}

# How many records a file holds, counted without Outflank.
count_records() {
    case $1 in
    *.wtb | *.WTB) wthor_moves "$1" | wc -l ;;
    *.ggf | *.sgf) grep -c 'GM\[' "$1" ;;
    *.pgn) grep -c '^\[Event ' "$1" ;;
    *) grep -cv -E '^(%|//|\s*$)' "$1" ;;
    esac
}

# scores FILE: each score of a position file as a plain number.
scores() {
    grep -v '^%' "$1" | cut -c 67- | { grep -oE '[+-][0-9]+' || true; } |
        awk '$1 != -127 { print $1 + 0 }'
}

# check_file FILE [REASON]: every record is read, but for one that is refused for that reason.
check_file() {
    local file=$1 reason=${2:-} wanted status=0
    wanted=$(count_records "$file")
    to ggf "$file" >"$scratch/read" 2>"$scratch/errors" || status=$?
    if [ -n "$reason" ]; then
        [ $status -eq 1 ] || fail "$file: exit status $status"
        grep -q "$reason" "$scratch/errors" || fail "$file is not refused as $reason"
        wanted=$((wanted - 1))
    elif [ $status -ne 0 ]; then
        fail "$(cat "$scratch/errors")"
    fi
    [ "$(wc -l <"$scratch/read")" -eq "$wanted" ] || fail "$file should give $wanted records"
    same "$file through SGF and PGN" <(to transcript "$scratch/read") \
        <(to sgf "$scratch/read" | to pgn - | to transcript -)
}

check_files() {
    local specimens=$data/specimens file
    for file in "$specimens"/*/* "$data"/endgame/* "$data"/openings/*; do
        case $file in
        */books/*)
            if to ggf "$file" 2>"$scratch/errors"; then fail "$file is not refused"; fi
            grep -q "Edax opening book" "$scratch/errors" || fail "$file: wrong reason"
            ;;
        */names-english.txt | */names-japanese.txt)
            if to ggf "$file" 2>"$scratch/errors"; then fail "$file is not refused"; fi
            grep -q "the discs are digits" "$scratch/errors" || fail "$file: wrong reason"
            ;;
        */ggs-variants.ggf) check_file "$file" "a 4x4 board" ;;
        *) check_file "$file" ;;
        esac
    done
    for file in "$specimens"/obf/* "$data"/endgame/*; do
        to obf "$file" >"$scratch/obf"
        same "boards of $file" <(cut -c -66 "$file") <(cut -c -66 "$scratch/obf")
        same "scores of $file" <(scores "$file") <(scores "$scratch/obf")
    done
    # These files hold the same games, though some name a wrong winner.
    for file in "$specimens"/{ggf/edax-4.6.ggf,sgf/edax-4.6.sgf,pgn/edax-4.6.pgn}; do
        same "moves of $file" <(to transcript "$file") \
            <(tr A-H a-h <"$specimens/transcripts/edax-4.6-upper.txt")
        to pgn "$file" | tail -n 2 | grep -qx 33-31 || fail "last result of $file"
    done
    for file in "$specimens"/pgn/wthor-1977-*.pgn; do
        same "moves of $file" <(to transcript "$file") <(wthor_moves "$specimens/wthor/WTH_1977.wtb")
    done
    echo "every specimen, position file and opening list is read, or refused for the right reason"
}

check_files
check_wthor
