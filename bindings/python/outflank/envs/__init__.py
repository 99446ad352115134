"""Environments for reinforcement learning. Each needs an extra of the package.

`OthelloEnv` is for Gymnasium, against a fixed opponent. `pettingzoo()` is for two agents.

In both, the agent sees int8[2, 8, 8]: its own discs and the other side's. An action is a square's
bit number; 64, a pass, is never legal, since forced passes are played for it. The reward is 1 for a
win, -1 for a loss and otherwise 0. An illegal action loses the game.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._gymnasium import OthelloEnv
    from ._pettingzoo import TwoAgentEnv

__all__ = ["OthelloEnv", "pettingzoo"]


def pettingzoo(*, random_moves: int = 0, render_mode: str | None = None) -> "TwoAgentEnv":
    """A PettingZoo AEC environment in which "player_0" is Black and "player_1" is White.

    Each game begins with `random_moves` random moves. `render_mode` is "ansi", "human" or None.
    """
    env: TwoAgentEnv = _load("pettingzoo").TwoAgentEnv(random_moves, render_mode)
    return env


def _load(extra: str) -> ModuleType:
    try:
        return import_module(f"._{extra}", __name__)
    except ModuleNotFoundError as error:
        error.msg += f"; `pip install {extra}` gives this environment what it needs"
        raise


def __getattr__(name: str) -> Any:
    """Imports Gymnasium only when its environment is asked for."""
    if name != "OthelloEnv":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _load("gymnasium").OthelloEnv
