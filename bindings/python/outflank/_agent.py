"""Asking a user's agent for moves, and saying where it went wrong."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Boards, to_boards
from ._native import Position

Move: TypeAlias = str | SupportsIndex
Agent: TypeAlias = Callable[[Position], Move]
BatchAgent: TypeAlias = Callable[[Boards], ArrayLike]


class AgentError(ValueError):
    """An agent raised an exception, which is this one's cause, or gave no legal move."""

    position: Position
    """Where it failed. If it failed on a whole batch, this is the first position."""

    @classmethod
    def _at(cls, position: Position, what: str) -> "AgentError":
        error = cls(f"{what}\nin {position!r}\nwith legal moves {' '.join(position.legal_moves())}")
        error.position = position
        return error


def check_callable(agent: Agent | BatchAgent) -> None:
    if not callable(agent):
        raise TypeError(f"an agent must be callable, not {agent!r}")


def ask(agent: Callable[[Any], Any], positions: Sequence[Position], batch: bool) -> list[Move]:
    """The agent's move in each position, checked to be legal."""
    if not batch:
        return [_legal(it, _call(agent, it, it, "the agent")) for it in positions]
    who = f"the agent, given a batch of {len(positions)} boards that begins with the one below,"
    answer = _call(agent, to_boards(positions), positions[0], who)
    moves = answer if isinstance(answer, list | tuple) else np.asarray(answer).tolist()
    if not isinstance(moves, list | tuple) or len(moves) != len(positions):
        what = f"{who} must return one action for each, but returned {answer!r:.200}"
        raise AgentError._at(positions[0], what)
    return [_legal(position, move) for position, move in zip(positions, moves, strict=True)]


def _call(agent: Callable[[Any], Any], argument: object, position: Position, who: str) -> Any:
    try:
        return agent(argument)
    except Exception as error:
        raise AgentError._at(position, f"{who} raised {type(error).__name__}: {error}") from error


def _legal(position: Position, move: Move) -> Move:
    try:
        position.play(move)
    except (TypeError, ValueError) as error:
        what = f"the agent played {move!r:.200}, which is illegal: {error}"
        raise AgentError._at(position, what) from None
    return move
