#!/usr/bin/env python3
"""Replays recorded client traffic, and checks each reply against rules written here.

Usage: scripts/check/transcripts.py OUTFLANK FOLDER
FOLDER holds gtp-*.txt and nboard-*.txt, in the format of `outflank --log`.
"""

import itertools
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

NAMES = [column + row for row in "12345678" for column in "abcdefgh"]
NUMBER = r"-?\d+(\.\d+)?"
MOVE = "([A-H][1-8]|PA)"
# The lines that NBoard takes without an error dialog.
NBOARD_REPLY = re.compile(
    rf"=== {MOVE}/({NUMBER})?/{NUMBER}|(search|book) {MOVE}(-{MOVE})* {NUMBER} \d+ \d+%?"
    rf"|(nodestats|analysis) \d+ {NUMBER}|pong \d+|set myname \w+|learned|status( [ -~]+)?"
)


@dataclass(frozen=True)
class Board:
    cells: str = "-" * 27 + "wb------bw" + "-" * 27
    side: str = "b"

    def passed(self) -> "Board":
        return Board(self.cells, "w" if self.side == "b" else "b")

    def flips(self, square: int) -> Iterator[int]:
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            x, y, line = square % 8 + dx, square // 8 + dy, list[int]()
            while 0 <= x < 8 and 0 <= y < 8 and self.cells[8 * y + x] != "-":
                if self.cells[8 * y + x] == self.side:
                    yield from line
                    break
                line.append(8 * y + x)
                x, y = x + dx, y + dy

    def moves(self) -> list[str]:
        empty = (square for square in range(64) if self.cells[square] == "-")
        return [NAMES[square] for square in empty if list(self.flips(square))] or ["pass"]

    def is_over(self) -> bool:
        return self.moves() == self.passed().moves() == ["pass"]

    def play(self, side: str, move: str) -> "Board | None":
        """The board after a move, with a forced pass before it if need be."""
        if side != self.side:
            return self.passed().play(side, move) if self.moves() == ["pass"] else None
        if move not in self.moves():
            return None
        changed = [] if move == "pass" else [NAMES.index(move), *self.flips(NAMES.index(move))]
        cells = "".join(side if at in changed else cell for at, cell in enumerate(self.cells))
        return Board(cells, side).passed()

    def score(self) -> str:
        lead = self.cells.count("b") - self.cells.count("w")
        margin = abs(lead) + (self.cells.count("-") if self.is_over() else 0)
        return f"{'B' if lead > 0 else 'W'}+{margin}" if lead else "0"


class Engine:
    def __init__(self, outflank: str) -> None:
        command = [outflank, "--level", "2", "--no-book"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin)

    def read_until(self, last: str) -> list[str]:
        """The lines up to one that matches `last`."""
        lines = []
        for line in self.process.stdout or ():
            lines.append(line.removesuffix("\n"))
            if re.fullmatch(last, lines[-1]):
                return lines
        sys.exit(f"the engine ended after {lines}")

    def ask(self, request: str) -> str:
        self.send(request)
        return "\n".join(self.read_until("")).strip()


def expect(holds: object, request: str, reply: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {request[:200]!r} got {reply!r}")


def replay_gtp(engine: Engine, requests: list[str], recorded: str) -> None:
    # Recorded replies belong to their requests only as far as the first gap in a transcript.
    replies = re.findall(r"(?ms)^[=?].*?(?=\n\n|\Z)", recorded.split("\n# ...")[0])
    board = Board()
    for request, old in zip(requests, itertools.chain(replies, itertools.repeat(""))):
        command, *words = request.lower().lstrip("0123456789 ").split()
        reply, allowed = engine.ask(request), request != "boardsize 10"
        if command == "clear_board":
            board = Board()
        elif command == "play":
            after = board.play(words[0][0], words[1])
            board, allowed = after or board, after is not None
        elif command == "genmove":
            expect(board.play(words[0][0], reply[2:]), request, reply)
            # Follow the recorded game rather than our own choice.
            move = (old.lower().split() or [reply[2:]])[-1]
            if after := board.play(words[0][0], move):
                board = after
                for step in "undo", f"play {words[0]} {move}":
                    expect(engine.ask(step) == "=", step, "a refusal")
        elif command == "final_score":
            expect(reply == f"= {board.score()}", request, reply)
        elif command.startswith("gogui-rules") and old and "result" not in command:
            expect(reply == old.strip(), request, reply)
        expect(reply[0] == ("=" if allowed else "?"), request, reply)


def play_ggf(board: Board, side: str, text: str) -> Board:
    move = text.split("/")[0].lower()
    return board.play(side, "pass" if move == "pa" else move) or sys.exit(f"illegal: {text}")


def replay_nboard(engine: Engine, requests: list[str]) -> None:
    endings = {"go": "===.*", "hint": "status", "analyze": "status", "learn": "learned"}
    board, plies = Board(), 0
    for request in requests:
        engine.send(request)
        command, _, argument = request.partition(" ")
        if start := re.search(r"BO\[8 (.*?)\]", request):
            symbols = start[1].translate(str.maketrans("*O", "bw", " "))
            board, plies = Board(symbols[:64], symbols[64]), 0
            for side, move in re.findall(r"(?<=\])([BW])\[(.*?)\]", request):
                board, plies = play_ggf(board, side.lower(), move), plies + 1
        elif command == "move":
            board, plies = play_ggf(board, board.side, argument.split()[0]), plies + 1
        elif command in endings or command == "ping":
            lines = engine.read_until(endings.get(command, f"pong {argument}"))
            expect(all(map(NBOARD_REPLY.fullmatch, lines)), request, lines)
            text = "\n".join(lines).lower()
            expect(not re.search("status (cannot|illegal)", text), request, lines)
            moves = set(re.findall(r"(?m)^(?:===|search|book) (\w\w)", text))
            legal = {move[:2] for move in board.moves()}
            expect(moves <= legal, request, lines)
            if command == "hint" and not board.is_over():
                expect(len(moves) >= min(int(argument), len(legal)), request, lines)
            if command == "analyze":
                expect(text.count("analysis ") == plies + 1, request, lines)


def main(outflank: str, folder: Path) -> None:
    signal.alarm(600)  # A missing reply must fail, not hang.
    total = 0
    for path in sorted([*folder.glob("gtp-*.txt"), *folder.glob("nboard-*.txt")]):
        lines = path.read_text(encoding="utf-8").splitlines()
        requests = [line[2:] for line in lines if line.startswith("> ")]
        if not requests:
            continue
        print(f"{path.name}: {len(requests)} requests", flush=True)
        engine = Engine(outflank)
        if path.name.startswith("gtp"):
            kept = (line for line in lines if line.startswith(("<", "# ...")))
            replay_gtp(engine, requests, "\n".join(re.sub("^< ?", "", line) for line in kept))
        else:
            replay_nboard(engine, requests)
        engine.process.communicate()
        expect(engine.process.returncode == 0, "the end of input", engine.process.returncode)
        total += len(requests)
    expect(total, str(folder), "no transcript")
    print(f"ok: {total} requests")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
