"""The rules, against an independent implementation of them."""

import numpy as np
import pytest

import outflank

pyspiel = pytest.importorskip("pyspiel")


def test_10000_random_games_agree_move_for_move():
    game, rng = pyspiel.load_game("othello"), np.random.default_rng(1)
    states = [game.new_initial_state() for _ in range(10_000)]
    boards, mover = outflank.start_boards(len(states)), 0
    while states:
        theirs = np.zeros((len(states), 65), bool)
        for row, state in enumerate(states):
            theirs[row, state.legal_actions()] = True
        assert np.array_equal(outflank.legal_mask(boards), theirs)

        over = outflank.is_over(boards)
        assert over.tolist() == [state.is_terminal() for state in states]
        ended = [state for state in states if state.is_terminal()]
        results = np.sign(outflank.final_scores(boards[over]))
        assert results.tolist() == [state.returns()[mover] for state in ended]
        # OpenSpiel's planes are the empty squares, the observer's discs and the other player's.
        seen = np.reshape([state.observation_tensor(mover) for state in ended], (-1, 3, 8, 8))
        assert np.array_equal(outflank.from_planes(seen[:, 1:]), boards[over])

        states, boards = [state for state in states if not state.is_terminal()], boards[~over]
        actions = outflank.random_actions(boards, rng)
        for state, action in zip(states, actions.tolist(), strict=True):
            state.apply_action(action)
        boards, mover = outflank.play(boards, actions), 1 - mover
