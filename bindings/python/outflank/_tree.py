"""Games with variations and notes."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._games import Errors, Game, one_record, read_records
from ._native import Position

Line = str | Sequence[str]


class Tree:
    """A game with its variations, comments, marks and tags.

    A move is addressed by its line from the start, as "f5d6" or ["f5", "d6"], in which passes may be
    left out. The empty line is the start. A line that the tree lacks raises a KeyError.
    """

    def __init__(self, game: Game | str = "") -> None:
        """Begins with a `Game`, or with the text of one game in any format."""
        game = game or Game()
        self._record = _native.Record(game) if isinstance(game, Game) else one_record(game)

    @property
    def game(self) -> Game:
        """The game as played, which is the main line."""
        return Game(**self._record.fields())

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the tags that are not fields of `game`, such as "Round"."""
        return dict(self._record.tags())

    def set_tag(self, name: str, value: str | None) -> None:
        """Replaces a tag, or removes it."""
        self._record.set_tag(name, value)

    def lines(self) -> list[Game]:
        """Each line from the start to a leaf, beginning with the main line."""
        return [Game(**fields) for fields in self._record.lines()]

    def moves(self, line: Line = "") -> list[str]:
        """The continuations after a line: the move that was played, and then the variations."""
        return self._record.node(_names(line))[0]

    def comment(self, line: Line = "") -> str | None:
        """The comment on a line's last move."""
        return self._record.node(_names(line))[1]

    def marks(self, line: Line) -> list[str]:
        """The marks on a line's last move, such as "!" and "??"."""
        return self._record.node(_names(line))[2]

    def add(self, line: Line, *, comment: str | None = None, marks: Line | None = None) -> None:
        """Adds a line as a variation if it is new, and replaces its last move's comment or marks.

        The game as played stays as it is. An empty comment, or no marks, removes them.
        """
        if marks is not None:
            marks = marks.split() if isinstance(marks, str) else list(marks)
        self._record.annotate(_names(line), comment, marks)

    def delete(self, line: Line) -> None:
        """Removes a line's last move, and all that follows it."""
        self._record.delete(_names(line))

    def promote(self, line: Line) -> None:
        """Makes a line the first variation wherever it branches off."""
        self._record.promote(_names(line))

    def make_main_line(self, line: Line) -> None:
        """Makes a line the game as played. The moves that it replaces become a variation."""
        self._record.make_main_line(_names(line))

    def merge(self, other: "Tree | Game | str") -> None:
        """Adds the lines and notes of another tree or game."""
        if other is not self:
            self._record.merge(_record_of(other))

    def text(self, format: str = "sgf") -> str:
        """The tree as "sgf" or "pgn". Other formats warn of what they cannot hold."""
        return _format([self], format)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.text(),)

    def __repr__(self) -> str:
        return f"Tree({self.text().strip()!r})"


def read_trees(
    path: str | os.PathLike[str],
    *,
    player: str | None = None,
    event: str | None = None,
    year: int | str | None = None,
    through: Position | str | None = None,
    encoding: str | None = None,
    errors: Errors = "raise",
) -> list[Tree]:
    """Like `read_games`, with each game's variations, comments, marks and tags."""
    trees = []
    for record in read_records(path, player, event, year, through, encoding, errors):
        trees.append(Tree())
        trees[-1]._record = record
    return trees


def write_games(
    path: str | os.PathLike[str], games: Iterable[Tree | Game], format: str | None = None
) -> None:
    """Writes games or trees as "sgf", "pgn", "ggf", "csv", "obf" or "transcript".

    By default the file's extension names the format. One warning counts what it cannot hold.
    """
    extension = Path(path).suffix.removeprefix(".")
    text = _format(games, format or ("transcript" if extension == "txt" else extension))
    Path(path).write_bytes(text.encode())


def _format(games: Iterable[Tree | Game], format: str) -> str:
    text, warning = _native.format_records([_record_of(game) for game in games], format)
    if warning:
        warnings.warn(warning, stacklevel=3)
    return text


def _record_of(game: Tree | Game | str) -> _native.Record:
    return (game if isinstance(game, Tree) else Tree(game))._record


def _names(line: Line) -> list[str]:
    return re.findall(r"pass|[^\s,]{1,2}", line.lower()) if isinstance(line, str) else list(line)
