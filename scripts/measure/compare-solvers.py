#!/usr/bin/env python3
"""Times `outflank solve` beside another solver, as whole processes in turn.

    compare-solvers.py target/release/outflank hard.obf 'edax -n 1 -l 60 -solve {}'

Run it on an idle machine. Speed drifts, so trust the ratios more than the times.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    """Seconds on the clock, and on all processors together."""

    wall: float
    cpu: float


def child_cpu_seconds() -> float:
    """The processor time of all finished children so far."""
    times = os.times()
    return times.children_user + times.children_system


def measure(command: list[str], folder: Path | None = None) -> Timing:
    """Runs a command to its end. A failure, such as a wrong score, ends the comparison."""
    cpu, started = child_cpu_seconds(), time.perf_counter()
    try:
        subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
    return Timing(time.perf_counter() - started, child_cpu_seconds() - cpu)


def parse_arguments() -> argparse.Namespace:
    """The command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("outflank", help="the binary")
    parser.add_argument("positions", type=Path, help="the file that both solve")
    parser.add_argument("peer", help="the peer's command line, with {} for the file")
    parser.add_argument("--peer-dir", type=Path, help="the folder to run the peer in")
    parser.add_argument("--threads", type=int, default=1, help="Outflank's threads (1)")
    parser.add_argument("--options", default="", help="more for Outflank: --options='--hash 64'")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each solver (3)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def main() -> None:
    """Prints a row for each round, and their medians."""
    arguments = parse_arguments()
    positions = str(arguments.positions.resolve())
    ours = [arguments.outflank, "solve", positions, "--threads", str(arguments.threads)]
    ours += shlex.split(arguments.options)
    peer = [word.replace("{}", positions) for word in shlex.split(arguments.peer)]

    def show(name: object, row: list[float]) -> None:
        print(f"{name!s:>6}", *(f"{figure:12.3f}" for figure in row), flush=True)

    titles = ["outflank s", "CPU s", "peer s", "CPU s", "time ratio", "CPU ratio"]
    print(" round", *(f"{title:>12}" for title in titles))
    rows = []
    for number in range(1, arguments.rounds + 1):
        # Who goes first changes, so that a drift favours neither.
        if number % 2 == 1:
            own, other = measure(ours), measure(peer, arguments.peer_dir)
        else:
            other, own = measure(peer, arguments.peer_dir), measure(ours)
        cpu_ratio = own.cpu / other.cpu if other.cpu > 0 else float("nan")
        rows.append([*own, *other, own.wall / other.wall, cpu_ratio])
        show(number, rows[-1])
    show("median", [statistics.median(column) for column in zip(*rows, strict=True)])
    print("A ratio is Outflank's time over the peer's: below 1, Outflank is faster.")


if __name__ == "__main__":
    main()
