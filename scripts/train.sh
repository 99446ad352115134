#!/usr/bin/env bash
# Makes a weights file from nothing. docs/training.md explains the steps, and what they cost.
#
#   train.sh OUTFLANK FOLDER [--wthor DIR] [--exclude FILE]... [--rounds N] [--games N]
#
# The result is FOLDER/outflank.weights. After a kill, the same command resumes.
#   --wthor DIR     also learn from the tournament games in DIR, up to the year 2022
#   --exclude FILE  leave out every game that passes through one of these test positions
#   --rounds N      rounds of self-play, 30 by default
#   --games N       games in a round, 100000 by default
set -euo pipefail

usage() {
    sed -n '4s/^# */usage: /p' "$0" >&2
    exit 2
}

(($# >= 2)) || usage
outflank=$1 folder=$2
shift 2
rounds=30 games=100000 wthor=() excluded=()
while (($# > 0)); do
    (($# >= 2)) || usage
    case $1 in
    --wthor) wthor=("$2"/WTH_{19??,20[01]?,202[012]}.wtb) ;;
    --exclude) excluded+=(--exclude "$2") ;;
    --rounds) rounds=$2 ;;
    --games) games=$2 ;;
    *) usage ;;
    esac
    shift 2
done
openings=(${wthor[0]:+--openings} "${wthor[@]}")

train() {
    echo "train $1 with $weights" >&2
    "$outflank" train "${excluded[@]}" --eval "$weights" "$@"
}

# improve NAME STEP...: runs a step unless its result is there, and goes on with that result.
improve() {
    local out=$folder/$1.weights
    shift
    [[ -e $out ]] || train "$@" --out "$out"
    weights=$out
}

# A young network learns faster from better labels than from more, so at first it is refitted after
# every round, to the last three. Once it is mature, only the number of games counts.
weights=classic played=()
for ((round = 1; round <= rounds; round++)); do
    played+=("$folder/games$round")
    train selfplay "${openings[@]}" --games "$games" --depth $((round < 3 ? 2 : 4)) \
        --seed "$round" --out "${played[-1]}"
    if ((round <= 12 || round % 6 == 0)); then
        improve "round$round" fit "${played[@]:(round < 3 ? 0 : round - 3)}" "${wthor[@]}" \
            --epochs $((round < 6 ? 2 : 1)) --rate $((round < 6 ? 100 : 60)) --seed "$round"
    fi
    if ((round == 2 || round == 8)); then
        improve "probcut$round" probcut "${played[-1]}" --positions $((games / 100 + 1))
    fi
done

# The labels of the first rounds are too poor to keep.
kept=("${played[@]:rounds / 4}" "${wthor[@]}" "${wthor[@]}" "${wthor[@]}")
improve draft fit "${kept[@]}" --epochs 2 --rate 60
improve network fit "${kept[@]}" "${wthor[@]}" --epochs 4 --rate 50 --seed 2
improve probcut probcut "${played[-1]}" --positions $((games / 50 + 1))
improve shallow reinforce "${openings[@]}" --weak 4 --depth 4 --exact 11 --rate 30 \
    --rounds $((rounds * 7 / 3)) --games $((games / 5 + 1))
improve deep reinforce "${openings[@]}" --weak 4 --depth 8 --exact 14 --rate 15 \
    --rounds $((rounds * 7 / 4)) --games $((games / 10 + 1)) --seed 2

# even NAME SEED OPTIONS...: plays games that are mostly even, as those that decide a search are.
even=()
even() {
    even+=("$folder/$1")
    train selfplay "${openings[@]}" --weak 2 --seed "$2" "${@:3}" --out "${even[-1]}"
}
even even1 101 --even 85 --depth 8 --exact 14 --games $((games * rounds * 2 / 5 + 1))
even even2 102 --even 75 --depth 6 --exact 13 --games $((games * rounds / 4 + 1))
# A quick fit labels the rest, but the last fit begins where this one did.
reinforced=$weights
improve even-draft fit "${even[@]}" --epochs 1 --rate 25 --lambda 85
even even3 103 --even 70 --depth 6 --exact 13 --games $((games * rounds * 3 / 10 + 1))
weights=$reinforced
improve even fit "${even[@]}" --epochs 2 --rate 50 --lambda 85
improve even-probcut probcut "$folder/even2" --positions $((games * 3 / 100 + 1))

# From here on, large steps would only add noise to what the network knows. Each network labels the
# games for the next.
even even4 104 --even 75 --depth 6 --exact 13 --games $((games * rounds))
improve late4 fit "${even[-1]}" --epochs 1 --rate 15 --lambda 50
even even5 105 --even 75 --depth 7 --exact 13 --games $((games * rounds * 3 / 2))
improve late5 fit "${even[@]: -2}" --epochs 1 --rate 15 --lambda 50
improve late5-probcut probcut "${even[-1]}" --positions $((games * 3 / 100 + 1))
even even6 106 --even 75 --depth 7 --exact 13 --games $((games * rounds * 5 / 4))
improve late6 fit "${even[@]: -2}" --epochs 2 --rate 15 --lambda 70
improve late6-probcut probcut "${even[-1]}" --positions $((games * 3 / 100 + 1))
improve ordering ordering "${played[-1]}" --positions $((games * 3 / 200 + 1))
improve forecast forecast "${played[@]:rounds * 7 / 8}" --walks "$games"
improve outflank policy --rounds $((2 * rounds)) --games "$games"
echo "$weights"
