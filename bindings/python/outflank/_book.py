"""The opening book."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._arrays import as_position
from ._native import Position


@dataclass(frozen=True, kw_only=True)
class BookMove:
    """A move that a book has a value for."""

    move: str
    score: float
    """An estimate in discs, for the mover."""
    level: int
    """The level at which the move was searched."""


class Book:
    """A book from a file that `outflank book` wrote, or else the built-in one.

    `len(book)` counts its positions, with mirror images as one.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        try:
            self.__setstate__({"contents": None if path is None else Path(path).read_bytes()})
        except _native.FileError as error:
            raise ValueError(f"{path}: {error}") from None

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state
        self._book = _native.Book(state["contents"])

    def __len__(self) -> int:
        return len(self._book)

    def __repr__(self) -> str:
        return f"<Book of {len(self)} positions>"

    def moves(self, position: Position | str) -> list[BookMove]:
        """The moves that have a value, best first. There are none outside the book."""
        known = self._book.moves(as_position(position))
        return [BookMove(move=move, score=score, level=level) for move, score, level in known]


BUILT_IN = Book()


def native_book(book: Book | None) -> _native.Book | None:
    if book is not None and not isinstance(book, Book):
        raise TypeError(f"book must be a Book or None, not {book!r}")
    return None if book is None else book._book
