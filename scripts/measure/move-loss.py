#!/usr/bin/env python3
"""Measures the discs that GTP engines lose a move in even midgames, at 0.1, 1 and 10 seconds.

    move-loss.py target/release/outflank games.ggf work.json "outflank gtp --movetime {}" OTHER

In an engine's command, {} stands for the seconds a move. An engine without it gets a clock.
Each game gives one position with 32 to 44 empties. Outflank values the moves that the engines
choose there, and a move loses what it lacks to the best of them. So the judge shares the errors of
Outflank's evaluation, and misses a best move that no engine finds. The same command resumes.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

SECONDS = ("0.1", "1", "10")
EMPTIES = range(32, 45)
# A position counts if a short search values it this near a draw, and its two best moves this near
# each other. Where one move stands out, every engine plays it.
EVEN_DISCS, RIVAL_DISCS = 4, 2
# The judge's time for each move. It needs most where the longest searches disagree.
JUDGE_SECONDS, DISPUTE_SECONDS = 3, 25
COLORS = ("black", "white")
USUAL_SHARE = 0.1

# The shares of its clock that an engine has spent on a move, by the number of moves before it.
Shares = dict[int, list[float]]


@dataclass
class Trial:
    """A position, what each engine played there in each time, and the value of those moves."""

    moves: list[str]
    answers: dict[str, list[tuple[str, float]]] = field(default_factory=dict)
    values: dict[str, float] = field(default_factory=dict)

    def loss(self, seconds: str, engine: int) -> float:
        """The discs that an engine's move lost."""
        move, _ = self.answers[seconds][engine]
        return max(self.values.values()) - self.values[move]


class Engine:
    """A GTP engine. If it needs a clock, that is set so that a move takes about the wanted time."""

    def __init__(self, command: str, seconds: float, shares: Shares) -> None:
        words, pipe = shlex.split(command.replace("{}", str(seconds))), subprocess.PIPE
        self.process = subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True)
        self.needs_clock = "{}" not in command
        self.seconds, self.shares = seconds, shares

    def ask(self, command: str) -> str:
        """The answer to a command."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        answer = "".join(takewhile(str.strip, self.process.stdout))
        if not answer.startswith("="):
            raise SystemExit(f"{command}: {answer}")
        return answer[1:].strip().lower()

    def choose(self, moves: list[str]) -> tuple[str, float]:
        """Its move after these moves, and the seconds that it took."""
        shares = self.shares.setdefault(len(moves), [])
        clock = self.seconds / statistics.mean(shares or [USUAL_SHARE])
        color = COLORS[len(moves) % 2]
        self.ask("clear_board")
        for index, move in enumerate(moves):
            self.ask(f"play {COLORS[index % 2]} {move}")
        if self.needs_clock:
            self.ask("time_settings 3600 0 0")
            self.ask(f"time_left {color} {clock:.3f} 0")
        start = time.monotonic()
        move = self.ask(f"genmove {color}")
        used = time.monotonic() - start
        shares.append(used / clock)
        return move, used


def search(outflank: str, lines: list[list[str]], *limit: str) -> list[dict[str, Any]]:
    """The JSON row of the position after each line, from one thread."""
    command = [outflank, "search", "-", "--json", "--no-book", "-t", "1", *limit]
    output = subprocess.check_output(command, input="\n".join(map("".join, lines)), text=True)
    return [json.loads(row) for row in output.splitlines()]


def even_positions(outflank: str, games: str) -> Iterator[Trial]:
    """One position of each game, unless it is uneven, easy, a repeat, or follows a pass."""
    command = [outflank, "convert", games, "--to", "transcript"]
    seen = set()
    for index, game in enumerate(subprocess.check_output(command, text=True).split()):
        length = 60 - EMPTIES[index % len(EMPTIES)]
        moves = [game[at : at + 2] for at in range(0, 2 * length, 2)]
        [row] = search(outflank, [moves], "--all-moves", "--depth", "12")
        best, *others = sorted((move["score"] for move in row["moves"]), reverse=True)
        is_close = abs(best) <= EVEN_DISCS and any(best - it <= RIVAL_DISCS for it in others)
        has_passed = row["side"] != "XO"[length % 2]
        if is_close and not has_passed and row["board"] not in seen:
            seen.add(row["board"])
            yield Trial(moves)


def judge(outflank: str, trial: Trial) -> dict[str, float]:
    """The value of each move that was chosen. If all chose alike, there is nothing to compare."""
    chosen = sorted({move for answers in trial.answers.values() for move, _ in answers})
    if len(chosen) == 1:
        return {chosen[0]: 0}
    is_disputed = len({move for move, _ in trial.answers[SECONDS[-1]]}) > 1
    seconds = DISPUTE_SECONDS if is_disputed else JUDGE_SECONDS
    rows = search(outflank, [[*trial.moves, move] for move in chosen], "--movetime", str(seconds))
    mover = "XO"[len(trial.moves) % 2]
    return {
        move: row["score"] if row["side"] == mover else -row["score"]
        for move, row in zip(chosen, rows, strict=True)
    }


def report(trials: list[Trial], commands: list[str]) -> None:
    """Prints each engine's mean loss in each time, with its error for 95%."""
    print(f"{len(trials)} positions")
    for engine, command in enumerate(commands):
        print(command)
        for seconds in SECONDS:
            losses = [trial.loss(seconds, engine) for trial in trials]
            error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
            used = statistics.mean(trial.answers[seconds][engine][1] for trial in trials)
            print(f"  {used:5.2f} s: {statistics.mean(losses):.3f} +/- {error:.3f} discs a move")


def main() -> None:
    """Tries and judges one position after another, and saves the work after each."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("outflank", help="the binary that judges")
    parser.add_argument("games", help="a file of close games from the standard start")
    parser.add_argument("work", type=Path, help="the file that keeps the answers and values")
    parser.add_argument("engines", nargs="+", help="the command of each engine")
    parser.add_argument("--positions", type=int, default=200, help="at most this many (200)")
    arguments = parser.parse_args()
    work = arguments.work
    trials = [Trial(**saved) for saved in json.loads(work.read_text())] if work.exists() else []
    shares: dict[str, Shares] = {command: {} for command in arguments.engines}
    # Each time has processes of its own, so that no search finds a shorter one in its table.
    engines = {
        seconds: [Engine(command, float(seconds), shares[command]) for command in shares]
        for seconds in SECONDS
    }
    positions = list(even_positions(arguments.outflank, arguments.games))
    for trial in positions[len(trials) : arguments.positions]:
        for seconds, rivals in engines.items():
            trial.answers[seconds] = [engine.choose(trial.moves) for engine in rivals]
        trial.values = judge(arguments.outflank, trial)
        trials.append(trial)
        draft = work.with_suffix(".new")
        draft.write_text(json.dumps([asdict(trial) for trial in trials]))
        draft.replace(work)
    report(trials, arguments.engines)


if __name__ == "__main__":
    main()
