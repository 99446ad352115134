#!/usr/bin/env python3
"""Measures how many of the default review's marks are gone or new in a deeper review.

Usage: scripts/measure/review.py OUTFLANK LEVEL INPUT...
"""

import json
import os
import subprocess
import sys


def marks(outflank: str, *arguments: str) -> set[tuple[int, int]]:
    """The game and ply of each marked move."""
    before = os.times().children_user
    rows = subprocess.check_output([outflank, "analyze", "--json", "-t", "1", *arguments])
    games = [json.loads(row)["moves"] for row in rows.splitlines()]
    seconds = (os.times().children_user - before) / len(games)
    print(f"{len(games)} games at {seconds:.1f} core-seconds each")
    return {(n, ply) for n, moves in enumerate(games) for ply, it in enumerate(moves) if it["mark"]}


def main(outflank: str, level: str, *inputs: str) -> None:
    usual, deep = marks(outflank, *inputs), marks(outflank, "--level", level, *inputs)
    gone, new = len(usual - deep), len(deep - usual)
    print(f"of {len(usual)} marks, {gone} are gone and {new} new: {(gone + new) / len(usual):.1%}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
