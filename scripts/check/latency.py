#!/usr/bin/env python3
"""Measures how soon the engine starts and stops, and checks that stopping never hangs.

Usage: scripts/check/latency.py OUTFLANK [CYCLES]
CYCLES, 5000 by default, is the number of go-and-stop cycles on 8 threads. Use a release build.
"""

import random
import signal
import subprocess
import sys
import time

LIMIT_MS = 20


def start(outflank: str, *options: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([outflank, *options], stdin=pipe, stdout=pipe, text=True, bufsize=1)


def ask(engine: subprocess.Popen[str], request: str, reply: str) -> str:
    """Sends a request, and returns the first line that begins with `reply`."""
    signal.alarm(60)  # A hang ends this script with an error.
    print(request, file=engine.stdin)
    return next(line for line in engine.stdout or () if line.startswith(reply))


def start_up(outflank: str) -> float:
    began = time.perf_counter()
    engine = start(outflank)
    ask(engine, "name", "=")
    elapsed = time.perf_counter() - began
    engine.communicate()
    return elapsed


def stops(outflank: str, threads: int, cycles: int, longest_wait: float) -> list[float]:
    """The time from `ping` to `pong` in endless searches, all through a series of games."""
    engine = start(outflank, "--no-book", "--threads", str(threads))
    rng, times = random.Random(1), []
    for cycle in range(cycles):
        if cycle % 40 == 0:
            print("nboard 2\nset game (;GM[Othello];)", file=engine.stdin)
        print("set depth 60", rng.choice(["go", "go", "hint 4"]), sep="\n", file=engine.stdin)
        time.sleep(rng.uniform(0, longest_wait))
        began = time.perf_counter()
        ask(engine, f"ping {cycle}", f"pong {cycle}")
        times.append(time.perf_counter() - began)
        move = ask(engine, "set depth 1\ngo", "===").split()[1]
        print("move", move, file=engine.stdin)
    engine.communicate()
    return times


def report(what: str, seconds: list[float]) -> bool:
    """Prints a summary, and returns whether 95% are within the limit."""
    ms = sorted(1000 * each for each in seconds)
    median, most = ms[len(ms) // 2], ms[len(ms) * 95 // 100]
    print(f"{what}, {len(ms)} times: median {median:.1f} ms, 95% {most:.1f}, worst {ms[-1]:.1f}")
    return most <= LIMIT_MS


def main(outflank: str, cycles: str = "5000") -> None:
    starts_soon = report("first answer", [start_up(outflank) for _ in range(100)])
    stops_soon = report("stop on 1 thread", stops(outflank, 1, 200, 0.1))
    report("stop on 8 threads", stops(outflank, 8, int(cycles), 0.005))
    if not (starts_soon and stops_soon):
        sys.exit(f"FAILED: over {LIMIT_MS} ms")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
