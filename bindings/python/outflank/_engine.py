"""Searching and solving, one position or many."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import BoardsLike, as_boards, as_position
from ._book import BUILT_IN, Book, native_book
from ._checks import skill_number, thread_count, whole
from ._games import Game, as_game
from ._limits import Limits
from ._native import Position
from ._rules import MOVES
from ._study import Review, parse_review

_MAX_HASH_MB = 2**32
_DEFAULT_SECONDS = 1.0
_DEFAULT_BATCH_LEVEL = 6


@dataclass(frozen=True, kw_only=True)
class Line:
    """A move, its value for the mover, and how sure that value is."""

    move: str | None
    """A square or "pass", or None if the game is over."""
    score: float
    exact: bool
    """Whether the score is proven."""
    lower: int
    upper: int
    """The score is proven to lie from `lower` to `upper`."""
    depth: int
    confidence: int
    """The search's selectivity in percent. At 100 it skipped no line."""
    pv: list[str]
    """The expected moves, with passes. An exact line runs to the end of the game."""


@dataclass(frozen=True, kw_only=True)
class Report(Line):
    """The best line that a search found, and what the search cost."""

    nodes: int
    seconds: float
    moves: list[Line]
    """With `all_moves`, a line for each legal move, best first."""
    share_done: float | None = None
    seconds_left: float | None = None
    """In the progress of an exact solve, these two are a rough forecast, once there is one."""


Progress: TypeAlias = Callable[[Report], object]


class Engine:
    """Searches and solves positions.

    `threads` defaults to all cores, and `hash_mb` is the size of the transposition table. `eval` is
    "learned", "classic" or a weights file.

    No result depends on earlier calls. Every method releases the GIL and ends on Ctrl-C. An engine
    can be shared between threads, pickled, and used after a fork.
    """

    def __init__(
        self,
        threads: int | None = None,
        *,
        hash_mb: int = 256,
        eval: str | os.PathLike[str] = "learned",
    ) -> None:
        weights = str(eval) if eval in ("learned", "classic") else Path(eval).read_bytes()
        try:
            self.__setstate__({"threads": threads, "hash_mb": hash_mb, "weights": weights})
        except _native.FileError as error:
            raise ValueError(f"{os.fspath(eval)}: {error}") from None

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state
        hash_mb = whole("hash_mb", state["hash_mb"], 0, _MAX_HASH_MB)
        self._engine = _native.Engine(thread_count(state["threads"]), hash_mb, state["weights"])

    def __repr__(self) -> str:
        return f"Engine(threads={self._state['threads']}, hash_mb={self._state['hash_mb']})"

    def cancel(self) -> None:
        """Makes this engine's searches in other threads raise concurrent.futures.CancelledError.

        Calls that begin later are not affected, and one that is about to end may still return.
        """
        self._engine.cancel()

    def search(
        self,
        position: Position | str,
        *,
        level: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        selectivity: int | None = None,
        all_moves: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """The best move within limits. The first limit reached ends the search; none means 1 s.

        `level` looks about that many moves ahead, and to the end of the game once that is near.
        `depth` looks no further than it says. `movetime` is in seconds. `selectivity` skips only
        lines that are that many percent sure not to matter. `all_moves` values every move.

        `progress` is called, perhaps on another thread, with the best so far: after each depth, and
        twice a second. An exception that it raises ends the search, and is raised from here.
        """
        limits = Limits(level, depth, nodes, movetime, selectivity)
        if limits.is_unlimited():
            limits = replace(limits, movetime=_DEFAULT_SECONDS)
        return self._report(position, limits, all_moves, False, progress)

    def solve(
        self,
        position: Position | str,
        *,
        all_moves: bool = False,
        wld: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """The exact score and a best line, however long that takes.

        `wld` proves only win, draw or loss, which is quicker: see the report's `lower` and `upper`.
        `progress` is as for `search`, and its reports also have `share_done` and `seconds_left`.
        """
        return self._report(position, Limits(), all_moves, wld, progress)

    def _report(
        self,
        position: Position | str,
        limits: Limits,
        all_moves: bool,
        wld: bool,
        progress: Progress | None,
    ) -> Report:
        relay = None if progress is None else lambda fields: progress(_to_report(**fields))
        position = as_position(position)
        return _to_report(
            **self._engine.search(position, limits, bool(all_moves), bool(wld), relay)
        )

    @overload
    def evaluate(self, boards: Position) -> float: ...
    @overload
    def evaluate(self, boards: BoardsLike) -> NDArray[np.float32]: ...
    def evaluate(self, boards: Position | BoardsLike) -> float | NDArray[np.float32]:
        """Static values with no search, as float32[N], or a float for one Position.

        A finished game has its final score.
        """
        if isinstance(boards, Position):
            return float(self.evaluate([boards])[0])
        boards = as_boards(boards)
        out = np.empty(len(boards), np.float32)
        self._engine.evaluate(boards, out)
        return out

    def solve_many(self, boards: BoardsLike) -> NDArray[np.int8]:
        """The exact score of each board, as int8[N]."""
        boards = as_boards(boards)
        out = np.empty(len(boards), np.int8)
        self._engine.solve_many(boards, out)
        return out

    def search_many(
        self,
        boards: BoardsLike,
        *,
        level: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        selectivity: int | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Each board's best action, as int64[N], and its value for the mover, as float32[N].

        The limits are those of `search`, and hold for each board. None means level 6. A finished
        game has the action PASS and its final score.
        """
        limits = _for_batch(Limits(level, depth, nodes, movetime, selectivity))
        boards = as_boards(boards)
        out = np.empty((len(boards), 2), np.float32)
        self._engine.search_many(boards, limits, out)
        return out[:, 0].astype(np.int64), out[:, 1].copy()

    def move_values(
        self,
        boards: BoardsLike,
        *,
        level: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        selectivity: int | None = None,
    ) -> NDArray[np.float32]:
        """The value of each action for the mover, as float32[N, 65], with NaN where it is illegal.

        The limits are those of `search`, and hold for each board. None means level 6, and level 60
        makes every value exact.
        """
        limits = _for_batch(Limits(level, depth, nodes, movetime, selectivity))
        boards = as_boards(boards)
        out = np.empty((len(boards), len(MOVES)), np.float32)
        self._engine.move_values(boards, limits, out)
        return out

    def people(self, boards: BoardsLike, skill: int | None = None) -> NDArray[np.float32]:
        """The share of people who would take each action, as float32[N, 65]. Each row sums to 1.

        They are tournament players, or those of a `skill` from 1 to 10.
        A finished game has it all on PASS.
        """
        boards = as_boards(boards)
        out = np.empty((len(boards), len(MOVES)), np.float32)
        self._engine.people(boards, None if skill is None else skill_number(skill), out)
        return out

    def review(
        self,
        game: Game | str,
        *,
        level: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: float | None = None,
        book: Book | None = BUILT_IN,
        from_move: int = 1,
    ) -> Review:
        """Judges every move of a game, as `outflank analyze` does.

        The game may be text in any format. The limits hold for each search, and none means level
        12. Moves before number `from_move` count as imposed, and are not judged.
        """
        limits = Limits(level, depth, nodes, movetime)
        first = whole("from_move", from_move, 1, 64)
        return parse_review(self._engine.review(as_game(game), native_book(book), limits, first))


def _for_batch(limits: Limits) -> Limits:
    return replace(limits, level=_DEFAULT_BATCH_LEVEL) if limits.is_unlimited() else limits


def _to_report(best: dict[str, Any], moves: list[dict[str, Any]], **others: Any) -> Report:
    return Report(**best, moves=[Line(**it) for it in moves], **others)
