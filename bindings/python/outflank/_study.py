"""Reviews of games, and the explorer."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from ._book import BUILT_IN, Book, native_book
from ._games import Game, as_game
from ._native import Position


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The verdict on one move. Its scores are for the player who made it."""

    number: int | None
    """Counted from 1. A pass has none."""
    side: str
    move: str
    score: float
    best: str
    loss: float
    """What `best` would have gained."""
    exact: bool
    mark: str
    """It is "?" for a mistake, "??" for a blunder, and otherwise empty."""
    book: bool
    """Whether the values are the book's."""
    imposed: bool
    line: list[str]
    """For a marked move, the play that is expected from `best` on."""
    reasons: list[str]
    """For a marked move, why it is worse than `best`."""


@dataclass(frozen=True, kw_only=True)
class Review:
    """A game with a verdict on each move and pass."""

    moves: list[Verdict]
    black_loss: float
    white_loss: float
    opening: str | None
    decisive: int | None
    """The index in `moves` of the move that decided the game, if one did."""
    summary: list[str]


@dataclass(frozen=True, kw_only=True)
class Continuation:
    """A legal move, and how the games that played it ended for its player."""

    move: str
    mirrors: list[str]
    """Other moves that lead to a mirror image of the same position, and are counted with it."""
    opening: str | None
    score: float | None
    """The book's value, if it has one."""
    games: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, kw_only=True)
class Exploration:
    """The games that reach a position, and how they ended for the side to move."""

    moves: list[Continuation]
    """The most played first."""
    opening: str | None
    games: int
    wins: int
    draws: int
    losses: int


def explore(
    position: Position | str = "", games: Iterable[Game | str] = (), *, book: Book | None = BUILT_IN
) -> Exploration:
    """Counts what `games` played in a position, as `outflank explore` does.

    The position may be a board, moves or an opening's name. Transpositions and mirror images count
    together.
    """
    if isinstance(games, str | bytes):
        raise TypeError("games must be a list, such as read_games returns")
    found = json.loads(_native.explore(str(position), map(as_game, games), native_book(book)))
    moves = [Continuation(**_pick(Continuation, it)) for it in found["moves"]]
    return Exploration(**_pick(Exploration, found, moves=moves))


def parse_review(text: str) -> Review:
    found = json.loads(text)
    losses = {f"{color}_loss": float(found[color]["loss"]) for color in ("black", "white")}
    return Review(**_pick(Review, found, moves=[_verdict(it) for it in found["moves"]], **losses))


def _verdict(found: dict[str, Any]) -> Verdict:
    reasons = [reason["text"] for reason in found["reasons"]]
    score, loss = float(found["score"]), float(found["loss"])
    return Verdict(**_pick(Verdict, found, reasons=reasons, score=score, loss=loss))


def _pick(cls: type[Any], found: dict[str, Any], **changed: Any) -> dict[str, Any]:
    """The fields of a dataclass, from JSON that may hold more."""
    values = found | changed
    return {field.name: values[field.name] for field in fields(cls)}
