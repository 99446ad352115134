#!/usr/bin/env python3
"""Runs the examples in docs/README.md, and types ahead into `outflank play` on a terminal.

Usage: scripts/check/manual.py OUTFLANK [WTHOR]
Without the WTHOR folder, the commands that read it are skipped.
"""

import os
import pty
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "README.md"
TIMEOUT = 300


def examples() -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that are shown as its output."""
    for block in re.findall(r"^```console\n(.*?)^```", MANUAL.read_text(), re.M | re.S):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = example.splitlines()
            yield command, shown


def shape(line: str) -> str:
    """A line without what may vary: estimates and ranks, equal moves, a puzzle's side, and spacing."""
    line = re.sub(r"[-+]?\d+\.\d+|^(Black|White)(?= has one)", "ANY", line)
    line = re.sub(r"(?<=matter most: moves )[\d, ]+", "ANY", line)
    return " ".join(re.sub(r"(\b([a-h][1-8]|pass)\b ?)+", "MOVES", line).split())


def matches(shown: list[str], output: str) -> bool:
    parts = ["(?:.*\n)*" if line == "..." else re.escape(shape(line)) + "\n" for line in shown]
    return bool(
        re.fullmatch("".join(parts), "".join(f"{shape(it)}\n" for it in output.splitlines()))
    )


def check_example(command: str, shown: list[str]) -> bool:
    shell = ["bash", "-c", command]
    run = subprocess.run(shell, input="", capture_output=True, text=True, timeout=TIMEOUT)
    if run.returncode == 0 and matches(shown, run.stdout):
        return True
    print(f"FAILED with status {run.returncode}: {command}\n{run.stdout}{run.stderr}")
    return False


def check_typing_ahead() -> bool:
    """All lines arrive before the first prompt, and none may be lost."""
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"f5\nd6\nc3\nsave typed.txt\nquit\n")
    command = ["outflank", "play", "--two-players"]
    environment = {**os.environ, "TERM": "xterm"}
    try:
        subprocess.run(command, stdin=terminal, capture_output=True, env=environment, timeout=30)
    except subprocess.TimeoutExpired:
        print("FAILED: play lost lines that were typed ahead")
        return False
    return Path("typed.txt").read_text() == "f5d6c3\n"


def main(outflank: str, wthor: str | None = None) -> None:
    links = {"outflank": outflank, "wthor": wthor}
    targets = {name: Path(path).resolve() for name, path in links.items() if path}
    chosen = [it for it in examples() if wthor or "wthor" not in it[0]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, target in targets.items():
            Path(name).symlink_to(target)
        os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
        # What the user's own book has learned must not count.
        os.environ["XDG_DATA_HOME"] = f"{folder}/data"
        results = [check_example(*example) for example in chosen] + [check_typing_ahead()]
    print(f"{sum(results)} of {len(results)} checks passed")
    sys.exit(0 if chosen and all(results) else 1)


if __name__ == "__main__":
    if 2 <= len(sys.argv) <= 3:
        main(*sys.argv[1:])
    else:
        sys.exit(__doc__)
