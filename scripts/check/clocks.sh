#!/bin/bash
# Checks that Outflank never loses on time, with no grace, and uses at least 60% of its clock.
#
# Usage: scripts/check/clocks.sh OUTFLANK [GAMES [CONCURRENCY]]
# It plays itself GAMES times (200) at each of three clocks: about 80 CPU-minutes. Needs jq and a
# release build.
set -euo pipefail

if [ $# -lt 1 ] || [ $# -gt 3 ]; then
    echo "usage: $0 OUTFLANK [GAMES [CONCURRENCY]]" >&2
    exit 2
fi
outflank=$1
engine="$(printf %q "$outflank") gtp --no-book"

status=0
for clock in 1+0 2+0.05 10+0; do
    result=$("$outflank" match "$engine" "$engine" --name 1=first --name 2=second --json \
        --tc "$clock" --margin 0 --games "${2:-200}" --concurrency "${3:-1}" |
        jq '{games, forfeits, used: ([.engines[].clock_share] | add * 50 | floor)}')
    jq -r --arg clock "$clock" \
        '"\($clock): \(.games) games, \(.forfeits) forfeits, \(.used)% of the clock used"' <<<"$result"
    jq -e '.forfeits == 0 and .used >= 60' <<<"$result" >/dev/null || status=1
done
[ $status -eq 0 ] || echo "FAILED" >&2
exit $status
