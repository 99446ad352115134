#!/bin/bash
# Has Quarry referee a timed game of Outflank against gtp-rhino, on a screen of its own.
#
# Usage: scripts/check/quarry.sh OUTFLANK [SCREENSHOT.png]
# Needs Debian's quarry, grhino, xvfb, xauth, xdotool, openbox and fonts-dejavu-core, and
# imagemagick for the screenshot.
set -euo pipefail

if [ $# -lt 1 ] || [ $# -gt 2 ]; then
    echo "usage: $0 OUTFLANK [SCREENSHOT.png]" >&2
    exit 2
fi
if [ -z "${OUTFLANK_HAS_SCREEN:-}" ]; then
    OUTFLANK_HAS_SCREEN=1 exec xvfb-run --auto-servernum -s "-screen 0 1200x900x24" bash "$0" "$@"
fi

scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
export PATH=$PATH:/usr/games
ln -s "$(realpath "$1")" "$scratch/outflank"
touch "$scratch/black.log" "$scratch/white.log"

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 "$scratch"/*.log >&2
    exit 1
}

# Waits up to 50 seconds for a command to succeed.
await() {
    local deadline=$((SECONDS + 50))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"
        sleep 0.2
    done
}

has_focus() {
    xdotool getactivewindow getwindowname | grep -qi "$1"
}

# Presses a key in the window with this title.
press() {
    await has_focus "$1"
    sleep 1
    xdotool key "$2"
}

# Quarry announces nothing to its engines, so a second Outflank follows the log.
is_over() {
    awk '$2 == "play" { print $2, $3, $4 }
        $2 == "genmove" { color = $3 }
        color && /^< = [a-h][1-8]$/ { print "play", color, $3; color = "" }
        END { print "gogui-rules_final_result" }' "$scratch/black.log" |
        "$scratch/outflank" gtp | grep -E "wins|draw"
}

echo "gtp-rhino -l 1 | tee $scratch/white.log" >"$scratch/rhino.sh"
cat >"$scratch/.quarry" <<END
[GTP Engine "Outflank"]
Screen name format = "%n"
Name = "Outflank"
Command line = "$scratch/outflank --log $scratch/black.log"
Supported games = "Reversi"

[GTP Engine "Rhino"]
Screen name format = "%n"
Name = "Rhino"
Command line = "sh $scratch/rhino.sh"
Supported games = "Reversi"

[New Game Parameters]
Game = "Reversi"
Black is computer = true
Engine playing black = "Outflank"
White is computer = true
Engine playing white = "Rhino"

[New Reversi Game Parameters]
Board size = 8
Time control type = 1
Time limit for game = 0:10
END

HOME=$scratch openbox >"$scratch/openbox.log" 2>&1 &
started+=($!)
await xdotool get_num_desktops
HOME=$scratch LC_ALL=C quarry >"$scratch/quarry.log" 2>&1 &
started+=($!)

press Quarry alt+n
press "New Game" alt+f
press "New Game" alt+p
await is_over
sleep 1
[ $# -eq 1 ] || import -window root "$2"
xdotool key ctrl+s
press Save ctrl+a
xdotool type "$scratch/game.sgf"
xdotool key Return
await grep 'RE\[' "$scratch/game.sgf"

! grep -E '^(< )?\?' "$scratch/black.log" "$scratch/white.log" || fail "a command was refused"
grep -q '^> time_left' "$scratch/black.log" || fail "the game had no clock"
result=$(grep -oE 'RE\[([BW]\+[0-9.]+|0|Draw)\]' "$scratch/game.sgf") || fail "not decided by discs"
echo "ok: $result, $(grep -c '^>' "$scratch/black.log") commands, none refused"
