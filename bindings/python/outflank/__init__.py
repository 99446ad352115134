"""Othello for research: fast rules over arrays, exact labels, and a rating for your agent.

>>> import outflank
>>> position = outflank.Position("f5d6")
>>> position.legal_moves()
['c3', 'c4', 'c5', 'c6', 'c7']
>>> outflank.Engine(threads=1).search(position.play("c3"), level=12).exact
False

`boards` is always uint64[N, 2]: the mover's and the opponent's discs, with bit 0 for a1, bit 7 for
h1 and bit 63 for h8. An action is a square's bit number, or 64 for a pass. Scores are in discs for
the mover, with empty squares going to the winner.
"""

from . import envs
from ._agent import AgentError
from ._arrays import to_boards
from ._book import Book, BookMove
from ._engine import Engine, Line, Report
from ._games import Game, parse_games, read_games
from ._gtp import serve
from ._match import MatchResult, Tally, match
from ._native import VERSION as __version__
from ._native import IllegalMoveError, Position
from ._opponent import Opponent, opponent
from ._rating import Rating, Rung, RungResult, rate
from ._repertoire import Departure, Hole, Repertoire, Survey, Unsound
from ._rules import (
    MOVES,
    PASS,
    canonical,
    final_scores,
    from_planes,
    is_over,
    legal_mask,
    legal_moves,
    play,
    random_actions,
    start_boards,
    to_planes,
    transform,
    transform_actions,
)
from ._study import Continuation, Exploration, Review, Verdict, explore
from ._tree import Tree, read_trees, write_games

__all__ = [
    "MOVES",
    "PASS",
    "AgentError",
    "Book",
    "BookMove",
    "Continuation",
    "Departure",
    "Engine",
    "Exploration",
    "Game",
    "Hole",
    "IllegalMoveError",
    "Line",
    "MatchResult",
    "Opponent",
    "Position",
    "Rating",
    "Repertoire",
    "Report",
    "Review",
    "Rung",
    "RungResult",
    "Survey",
    "Tally",
    "Tree",
    "Unsound",
    "Verdict",
    "__version__",
    "canonical",
    "envs",
    "explore",
    "final_scores",
    "from_planes",
    "is_over",
    "legal_mask",
    "legal_moves",
    "match",
    "opponent",
    "parse_games",
    "play",
    "random_actions",
    "rate",
    "read_games",
    "read_trees",
    "serve",
    "start_boards",
    "to_boards",
    "to_planes",
    "transform",
    "transform_actions",
    "write_games",
]

# Pickles and tracebacks then name the package, so its private modules are free to change.
for _name in __all__:
    if isinstance(globals()[_name], type) and globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__
