"""What both environments make of a game."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._checks import whole
from .._native import IllegalMoveError
from .._playout import Playout
from .._rules import MOVES, legal_mask, to_planes

RENDER_MODES = ["ansi", "human"]
# The shortest game has nine moves, so after eight there is always one to play.
_MOST_RANDOM_MOVES = 8


def board_space() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (2, 8, 8), np.int8)


def check_settings(random_moves: int, render_mode: str | None) -> None:
    whole("random_moves", random_moves, 0, _MOST_RANDOM_MOVES)
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")


class Episode:
    """A game that an illegal action loses, since the libraries sample actions without a mask."""

    def __init__(self, rng: np.random.Generator, random_moves: int) -> None:
        self.game = Playout(int(rng.integers(2**63)))
        self.forfeited_by: str | None = None
        for _ in range(random_moves):
            self.game.play(self.game.rng.choice(self.game.position.legal_moves()))

    def act(self, action: SupportsIndex) -> None:
        if self.is_over():
            raise RuntimeError("the game is over: call reset()")
        try:
            self.game.play(operator.index(action))
        except IllegalMoveError:
            self.forfeited_by = self.game.position.side

    def is_over(self) -> bool:
        return self.forfeited_by is not None or self.game.position.is_over()

    def reward(self, side: str) -> float:
        if self.forfeited_by is None:
            return float(self.game.outcome(side))
        return -1.0 if side == self.forfeited_by else 1.0

    def planes(self, side: str) -> NDArray[np.int8]:
        planes = to_planes([self.game.position])[0]
        return np.array(planes if side == self.game.position.side else planes[::-1], np.int8)

    def action_mask(self, side: str) -> NDArray[np.int8]:
        if self.is_over() or side != self.game.position.side:
            return np.zeros(len(MOVES), np.int8)
        return np.asarray(legal_mask([self.game.position])[0], np.int8)

    def render(self, mode: str | None) -> str | None:
        """The board as text, which is printed in the mode "human" and returned in "ansi"."""
        squares = str(self.game.position)
        rows = [f"{row + 1} {' '.join(squares[8 * row : 8 * row + 8])}" for row in range(8)]
        text = "\n".join(["  a b c d e f g h", *rows])
        if mode == "human":
            print(text)
        return text if mode == "ansi" else None
