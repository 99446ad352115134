"""The openings that one player means to play."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._checks import whole
from ._games import Game, as_game
from ._tree import Tree


@dataclass(frozen=True)
class Hole:
    """A line without an answer, the share of all games that reach it, and the best move there."""

    line: list[str]
    reach: float
    best: str


@dataclass(frozen=True)
class Unsound:
    """A line whose last move loses too much, alone or with the player's earlier moves."""

    line: list[str]
    loss: float
    line_loss: float
    best: str


@dataclass(frozen=True)
class Survey:
    """`gain` is the discs that opponents are expected to lose within it, less the player's."""

    positions: int
    gain: float
    holes: list[Hole]
    unsound: list[Unsound]


@dataclass(frozen=True)
class Departure:
    """The move with which a game left a repertoire. "nobody" left if a line came to its end."""

    left: Literal["player", "opponent", "nobody"]
    color: Literal["black", "white"]
    number: int
    move: str
    loss: float
    expected: list[str]
    answer: str | None


class Repertoire:
    """One side's opening moves, as `outflank repertoire` builds and checks them.

    It begins empty, or with a copy of `tree`, which need not name its side. Replies are expected as
    in `games`, or as in those of the player `against`, and otherwise by the model of people.
    """

    def __init__(
        self,
        color: Literal["black", "white"] | None = None,
        tree: Tree | None = None,
        *,
        games: Iterable[Game | str] = (),
        against: str | None = None,
    ) -> None:
        if color not in ("black", "white") and (color is not None or tree is None):
            raise ValueError(f'color must be "black" or "white", not {color!r}')
        if isinstance(games, str | bytes):
            raise TypeError("games must be a list, such as read_games returns")
        record, is_black = (tree or Tree())._record, None if color is None else color == "black"
        self._native = _native.Repertoire(record, is_black, map(as_game, games), against)

    def __len__(self) -> int:
        """In how many positions the player must know a move."""
        return self._native.size()

    @property
    def color(self) -> str:
        """The player's side."""
        return "black" if self._native.is_black() else "white"

    @property
    def tree(self) -> Tree:
        """A copy of the tree, for `write_games`."""
        tree = Tree()
        tree._record = self._native.record()
        return tree

    def moves(self, line: str = "") -> list[str]:
        """The player's moves after a line in any orientation, or the replies that they expect."""
        return self._native.moves(line)

    def add(self, line: str, *, name: str | None = None) -> None:
        """Adds a line. Where the player's move in it is new, it takes the old one's place."""
        self._native.add(line, name)

    def build(
        self,
        positions: int = 80,
        *,
        start: str | None = None,
        move_loss: float = 1,
        line_loss: float = 2,
    ) -> None:
        """Adds the most rewarding sound lines, after the line `start`, up to so many positions."""
        size = whole("positions", positions, 1, 2000)
        self._native.build(size, start, _losses(move_loss, line_loss))

    def survey(self, *, move_loss: float = 1, line_loss: float = 2) -> Survey:
        """Its expected gain, its ten likeliest holes, and its unsound moves."""
        found = json.loads(self._native.survey(_losses(move_loss, line_loss)))
        holes = [Hole(**it) for it in found["holes"]]
        unsound = [Unsound(**it) for it in found["unsound"]]
        return Survey(found["positions"], found["gain"], holes, unsound)

    def check(self, game: Game | str) -> Departure | None:
        """Where a game left the repertoire, unless it ends within it or never enters it."""
        found = json.loads(self._native.check(as_game(game)))
        return Departure(**found) if found else None


def _losses(move_loss: float, line_loss: float) -> tuple[float, float]:
    if not (move_loss >= 0 and line_loss >= 0):
        raise ValueError("move_loss and line_loss must be 0 or more discs")
    return move_loss, line_loss
