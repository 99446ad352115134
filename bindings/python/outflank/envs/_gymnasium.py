"""One agent against a fixed opponent."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._agent import Agent, check_callable
from .._opponent import move_in
from .._playout import other
from .._rules import MOVES
from ._episode import RENDER_MODES, Episode, board_space, check_settings

_SIDES = {"black": "X", "white": "O"}


class OthelloEnv(gymnasium.Env[NDArray[np.int8], SupportsIndex]):
    """A Gymnasium environment in which each step is the agent's move and the opponent's answer.

    `opponent` is an `outflank.opponent(...)`, a `Rung` or any agent; None plays at random. `color`
    is the agent's, "black" or "white"; None draws it for each game. Each game begins with
    `random_moves` random moves. The info holds the "action_mask" and the "position".
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        opponent: Agent | None = None,
        *,
        color: str | None = None,
        random_moves: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if opponent is not None:
            check_callable(opponent)
        if color is not None and color not in _SIDES:
            raise ValueError(f"color must be 'black', 'white' or None, not {color!r}")
        check_settings(random_moves, render_mode)
        self.opponent, self.color, self.random_moves = opponent, color, random_moves
        self.render_mode = render_mode
        self.observation_space = board_space()
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        self._side = _SIDES[self.color] if self.color else "XO"[self.np_random.integers(2)]
        # After random moves, the opponent may win before the agent has had a turn.
        while True:
            self._episode = Episode(self.np_random, self.random_moves)
            self._answer()
            if not self._episode.is_over():
                return self._episode.planes(self._side), self._info()

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        episode, side = self._episode, self._side
        episode.act(action)
        self._answer()
        return episode.planes(side), episode.reward(side), episode.is_over(), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that maskable PPO looks for."""
        return self._episode.action_mask(self._side).astype(np.bool_)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _answer(self) -> None:
        """Lets the opponent move until it is the agent's turn."""
        game = self._episode.game
        while game.awaits(other(self._side)):
            if self.opponent is None:
                game.play(game.rng.choice(game.position.legal_moves()))
            else:
                game.play(move_in(game, self.opponent))
        if self.render_mode == "human":
            self.render()

    def _info(self) -> dict[str, Any]:
        episode = self._episode
        return {"action_mask": episode.action_mask(self._side), "position": episode.game.position}


gymnasium.register("outflank/Othello-v0", entry_point="outflank.envs:OthelloEnv")
