#!/usr/bin/env python3
"""Measures the built-in book: its variety against itself, and its strength against no book.

Usage: scripts/measure/book.py OUTFLANK [GAMES [CONCURRENCY]]
GAMES is 400 by default, which takes about 40 core-minutes; 0 measures only the variety.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SEEDS, BOOK_MOVES, FEWEST_LINES = 12, 10, 6
CLOCK, LEAST_SCORE = "2+0.05", 0.55
# In the first few moves of a game, the bookless side picks any move that loses little.
VARIED_MOVES, SOUND_LOSS = 8, 2.0


class Gtp:
    """Outflank in GTP mode."""

    def __init__(self, outflank: str, *options: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([outflank, "gtp", *options], stdin=pipe, stdout=pipe)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{command}\n".encode())
        self.process.stdin.flush()
        lines = []
        while line := self.process.stdout.readline().strip():
            lines.append(line.decode())
        return "\n".join(lines)


def answer(*command: str) -> Any:
    return json.loads(subprocess.check_output([*command, "--json"]).splitlines()[-1])


def serve_bookless(outflank: str) -> None:
    """Stands between the match and an engine without a book, to vary its first moves."""
    engine = Gtp(outflank, "--no-book")
    moves: list[str] = []
    for command in sys.stdin:
        name, *arguments = command.split()
        if name == "genmove" and len(moves) < VARIED_MOVES:
            move = sound_move(outflank, moves)
            engine.ask(f"play {arguments[0]} {move}")
            reply = f"= {move}"
        else:
            reply = engine.ask(command.strip())
        if name == "clear_board":
            moves.clear()
        elif name in ("play", "genmove"):
            moves.append(arguments[1] if name == "play" else reply.split()[-1])
        print(f"{reply}\n", flush=True)


def sound_move(outflank: str, moves: list[str]) -> str:
    if not moves:
        return "f5"
    search = [outflank, "search", "".join(moves), "--all-moves", "-l", "6", "-t", "1"]
    valued = answer(*search)["moves"]
    sound = [it["move"] for it in valued if it["score"] >= valued[0]["score"] - SOUND_LOSS]
    return str(random.choice(sound))


def image_from_f5(moves: list[str]) -> str:
    """The same line, turned or mirrored to begin with f5."""
    squares = [("abcdefgh".index(move[0]), int(move[1]) - 1) for move in moves]
    if moves[0] in ("c4", "d3"):
        squares = [(7 - x, 7 - y) for x, y in squares]
    if moves[0] in ("e6", "d3"):
        squares = [(y, x) for x, y in squares]
    return "".join(f"{'abcdefgh'[x]}{y + 1}" for x, y in squares)


def book_line(outflank: str, seed: int) -> list[str]:
    """The first moves of self-play, as far as they are the book's."""
    # A search this shallow would not find the book's best moves by itself.
    engine = Gtp(outflank, "--seed", str(seed), "--depth", "1")
    moves: list[str] = []
    for number in range(BOOK_MOVES):
        known = answer(outflank, "book", "show", *(["".join(moves)] if moves else []))["moves"]
        move = engine.ask(f"genmove {'bw'[number % 2]}").split()[-1].lower()
        if not any(it["move"] == move and it["link"] for it in known):
            break
        moves.append(move)
    engine.process.communicate()
    return moves


def has_variety(outflank: str) -> bool:
    lines = [book_line(outflank, seed) for seed in range(SEEDS)]
    shortest, different = min(map(len, lines)), len(set(map(tuple, lines)))
    folded = len({image_from_f5(line) for line in lines if line})
    print(f"{SEEDS} seeds: at least {shortest} of the first {BOOK_MOVES} moves from the book,")
    print(f"in {different} different lines ({folded} if mirror images count as one)")
    return shortest == BOOK_MOVES and different >= FEWEST_LINES


def has_strength(outflank: str, games: int, concurrency: int, folder: Path) -> bool:
    start = folder / "start.obf"
    start.write_text(f"{'-' * 27}OX------XO{'-' * 27} X;\n")
    engines = [[outflank, "gtp"], [sys.executable, __file__, "--bookless", outflank]]
    options = f"--games {games} --tc {CLOCK} --concurrency {concurrency}".split()
    result = answer(
        outflank, "match", *map(shlex.join, engines), "--openings", str(start), *options
    )
    score = (result["wins"] + result["draws"] / 2) / result["games"]
    counts = ", ".join(f"{result[key]} {key}" for key in ("games", "duplicates", "forfeits"))
    print(f"with the book: {score:.1%} at {CLOCK} ({counts})")
    return bool(
        score >= LEAST_SCORE and not result["forfeits"] and 2 * result["duplicates"] < games
    )


def main(outflank: str, games: str = "400", concurrency: str = "1") -> None:
    with tempfile.TemporaryDirectory() as folder:
        # What the user's own book has learned must not count.
        os.environ["XDG_DATA_HOME"] = folder
        passed = has_variety(outflank)
        if int(games):
            passed &= has_strength(outflank, int(games), int(concurrency), Path(folder))
    sys.exit(0 if passed else "FAILED: the book falls short")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--bookless"]:
        serve_bookless(sys.argv[2])
    elif 2 <= len(sys.argv) <= 4:
        main(*sys.argv[1:])
    else:
        sys.exit(__doc__)
