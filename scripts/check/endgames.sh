#!/usr/bin/env bash
# Solves the field's standard endgames, and fails unless every score agrees with its file.
#
#   scripts/check/endgames.sh BINARY DATA_DIR [quick]
#
# DATA_DIR holds fforum-1-19.obf, fforum-20-39.obf, fforum-40-59.obf, hard-20.obf, edge-cases.pos
# and edax_d*.script. `quick` leaves out what takes more than a few seconds.
set -euo pipefail

outflank=${1:?usage: scripts/check/endgames.sh BINARY DATA_DIR [quick]}
data=${2:?usage: scripts/check/endgames.sh BINARY DATA_DIR [quick]}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check FILE OPTION...: every board in FILE must be proven, and must have a score to agree with.
check() {
    local file=$1 boards
    shift
    boards=$(grep -cE '^[-XO]{64}' "$file")
    "$outflank" solve "$file" "$@" >"$scratch/table"
    if ! grep -qx "Scores that agree with the input: $boards of $boards" "$scratch/table" ||
        grep -q 'not proven' "$scratch/table"; then
        echo "FAILED: $file $*: not all of its $boards scores were checked" >&2
        exit 1
    fi
    echo "ok: $(basename "$file") $*: $(grep ' positions, ' "$scratch/table")"
}

files=("$data/edge-cases.pos" "$data"/edax_d*.script "$data/fforum-1-19.obf")
all_moves=("$data/fforum-1-19.obf")
if [[ ${3:-} != quick ]]; then
    head -n 10 "$data/fforum-40-59.obf" >"$scratch/fforum-40-49.obf"
    files+=("$data/fforum-20-39.obf" "$scratch/fforum-40-49.obf" "$data/hard-20.obf")
    # The file errs on one move of FFO 31. Edax too finds +32 for White after g1.
    sed '12s/G1:-30;/G1:-32;/' "$data/fforum-20-39.obf" >"$scratch/fforum-20-39.obf"
    all_moves+=("$scratch/fforum-20-39.obf")
fi

for file in "${files[@]}"; do
    check "$file" --threads 1
    # Without this flag each thread would solve alone, as in the line above.
    check "$file" --threads 2 --one-at-a-time
done
for file in "${all_moves[@]}"; do
    check "$file" --threads 2 --all-moves
done
