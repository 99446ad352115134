#!/usr/bin/env python3
"""Counts the nodes of a split solve, planning included, against those of a plain solve.

    sed -n 9,13p fforum-40-59.obf | scripts/measure/split.py target/release/outflank - --depths 4 5 6

Every process has one thread, so the counts repeat. It fails if a score differs, or if the splits
of some depth together cost more than the limit.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Object = dict[str, Any]


def run(outflank: str, *arguments: str) -> list[Object]:
    """The JSON objects that a command prints."""
    command = [outflank, *arguments, "--json", "--threads", "1"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def solve_split(
    outflank: str, plain: Object, depth: int, shards: int, processes: int
) -> tuple[Object, list[int]]:
    """The final state of a split, and the nodes of each of its jobs."""
    position, empties = f"{plain['board']} {plain['side']}", str(plain["empties"] - depth)
    sizes: list[int] = []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(processes) as pool:
        jobs = str(Path(folder, "jobs.obf"))

        def work(shard: int) -> list[Object]:
            return run(outflank, "solve", jobs, "--shard", f"{shard}/{shards}", "--out", folder)

        [state] = run(outflank, "split", position, "--empties", empties, "--out", folder)
        while not state["done"]:
            sizes += [job["nodes"] for part in pool.map(work, range(shards)) for job in part]
            [state] = run(outflank, "merge", folder)
    return state, sizes


def main() -> None:
    """Prints a row for each position and depth."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("outflank", help="the binary")
    parser.add_argument("positions", help="a file of positions, or - for stdin")
    parser.add_argument("--depths", type=int, nargs="+", default=[5], help="moves to the cut (5)")
    parser.add_argument("--shards", type=int, default=8, help="workers, each with a new table (8)")
    parser.add_argument("--processes", type=int, default=2, help="workers at a time (2)")
    parser.add_argument("--limit", type=float, default=2.5, help="the highest ratio (2.5)")
    arguments = parser.parse_args()

    plains = run(arguments.outflank, "solve", arguments.positions)
    print("depth empties rounds   jobs  largest job  plain nodes  split nodes planning  ratio")
    ratios = []
    for depth in arguments.depths:
        total = 0
        for plain in plains:
            state, sizes = solve_split(
                arguments.outflank, plain, depth, arguments.shards, arguments.processes
            )
            if state["score"] != plain["score"]:
                sys.exit(f"error: the split of {plain['board']} gives {state['score']}")
            nodes = state["nodes"]
            total += nodes
            print(
                f"{depth:5} {plain['empties']:7} {state['round']:6} {len(sizes):6}",
                f"{max(sizes, default=0):12} {plain['nodes']:12} {nodes:12}",
                f"{state['planning_nodes'] / max(nodes, 1):8.0%}",
                f"{nodes / max(plain['nodes'], 1):6.2f}",
                flush=True,
            )
        ratios.append(total / max(sum(plain["nodes"] for plain in plains), 1))
        print(f"{depth:5} {'all':>7} {ratios[-1]:68.2f}", flush=True)
    if max(ratios) > arguments.limit:
        sys.exit(f"error: a split costs more than {arguments.limit} times a plain solve")


if __name__ == "__main__":
    main()
