"""Two agents that take turns."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._rules import MOVES
from ._episode import RENDER_MODES, Episode, board_space, check_settings

_SIDES = {"player_0": "X", "player_1": "O"}
_AGENTS = {side: agent for agent, side in _SIDES.items()}


class TwoAgentEnv(AECEnv):  # type: ignore[misc]
    """As in PettingZoo's own board games, an observation has "observation" and "action_mask"."""

    metadata = {"name": "othello_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(self, random_moves: int, render_mode: str | None) -> None:
        super().__init__()
        check_settings(random_moves, render_mode)
        self.random_moves, self.render_mode = random_moves, render_mode
        self.possible_agents = list(_SIDES)
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in _SIDES:
            mask = spaces.Box(0, 1, (len(MOVES),), np.int8)
            self.action_spaces[agent] = spaces.Discrete(len(MOVES))
            self.observation_spaces[agent] = spaces.Dict(
                observation=board_space(), action_mask=mask
            )
        self._rng = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episode = Episode(self._rng, self.random_moves)
        self.agents = list(_SIDES)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._publish()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game is over takes the action None")
        self._episode.act(action)
        self._publish()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        episode, side = self._episode, _SIDES[agent]
        return {"observation": episode.planes(side), "action_mask": episode.action_mask(side)}

    def render(self) -> str | None:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        pass

    def _publish(self) -> None:
        """Sets the attributes from which PettingZoo reads the state."""
        episode = self._episode
        self.agent_selection = _AGENTS[episode.game.position.side]
        self.rewards = {agent: episode.reward(side) for agent, side in _SIDES.items()}
        self.terminations = dict.fromkeys(_SIDES, episode.is_over())
        self.infos = {agent: {"position": episode.game.position} for agent in _SIDES}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
