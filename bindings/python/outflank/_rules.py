"""The rules over arrays of boards. Each function releases the GIL, and takes any memory layout."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Boards, BoardsLike, as_boards, as_integers, check_range
from ._checks import MAX_UINT64, thread_count, whole
from ._native import Position

PASS: Final = 64
"""The action of a pass."""

MOVES: Final = (*(column + row for row in "12345678" for column in "abcdefgh"), "pass")
"""The name of each action. `MOVES.index("f5")` goes the other way."""

_TRANSFORMED_ACTIONS: Final = np.array(_native.transformed_actions(), np.int64)


def start_boards(count: int) -> Boards:
    """`count` copies of the start position, as uint64[count, 2]."""
    return np.tile(Position().board, (count, 1))


def legal_moves(boards: BoardsLike, *, threads: int | None = 1) -> NDArray[np.uint64]:
    """The squares on which the mover can play, as bits in uint64[N]. 0 means a pass or the end."""
    boards = as_boards(boards)
    out = np.empty(len(boards), np.uint64)
    _native.legal_moves(boards, out, thread_count(threads))
    return out


def legal_mask(boards: BoardsLike, *, threads: int | None = 1) -> NDArray[np.bool_]:
    """Whether each action is legal, as bool[N, 65]. A finished game has no legal action."""
    boards = as_boards(boards)
    out = np.zeros((len(boards), len(MOVES)), np.bool_)
    _native.legal_mask(boards, out, thread_count(threads))
    return out


def play(boards: BoardsLike, actions: ArrayLike, *, threads: int | None = 1) -> Boards:
    """The boards after one action each, seen by the next mover, who may have to pass.

    Raises IllegalMoveError, naming the first row with an illegal action.
    """
    boards = as_boards(boards)
    out = np.empty_like(boards)
    _native.play(boards, as_integers("actions", actions, len(boards)), out, thread_count(threads))
    return out


def random_actions(
    boards: BoardsLike, rng: np.random.Generator | int | None = None, *, threads: int | None = 1
) -> NDArray[np.int64]:
    """One of each board's legal squares, all equally likely, or else PASS, as int64[N].

    `rng` is a NumPy generator or a seed.
    """
    boards = as_boards(boards)
    seed = int(np.random.default_rng(rng).integers(MAX_UINT64, dtype=np.uint64))
    out = np.empty(len(boards), np.int64)
    _native.random_actions(boards, seed, out, thread_count(threads))
    return out


def is_over(boards: BoardsLike, *, threads: int | None = 1) -> NDArray[np.bool_]:
    """Whether neither side can move, as bool[N]."""
    boards = as_boards(boards)
    out = np.zeros(len(boards), np.bool_)
    _native.is_over(boards, out, thread_count(threads))
    return out


def final_scores(boards: BoardsLike, *, threads: int | None = 1) -> NDArray[np.int8]:
    """The mover's score in each finished game, as int8[N]. An unfinished game is a ValueError."""
    boards = as_boards(boards)
    out = np.empty(len(boards), np.int8)
    _native.final_scores(boards, out, thread_count(threads))
    return out


def transform(boards: BoardsLike, symmetry: ArrayLike, *, threads: int | None = 1) -> Boards:
    """The boards turned or mirrored, by one symmetry or by one for each row.

    A symmetry is 0 to 7, the sum of the steps that it takes in this order: 1 swaps columns a and h,
    2 swaps rows 1 and 8, and 4 swaps rows with columns. 5 and 6 undo each other, and each of the
    others undoes itself.
    """
    boards = as_boards(boards)
    out = np.empty_like(boards)
    _native.transform(boards, _symmetries(symmetry, len(boards)), out, thread_count(threads))
    return out


def transform_actions(actions: ArrayLike, symmetry: ArrayLike) -> NDArray[np.int64]:
    """The actions that belong to `transform(boards, symmetry)`, as int64[N]."""
    actions = check_range("an action", as_integers("actions", actions, np.size(actions)), PASS)
    return _TRANSFORMED_ACTIONS[_symmetries(symmetry, len(actions)), actions]


def _symmetries(symmetry: ArrayLike, count: int) -> NDArray[np.int64]:
    given = np.asarray(symmetry)
    if given.ndim == 0:
        return np.full(count, whole("symmetry", given.item(), 0, 7), np.int64)
    return check_range("a symmetry", as_integers("symmetry", given, count), 7)


def canonical(boards: BoardsLike, *, threads: int | None = 1) -> Boards:
    """For each board, the one image that stands for all eight. It serves to find duplicates."""
    boards = as_boards(boards)
    out = np.empty_like(boards)
    _native.canonical(boards, out, thread_count(threads))
    return out


def to_planes(boards: BoardsLike, *, threads: int | None = 1) -> NDArray[np.uint8]:
    """The mover's and the opponent's discs as 0 and 1 in uint8[N, 2, 8, 8], by row and column."""
    boards = as_boards(boards)
    out = np.empty((len(boards), 2, 8, 8), np.uint8)
    _native.to_planes(boards, out, thread_count(threads))
    return out


def from_planes(planes: ArrayLike, *, threads: int | None = 1) -> Boards:
    """The inverse of `to_planes`. The planes may have any numeric type, but hold only 0 and 1."""
    planes = np.asarray(planes)
    if planes.shape[1:] != (2, 8, 8):
        raise ValueError(f"planes must have shape (N, 2, 8, 8), not {planes.shape}")
    if planes.dtype not in (np.uint8, np.bool_):
        # A plain cast would turn 0.5 or 256 into 0. This turns them into 2, which is refused.
        planes = (planes != 0).view(np.uint8) << (planes != 1).view(np.uint8)
    out = np.empty((len(planes), 2), np.uint64)
    _native.from_planes(np.ascontiguousarray(planes, np.uint8), out, thread_count(threads))
    return out
