"""Brings arrays into the one type and layout that the compiled code reads."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import MAX_UINT64
from ._native import Position

Boards: TypeAlias = NDArray[np.uint64]
BoardsLike: TypeAlias = ArrayLike | Sequence[Position]


def to_boards(positions: Iterable[Position]) -> Boards:
    """The positions as uint64[N, 2]. `Position.from_board` turns a row back."""
    return _native.to_boards(list(positions))


def as_position(position: Position | str) -> Position:
    return position if isinstance(position, Position) else Position(position)


def as_boards(boards: BoardsLike) -> Boards:
    array = _from_rows(boards) if isinstance(boards, list | tuple) else np.asarray(boards)
    if array.ndim != 2 or array.shape[1] != 2:
        hint = "; for one board, give [board]" if array.shape in ((), (2,)) else ""
        raise ValueError(f"boards must have shape (N, 2), not {array.shape}{hint}")
    # Signed integers are taken bit for bit, since PyTorch has little support for uint64.
    if array.dtype.kind not in "ui" or array.itemsize != 8:
        raise TypeError(f"boards must be uint64 or int64, not {array.dtype}")
    return _contiguous(array, np.uint64)


def _from_rows(rows: Sequence[Any]) -> NDArray[Any]:
    """Converts a list by hand, because NumPy may round a mix of large integers to floats."""
    if len(rows) == 2 and all(isinstance(bits, int | np.integer) for bits in rows):
        return np.asarray(rows)
    boards = np.empty((len(rows), 2), np.uint64)
    for number, row in enumerate(rows):
        try:
            discs = [operator.index(it) for it in (row.board if isinstance(row, Position) else row)]
        except TypeError:
            raise TypeError(f"row {number}: a board is a Position or two integers") from None
        if len(discs) != 2 or not all(-(2**63) <= bits <= MAX_UINT64 for bits in discs):
            raise ValueError(f"row {number}: a board is two integers of 64 bits, not {row!r}")
        boards[number] = [bits & MAX_UINT64 for bits in discs]
    return boards


def as_integers(name: str, values: ArrayLike, count: int) -> NDArray[np.int64]:
    """One integer for each of `count` rows."""
    array = np.asarray(values)
    if array.shape != (count,):
        raise ValueError(f"{name} must have shape ({count},), one for each row, not {array.shape}")
    if array.dtype.kind not in "ui" and count > 0:
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return _contiguous(array, np.int64)


def check_range(name: str, values: NDArray[np.int64], most: int) -> NDArray[np.int64]:
    outside = np.flatnonzero((values < 0) | (values > most))
    if len(outside):
        raise ValueError(f"row {outside[0]}: {name} is 0 to {most}, not {values[outside[0]]}")
    return values


def _contiguous(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()
