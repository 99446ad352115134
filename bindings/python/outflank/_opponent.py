"""Opponents: Outflank at a level or a skill, or another program."""

import random
from typing import Any

from . import _native
from ._agent import Agent, Move, ask
from ._arrays import as_position
from ._checks import skill_number, whole
from ._native import Position
from ._playout import Playout
from ._rating import Rung


class Opponent:
    """What `opponent` returns. Call it as an agent."""

    def __init__(
        self, level: int | None, skill: int | None, command: str | None, seed: int | None
    ) -> None:
        given = {"level": level, "skill": skill, "command": command}
        given = {name: value for name, value in given.items() if value is not None}
        if len(given) != 1:
            raise TypeError("an opponent needs exactly one of level, skill and command")
        self._arguments = level, skill, command, seed
        self._rng = random.Random(seed)
        self.name = " ".join(f"{name} {value}" for name, value in given.items())
        """As in "level 4", or the command."""
        self._player: _native.Player | _native.ExternalEngine
        if command is not None:
            self.name, self._player = command, _native.ExternalEngine(command)
        elif level is not None:
            self._player = _native.Player(whole("level", level, 1, 60), None)
        elif skill is not None:
            self._player = _native.Player(None, skill_number(skill))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return f"<Opponent {self.name}>"

    def __call__(self, position: Position | str) -> str:
        position = as_position(position)
        if position.is_over():
            raise ValueError("the game is over")
        return self._choose(Playout(self._rng.getrandbits(64), start=position))

    def _choose(self, game: Playout) -> str:
        if isinstance(self._player, _native.ExternalEngine):
            return self._player.choose(game.start, game.moves)
        return self._player.choose(game.position, game.rng.getrandbits(64))


def opponent(
    *,
    level: int | None = None,
    skill: int | None = None,
    command: str | None = None,
    seed: int | None = None,
) -> Opponent:
    """An agent that is Outflank at a `level` or a `skill`, or the engine that `command` starts.

    A level plays the best move that it finds, without a book. A skill, from 1 to 10, errs as people
    do; `seed` repeats its choices, except in a match or an environment, whose own seed does.

    `command` is as for `outflank match`: GTP, unless it begins with "nboard:" or "edax:". The
    program runs for as long as the opponent exists. If it fails, RuntimeError says how.
    """
    return Opponent(level, skill, command, seed)


def move_in(game: Playout, agent: Agent) -> Move:
    """Any agent's legal move. An `Opponent` is given the game's moves and its random numbers."""
    if isinstance(agent, Opponent):
        return agent._choose(game)
    return ask(agent, [game.position], batch=False)[0]


def is_parallel(agent: object) -> bool:
    """Whether the agent is known to be safe, and faster, on several threads."""
    is_own = isinstance(agent, Opponent) and isinstance(agent._player, _native.Player)
    return is_own or isinstance(agent, Rung)


def name_of(agent: object, otherwise: str) -> str:
    if isinstance(agent, Rung):
        return f"rung {agent.number}"
    return agent.name if isinstance(agent, Opponent) else otherwise
