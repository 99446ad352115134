#!/usr/bin/env python3
"""Plays Outflank against adversaries that lead it away from good play, and lists what goes wrong.

    hunt-blind-spots.py target/release/outflank --level 4 --games 1000

It prints each game that the engine did not win, and how many there were against each adversary.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]
# Gives each move of each position a number. The adversary plays one of the highest.
Adversary = Callable[["Engine", list[str]], list[dict[str, float]]]

# To the edge grabber, a square on the edge is worth this many flips.
EDGE_LURE = 9
# The trapper searches this many levels deeper than the engine.
TRAPPER_LEVELS = 4


@dataclass
class Engine:
    """The binary under test. A position is the list of moves that leads to it."""

    binary: str
    level: int

    def search(self, positions: list[str], *options: str) -> list[Row]:
        """The JSON row of each position."""
        if not positions:
            return []
        command = [self.binary, "search", "-", "--json", *options]
        output = subprocess.check_output(command, input="\n".join(positions), text=True)
        return [json.loads(line) for line in output.splitlines()]

    def values(self, positions: list[str], level: int) -> list[dict[str, float]]:
        """The value of each legal move."""
        rows = self.search(positions, "--all-moves", "--level", str(level))
        return [{move["move"]: move["score"] for move in row["moves"]} for row in rows]


def random_player(engine: Engine, positions: list[str]) -> list[dict[str, float]]:
    """Likes every move alike."""
    return [dict.fromkeys(moves, 0.0) for moves in engine.values(positions, 1)]


def greedy(engine: Engine, positions: list[str]) -> list[dict[str, float]]:
    """Leaves the opponent the fewest discs."""
    legal = engine.values(positions, 1)
    children = [
        f"{at} {move}" for at, moves in zip(positions, legal, strict=True) for move in moves
    ]
    left = (row["board"].count(row["side"]) for row in engine.search(children, "--depth", "1"))
    return [{move: -next(left) for move in moves} for moves in legal]


def edge_grabber(engine: Engine, positions: list[str]) -> list[dict[str, float]]:
    """Is greedy, but prefers the edges."""
    return [
        {
            move: flips + EDGE_LURE * (move[0] in "ah" or move[1] in "18")
            for move, flips in moves.items()
        }
        for moves in greedy(engine, positions)
    ]


def trapper(engine: Engine, positions: list[str]) -> list[dict[str, float]]:
    """Steers to where a deeper search disagrees most with the engine's, in its own favour."""
    shallow = engine.values(positions, engine.level)
    deep = engine.values(positions, engine.level + TRAPPER_LEVELS)
    return [
        {move: truth[move] - belief[move] for move in truth}
        for truth, belief in zip(deep, shallow, strict=True)
    ]


ADVERSARIES: dict[str, Adversary] = {
    "random": random_player,
    "greedy": greedy,
    "edges": edge_grabber,
    "trapper": trapper,
}


def play_games(engine: Engine, adversary: Adversary, side: str, count: int) -> list[str]:
    """Plays games side by side, the engine as `side`. Returns those that it did not win."""

    def choose(liked: dict[str, float]) -> str:
        return random.choice([move for move in liked if liked[move] == max(liked.values())])

    # Three random moves make the games differ.
    games, failures = ["f5"] * count, []
    for _ in range(3):
        choices = zip(games, random_player(engine, games), strict=True)
        games = [f"{game} {choose(liked)}" for game, liked in choices]
    while games:
        own, others = [], []
        for game, row in zip(
            games, engine.search(games, "--level", str(engine.level)), strict=True
        ):
            score = row["score"] if row["side"] == side else -row["score"]
            if row["move"] is None and score <= 0:
                failures.append(f"{side} {score:+} {game.replace(' pass', '').replace(' ', '')}")
            elif row["move"] is not None and row["side"] == side:
                own.append(f"{game} {row['move']}")
            elif row["move"] is not None:
                others.append(game)
        choices = zip(others, adversary(engine, others), strict=True)
        games = own + [f"{game} {choose(liked)}" for game, liked in choices]
    return failures


def main() -> None:
    """Plays half of the games against each adversary with each colour."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("outflank", help="the binary")
    parser.add_argument("--level", type=int, default=4, help="the engine's level (4)")
    parser.add_argument("--games", type=int, default=200, help="games for each adversary (200)")
    parser.add_argument("--against", nargs="+", choices=ADVERSARIES, default=list(ADVERSARIES))
    parser.add_argument("--seed", type=int, default=1, help="the seed of the adversaries (1)")
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    engine, half = Engine(arguments.outflank, arguments.level), arguments.games // 2
    for name in arguments.against:
        failures = [
            game for side in "XO" for game in play_games(engine, ADVERSARIES[name], side, half)
        ]
        print(*failures, f"{name}: {len(failures)} of {2 * half} not won", sep="\n", flush=True)


if __name__ == "__main__":
    main()
