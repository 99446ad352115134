#!/usr/bin/env python3
"""Builds repertoires from the games of some years, and scores them on those of later years.

Usage: scripts/measure/repertoire.py OUTFLANK WTHOR [--build YEARS] [--score YEARS] [--players N]

A repertoire's gain is the discs that opponents lose while a game stays within it, at most 8 a
move, less its own losses. Replies come as often as in the later games. Values are those of
`outflank explore`: the book's, or else level 10's. Tune with `--build 2005-2019 --score 2020-2023`.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

LARGEST_GAIN = 8
DEEPEST_MOVE = 30
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
SQUARES = [(x, y) for y in range(8) for x in range(8)]
# The symmetries that keep the start position.
IMAGES = [
    [x + 8 * y for x, y in SQUARES],
    [y + 8 * x for x, y in SQUARES],
    [63 - x - 8 * y for x, y in SQUARES],
    [63 - y - 8 * x for x, y in SQUARES],
]

Game = dict[str, str]


@cache
def board(moves: str) -> str:
    """The squares after some moves, among which there is no pass."""
    if not moves:
        return "-" * 27 + "OX------XO" + "-" * 27
    cells = list(board(moves[:-2]))
    own, other = "XO" if len(moves) % 4 else "OX"
    column, row = ord(moves[-2]) - ord("a"), int(moves[-1]) - 1
    cells[column + 8 * row] = own
    for dx, dy in DIRECTIONS:
        x, y, run = column + dx, row + dy, []
        while 0 <= x < 8 and 0 <= y < 8 and cells[x + 8 * y] == other:
            run.append(x + 8 * y)
            x, y = x + dx, y + dy
        if 0 <= x < 8 and 0 <= y < 8 and cells[x + 8 * y] == own:
            for square in run:
                cells[square] = own
    return "".join(cells)


@cache
def key(moves: str) -> str:
    """Is the same for transpositions and mirror images."""
    cells = board(moves)
    return min("".join([cells[square] for square in image]) for image in IMAGES)


def outflank(*arguments: str) -> str:
    run = subprocess.run([args.outflank, *arguments], capture_output=True, text=True)
    if run.returncode != 0:
        raise SystemExit(run.stderr)
    return run.stdout


@cache
def losses(moves: str) -> dict[str, tuple[str, float]]:
    """For each position that can follow, the longer line and what its last move loses."""
    position = f"{board(moves)} {'O' if len(moves) % 4 else 'X'}"
    explored = outflank("explore", position, "--json", "--threads", "1", "--hash", "4")
    rows = json.loads(explored)["moves"]
    best = max([row["score"] for row in rows if row["book"]] or [row["score"] for row in rows])
    lines = [(moves + row["move"], row["score"]) for row in rows if row["move"] != "pass"]
    return {key(line): (line, max(0, best - score)) for line, score in lines}


class Replies:
    """What some games played, with each position worked out only when it is asked for."""

    def __init__(self, games: list[Game]) -> None:
        self.games = [game["moves"] for game in games]
        self.by_length: dict[int, dict[str, Counter[str]]] = {}

    def after(self, moves: str) -> Counter[str]:
        length = len(moves)
        if length not in self.by_length:
            counts = self.by_length[length] = defaultdict(Counter)
            for game in self.games:
                if len(game) > length:
                    counts[key(game[:length])][key(game[: length + 2])] += 1
        return self.by_length[length][key(moves)]


def gain(tree: Path, color: str, replies: Replies) -> float:
    lines = outflank("convert", str(tree), "--all-lines", "--to", "transcript").split()
    first = 0 if color == "black" else 2
    own = {key(it[:n]): key(it[: n + 2]) for it in lines for n in range(first, len(it), 4)}
    values: dict[str, float] = {}

    def value(moves: str) -> float:
        here = key(moves)
        if here in values or len(moves) >= 2 * DEEPEST_MOVE:
            return values.get(here, 0)
        values[here] = 0
        if len(moves) % 4 != first:
            counts = replies.after(moves)
            for after, count in counts.items():
                line, loss = losses(moves).get(after, ("", 0))
                later = value(line) if line else 0
                values[here] += count / counts.total() * (min(loss, LARGEST_GAIN) + later)
        elif here in own:
            line, loss = losses(moves)[own[here]]
            values[here] = value(line) - loss
        return values[here]

    return value("")


def build(name: str, color: str, positions: int, *options: str) -> tuple[Path, float]:
    """The tree, and the CPU seconds that it took."""
    tree, before = Path(folder) / f"{name}.sgf", os.times()
    sizes = ["--color", color, "--positions", str(positions)]
    outflank("repertoire", "build", *sizes, "--out", str(tree), *options)
    after = os.times()
    return tree, sum(after[2:4]) - sum(before[2:4])


def games_of(years: str) -> list[Game]:
    table = outflank("convert", args.wthor, "--year", years, "--to", "csv")
    return list(csv.DictReader(table.splitlines()))


def compare_players(general: dict[str, Path], later: list[Game]) -> None:
    periods = [games_of(args.build), later]
    old, new = (Counter(game[side] for game in it for side in general) for it in periods)
    differences = []
    for number, (name, _) in enumerate((old & new).most_common(args.players)):
        gains = []
        for color, theirs in (("black", "white"), ("white", "black")):
            replies = Replies([game for game in later if game[theirs] == name])
            tree, _ = build(f"{color}{number}", color, 80, *earlier, "--against", name)
            gains.append((gain(general[color], color, replies), gain(tree, color, replies)))
        usual, against = (statistics.mean(pair) for pair in zip(*gains, strict=True))
        differences.append(against - usual)
        print(f"{name:20} general {usual:.2f}, against {against:.2f}", flush=True)
    error = statistics.stdev(differences) / len(differences) ** 0.5
    better = sum(difference > 0 for difference in differences)
    mean = statistics.mean(differences)
    print(f"--against gains {mean:+.2f} (standard error {error:.2f}), and more for {better}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("outflank")
parser.add_argument("wthor")
parser.add_argument("--build", default="2005-2023")
parser.add_argument("--score", default="2024-2025")
parser.add_argument("--players", type=int, default=20, help="0 skips them and the timing")
args = parser.parse_args()
earlier = ["--games", args.wthor, "--year", args.build]

with tempfile.TemporaryDirectory() as folder:
    # An empty data folder keeps the user's own book out of it.
    os.environ["XDG_DATA_HOME"] = folder
    later_games = games_of(args.score)
    everyone, trees = Replies(later_games), {}
    for side in ("black", "white"):
        trees[side] = build(side, side, 80, *earlier)[0]
        print(f"{side}, 80 positions: gain {gain(trees[side], side, everyone):.2f}", flush=True)
    if args.players:
        _, seconds = build("large", "black", 150, "--games", args.wthor)
        print(f"150 positions from all games: {seconds:.1f} CPU seconds", flush=True)
        compare_players(trees, later_games)
