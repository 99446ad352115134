"""Counts how often the 95% interval of a 200-game rating holds the agent's long-run rating."""

import time

import numpy as np

import outflank

SEEDS = 40
LONG_RUN_GAMES = 8000
rng, engine = np.random.default_rng(1), outflank.Engine(threads=1)


def least_mobility(position: outflank.Position) -> str:
    return min(position.legal_moves(), key=lambda move: len(position.play(move).legal_moves()))


def random_play(position: outflank.Position) -> str:
    moves = position.legal_moves()
    return moves[rng.integers(len(moves))]


def strong_but_careless(position: outflank.Position) -> str:
    """Looks two moves ahead, but plays one move in five at random."""
    if rng.random() < 0.2:
        return random_play(position)
    return str(engine.search(position, depth=2).move)


for agent in (strong_but_careless, least_mobility, random_play):
    started = time.process_time()
    long_run, *trials = (
        outflank.rate(agent, games, seed=seed, threads=1, loss_level=None)
        for seed, games in enumerate([LONG_RUN_GAMES] + [200] * SEEDS)
    )
    held = sum(abs(trial.rating - long_run.rating) <= trial.error for trial in trials)
    print(
        f"{agent.__name__}: {long_run.rating:.0f} +/- {long_run.error:.0f}, held {held} times in"
        f" {SEEDS} by intervals of +/- {np.mean([trial.error for trial in trials]):.0f}"
        f" ({time.process_time() - started:.0f} s)"
    )
