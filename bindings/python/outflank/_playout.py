"""A game in progress, for matches and environments."""

import random
from collections.abc import Iterable

from ._agent import Move
from ._native import Position

_START = Position()


class Playout:
    """Forced passes are played at once, so the side to move has a square unless the game is over."""

    def __init__(self, seed: int, opening: Iterable[Move] = (), start: Position = _START) -> None:
        self.start = self.position = start
        self.moves: list[Move] = []
        """All that led from `start` to `position`, with passes."""
        self.rng = random.Random(seed)
        """For the players' random choices, so that these do not depend on other games."""
        for move in opening:
            if move != "pass":
                self.play(move)

    def play(self, move: Move) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)
        if self.position.legal_moves() == ["pass"]:
            self.play("pass")

    def awaits(self, side: str) -> bool:
        """Whether the game goes on, and it is this side's turn."""
        return self.position.side == side and not self.position.is_over()

    def outcome(self, side: str) -> int:
        """1 if this side has won, -1 if it has lost, and otherwise 0."""
        score = self.position.final_score() or 0
        sign = (score > 0) - (score < 0)
        return sign if side == self.position.side else -sign


def other(side: str) -> str:
    return "O" if side == "X" else "X"
