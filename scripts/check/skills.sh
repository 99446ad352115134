#!/bin/bash
# Checks that each skill wins 60% to 85% of its games against the one below, and that skill 1 loses
# to the weakest level of gtp-rhino.
#
# Usage: scripts/check/skills.sh OUTFLANK [GAMES [CONCURRENCY]]
# GAMES is 400 for each step. Needs jq, Debian's grhino and a release build.
set -euo pipefail

if [ $# -lt 1 ] || [ $# -gt 3 ]; then
    echo "usage: $0 OUTFLANK [GAMES [CONCURRENCY]]" >&2
    exit 2
fi
outflank=$1
options=(--json --games "${2:-400}" --concurrency "${3:-1}")
export PATH=$PATH:/usr/games
status=0

skill() {
    echo "$(printf %q "$outflank") gtp --hash 1 --no-book --skill $1 --seed $1"
}

# Takes a title, the engine that should win, the one that should lose, and the most that it may win.
expect_win() {
    local result
    result=$("$outflank" match "$2" "$3" "${options[@]}")
    jq -r --arg title "$1" '"\($title): won \(100 * .wins / .games | floor)% of \(.games)"' <<<"$result"
    jq -e --argjson most "$4" '.forfeits == 0 and (.wins / .games | . >= 0.6 and . <= $most)' \
        <<<"$result" >/dev/null || status=1
}

expect_win "gtp-rhino -l 1 against skill 1" "gtp-rhino -l 1" "$(skill 1)" 1
for upper in {2..10}; do
    lower=$((upper - 1))
    expect_win "skill $upper against $lower" "$(skill "$upper")" "$(skill $lower)" 0.85
done
[ $status -eq 0 ] || echo "FAILED" >&2
exit $status
