import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import outflank
from outflank.envs import OthelloEnv


@pytest.mark.parametrize("opponent", [None, {"level": 2}, {"skill": 3}])
def test_gymnasium_accepts_the_environment(opponent):
    opponent = opponent and outflank.opponent(**opponent)
    check_env(gymnasium.make("outflank/Othello-v0", opponent=opponent, random_moves=2).unwrapped)


# PettingZoo lets only its own games have masks in their observations without these remarks.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_pettingzoo_accepts_the_environment():
    from pettingzoo.test import api_test, seed_test

    api_test(outflank.envs.pettingzoo(), num_cycles=200)
    seed_test(lambda: outflank.envs.pettingzoo(random_moves=4))


@pytest.mark.parametrize(("color", "side"), [("black", "X"), ("white", "O")])
def test_the_agent_sees_its_own_discs_first_and_is_rewarded_for_winning(color, side):
    env, rewards = OthelloEnv(color=color), set()
    for seed in range(20):
        (planes, info), is_over = env.reset(seed=seed), False
        while not is_over:
            assert np.array_equal(info["action_mask"], outflank.legal_mask([info["position"]])[0])
            assert info["position"].side == side and not env.action_masks()[outflank.PASS]
            planes, reward, is_over, _, info = env.step(info["action_mask"].argmax())
            assert planes[0].sum() == info["position"].count(side)
            assert reward == (np.sign(planes[0].sum() - planes[1].sum()) if is_over else 0)
        rewards.add(reward)
    assert rewards >= {-1, 1}


def test_two_agents_get_opposite_rewards():
    env, rewards = outflank.envs.pettingzoo(random_moves=4), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, info = env.last()
        env.step(None if is_over else seen["action_mask"].argmax())
    lead = np.sign(info["position"].count("X") - info["position"].count("O"))
    assert info["position"].is_over() and rewards == {"player_0": lead, "player_1": -lead}


def test_an_illegal_action_loses():
    env = OthelloEnv(color="black", render_mode="ansi")
    env.reset()
    assert "4 - - - O X - - -" in env.render()
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(37)
    pair = outflank.envs.pettingzoo()
    pair.reset()
    pair.step(0)
    assert pair.rewards == {"player_0": -1, "player_1": 1} and all(pair.terminations.values())


def test_the_extras_are_optional():
    program = (
        "import sys; sys.modules['gymnasium'] = None; import outflank; outflank.envs.OthelloEnv"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "`pip install gymnasium`" in result.stderr.splitlines()[-1]
