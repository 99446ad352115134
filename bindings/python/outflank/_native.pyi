import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._games import Game
from ._limits import Limits

__all__ = [
    "LADDER_VERSION",
    "VERSION",
    "Book",
    "Engine",
    "FileError",
    "GtpSession",
    "IllegalMoveError",
    "Position",
    "Trial",
    "canonical",
    "explore",
    "files_in",
    "final_scores",
    "from_planes",
    "is_over",
    "legal_mask",
    "legal_moves",
    "play",
    "random_actions",
    "read_games",
    "replay",
    "rung_move",
    "rung_ratings",
    "to_boards",
    "to_planes",
    "transform",
    "transformed_actions",
]

_Boards: TypeAlias = NDArray[np.uint64]
_Integers: TypeAlias = NDArray[np.int64]
_Fields: TypeAlias = dict[str, Any]
_Move: TypeAlias = str | SupportsIndex

VERSION: str
LADDER_VERSION: int

class IllegalMoveError(ValueError):
    """A move breaks the rules."""

class FileError(ValueError): ...

@final
class Position:
    """The discs on the board and the side to move, from a board, moves or an opening's name."""

    def __new__(cls, text: str = "") -> Position: ...
    @staticmethod
    def from_board(board: Iterable[SupportsIndex], side: str = "X") -> Position:
        """The position in one row of `boards`, with `side` to move."""
    @property
    def board(self) -> _Boards:
        """The mover's and the opponent's discs as uint64[2]."""
    @property
    def side(self) -> str:
        """The side to move: "X" for Black or "O" for White."""
    @property
    def empties(self) -> int:
        """The number of empty squares."""
    def count(self, side: str) -> int:
        """The number of discs of one side."""
    def legal_moves(self) -> list[str]:
        """The legal moves: ["pass"] if that is forced, and [] once the game is over."""
    def play(self, move: _Move) -> Position:
        """The position after a move or an action. Raises IllegalMoveError."""
    def is_over(self) -> bool:
        """Whether neither side can move."""
    def final_score(self) -> int | None:
        """The mover's score, or None until the game is over."""
    def transform(self, symmetry: int) -> Position:
        """One of the eight mirror images."""
    def canonical(self) -> Position:
        """The one image that stands for all eight."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Book:
    def __new__(cls, contents: bytes | None) -> Book: ...
    def __len__(self) -> int: ...
    def moves(self, position: Position) -> list[tuple[str, float, int]]: ...

@final
class Engine:
    def __new__(cls, threads: int, hash_mb: int, weights: str | bytes) -> Engine: ...
    def search(
        self, position: Position, limits: Limits, all_moves: bool, wld: bool
    ) -> tuple[_Fields, list[_Fields], int, float]: ...
    def evaluate(self, boards: _Boards, out: NDArray[np.float32]) -> None: ...
    def solve_many(self, boards: _Boards, out: NDArray[np.int8]) -> None: ...
    def move_values(self, boards: _Boards, limits: Limits, out: NDArray[np.float32]) -> None: ...
    def review(self, game: Game, book: Book | None, limits: Limits, from_move: int) -> str: ...

@final
class GtpSession:
    def __new__(cls, choose: Callable[[Position], _Move], name: str) -> GtpSession: ...
    def answer(self, line: str, is_too_long: bool) -> tuple[str | None, BaseException | None]: ...
    def has_quit(self) -> bool: ...

@final
class Trial:
    def __new__(cls, games: int, seed: int, threads: int) -> Trial: ...
    def advance(self) -> list[Position]: ...
    def play(self, moves: Sequence[_Move]) -> None: ...
    def estimate(self) -> tuple[float, float, str | None]: ...
    def games(self) -> list[tuple[int, float, _Fields]]: ...
    def moves_by_phase(self) -> list[tuple[str, _Boards, list[int]]]: ...

@type_check_only
class _Reading(TypedDict):
    games: list[_Fields]
    faults: list[str]
    has_records: bool

def to_boards(positions: Sequence[Position]) -> _Boards: ...
def legal_moves(boards: _Boards, out: NDArray[np.uint64], threads: int) -> None: ...
def legal_mask(boards: _Boards, out: NDArray[np.bool_], threads: int) -> None: ...
def is_over(boards: _Boards, out: NDArray[np.bool_], threads: int) -> None: ...
def final_scores(boards: _Boards, out: NDArray[np.int8], threads: int) -> None: ...
def play(boards: _Boards, actions: _Integers, out: _Boards, threads: int) -> None: ...
def random_actions(boards: _Boards, seed: int, out: _Integers, threads: int) -> None: ...
def transform(boards: _Boards, symmetries: _Integers, out: _Boards, threads: int) -> None: ...
def transformed_actions() -> list[list[int]]: ...
def canonical(boards: _Boards, out: _Boards, threads: int) -> None: ...
def to_planes(boards: _Boards, out: NDArray[np.uint8], threads: int) -> None: ...
def from_planes(planes: NDArray[np.uint8], out: _Boards, threads: int) -> None: ...
def files_in(folder: str | os.PathLike[str]) -> list[Path]: ...
def read_games(
    source: bytes | Path,
    player: str | None,
    event: str | None,
    years: str | None,
    through: Position | None,
) -> _Reading: ...
def replay(game: Game) -> tuple[list[Position], list[int]]: ...
def explore(line: str, games: Iterable[Game], book: Book | None) -> str: ...
def rung_ratings() -> list[float]: ...
def rung_move(rung: int, position: Position, seed: int) -> str: ...
