"""Games from files and text."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Boards, as_position, to_boards
from ._native import Position

# Written as a union, because stubtest rejects an alias of one Literal with several values.
Errors = Literal["raise"] | Literal["warn"] | Literal["skip"]

_NOTHING = "there is no game or position in it"


@dataclass(frozen=True)
class Game:
    """A game and what its record says about it. A position is a game with no moves."""

    moves: str = ""
    """The squares played, as in "f5d6c3". Passes are left out."""
    _: KW_ONLY
    start: Position = Position()
    black: str | None = None
    white: str | None = None
    black_rating: float | None = None
    white_rating: float | None = None
    event: str | None = None
    date: str | None = None
    """As the file wrote it."""
    year: int | None = None
    opening: str | None = None
    """The last well-known opening that the game passed through."""
    imposed_moves: int = 0
    """How many moves at the beginning the players did not choose: 8 in an XOT game."""
    winner: str | None = None
    """It is "X" or "O", or None for a draw and for a game with no result."""
    score: int | None = None
    """Black's lead in discs, if the result has one."""
    black_discs: int | None = None
    """The final count, if the game is finished or its record gives one."""
    white_discs: int | None = None
    ending: str | None = None
    """One of "normal", "agreement", "resignation", "timeout", "forfeit" and "disconnection", or
    None for a game with no result."""
    expected_score: int | None = None
    """The score that a file of problems gives the last position, for its mover."""

    def positions(self) -> list[Position]:
        """The start, and the position after each move and each pass between the moves."""
        return _native.replay(self)[0]

    def boards(self) -> Boards:
        """`positions()` as uint64[N + 1, 2]."""
        return to_boards(self.positions())

    def actions(self) -> NDArray[np.int64]:
        """The actions that lead from each of `boards()` to the next, as int64[N]."""
        return np.array(_native.replay(self)[1], np.int64)


def read_games(
    path: str | os.PathLike[str],
    *,
    player: str | None = None,
    event: str | None = None,
    year: int | str | None = None,
    through: Position | str | None = None,
    encoding: str | None = None,
    errors: Errors = "raise",
) -> list[Game]:
    """The games or positions in a file of any format that Outflank reads, or in a folder of them.

    `player` and `event` match in any case, word order and accents. `year` is 2020 or "2020-2025".
    `through` is a position that a game must reach, in any orientation. A bad record raises a
    ValueError that names its place, unless `errors` is "warn" or "skip". Text is UTF-8, unless
    `encoding` names another, such as "latin1" or "shift_jis".
    """
    games = []
    for record in read_records(path, player, event, year, through, encoding, errors):
        games.append(Game(**record.fields()))
    return games


def read_records(
    path: str | os.PathLike[str],
    player: str | None,
    event: str | None,
    year: int | str | None,
    through: Position | str | None,
    encoding: str | None,
    errors: Errors,
) -> Iterator[_native.Record]:
    years = None if year is None else str(year)
    position = None if through is None else as_position(through)
    is_folder = Path(path).is_dir()
    has_records = False
    for file in _native.files_in(path) if is_folder else [Path(path)]:
        try:
            reading = _native.read_games(file, player, event, years, position, encoding)
        except OSError as error:
            raise type(error)(f"{file}: {error}") from None
        has_records |= reading["has_records"]
        # A folder may hold other things, such as a README.
        if reading["has_records"] or not is_folder:
            yield from _accept(reading, f"{file}: ", errors)
    if is_folder and not has_records:
        _complain(f"{os.fspath(path)}: {_NOTHING}", errors)


def parse_games(
    contents: str | bytes, *, encoding: str | None = None, errors: Errors = "raise"
) -> list[Game]:
    """Like `read_games`, for the contents of a file."""
    return [Game(**record.fields()) for record in _parse_records(contents, encoding, errors)]


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else Game(**one_record(game).fields())


def one_record(text: str) -> _native.Record:
    records = _parse_records(text, None, "raise")
    if len(records) != 1:
        raise ValueError(f"the text holds {len(records)} games, but one is wanted")
    return records[0]


def _parse_records(
    contents: str | bytes, encoding: str | None, errors: Errors
) -> list[_native.Record]:
    if isinstance(contents, str):
        contents, encoding = contents.encode(), None
    return _accept(_native.read_games(contents, None, None, None, None, encoding), "", errors)


def _accept(reading: "_native._Reading", place: str, errors: str) -> list[_native.Record]:
    if errors not in ("raise", "warn", "skip"):
        raise ValueError(f"errors must be 'raise', 'warn' or 'skip', not {errors!r}")
    for fault in reading["faults"] or ([] if reading["has_records"] else [_NOTHING]):
        _complain(place + fault, errors)
    for warning in reading["warnings"]:
        _complain(place + warning, "skip" if errors == "skip" else "warn")
    return reading["records"]


def _complain(message: str, errors: str) -> None:
    if errors == "raise":
        raise ValueError(message)
    if errors == "warn":
        warnings.warn(message, stacklevel=5)
