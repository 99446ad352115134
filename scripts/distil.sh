#!/usr/bin/env bash
# Improves a weights file with a GPU. docs/training.md explains the stages, and what they need.
#
#   distil.sh OUTFLANK WEIGHTS FOLDER [--wthor DIR] [--exclude FILE]... [--percent N]
#
# The result is FOLDER/distilled.weights. After a kill, the same command skips finished stages.
#   --wthor DIR     begin many games as the tournament games in DIR did, up to the year 2022
#   --exclude FILE  learn from none of the test positions in this file
#   --percent N     give each stage this share of its usual time, as a whole number
set -euo pipefail

usage() {
    sed -n '4s/^# */usage: /p; 6,9s/^# //p' "$0" >&2
    exit 2
}

(($# >= 3)) || usage
outflank=$1 weights=$2 folder=$3
shift 3
percent=100 openings=() tests=()
while (($# > 0)); do
    (($# >= 2)) || usage
    case $1 in
    --wthor) openings=(--openings "$2"/WTH_{19??,20[01]?,202[012]}.wtb) ;;
    --exclude) tests+=("$2") ;;
    --percent) percent=$2 ;;
    *) usage ;;
    esac
    shift 2
done
[[ $percent =~ ^[1-9][0-9]*$ ]] || usage

distil=(python3 "$(dirname "$0")/distil/distil.py")
"${distil[@]}" check --eval "$weights"

# The teacher's walks read test positions only as Outflank writes them. A resumed run must have the
# same ones, since its finished stages may have learned from any others.
positions='' excluded=()
if ((${#tests[@]} > 0)); then
    positions=$("$outflank" convert "${tests[@]}" --to obf)
    excluded=(--exclude "$folder/excluded.obf")
fi
mkdir -p "$folder"
[[ -e $folder/excluded.obf ]] || echo "$positions" >"$folder/excluded.obf"
if [[ $positions != "$(<"$folder/excluded.obf")" ]]; then
    echo "$folder was begun with another --exclude" >&2
    exit 1
fi

# Long steps run as jobs, so that they end with this script.
trap 'jobs -p | xargs kill 2>/dev/null || true' EXIT
selfplay=(nice -n 19 "$outflank" train selfplay --eval "$weights" "${excluded[@]}" "${openings[@]}"
    --weak 2 --even 75)
echo "playing the held-out games" >&2
"${selfplay[@]}" --depth 14 --exact 18 --games $((300 * percent)) --seed 901 --out "$folder/held-out" &
wait $!

# stage NAME SEED RESULT OPTIONS...: fits a network on the GPU, while the cores play its games.
stage() {
    [[ ! -e $3 ]] || return 0
    echo "fitting the $1" >&2
    "${selfplay[@]}" --depth 8 --exact 14 --games 200000000 --seed "$2" --out "$folder/$1-games" &
    local player=$!
    "${distil[@]}" "$1" --games "$folder/$1-games" --held-out "$folder/held-out" --out "$3.draft" \
        "${@:4}" &
    # The games outlast the fit, unless playing them fails.
    wait -n
    kill "$player"
    wait "$player" || true
    mv "$3.draft" "$3"
}

stage teacher 107 "$folder/teacher.pt" --seconds $((950 * percent / 100))
stage student 108 "$folder/student.weights" --seconds $((160 * percent / 100)) \
    --label-seconds $((425 * percent / 100)) --teacher "$folder/teacher.pt" --eval "$weights" \
    "${excluded[@]}"
"$outflank" train probcut --eval "$folder/student.weights" "${excluded[@]}" "$folder/held-out" \
    --positions $((30 * percent + 1)) --out "$folder/distilled.weights"
echo "$folder/distilled.weights"
