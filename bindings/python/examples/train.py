"""Labels positions, fits a linear model to them, and rates it."""

import numpy as np
from numpy.typing import NDArray

import outflank

Boards = NDArray[np.uint64]


def features(boards: Boards) -> NDArray[np.float32]:
    """Each side's discs and each side's legal moves, square by square, and a constant."""
    discs = outflank.to_planes(boards).reshape(-1, 128)
    moves = outflank.legal_mask(boards), outflank.legal_mask(boards[:, ::-1])
    return np.hstack([discs, *moves, np.ones((len(boards), 1))]).astype(np.float32)


def stage(boards: Boards) -> NDArray[np.intp]:
    """From 0 to 5, as the board fills."""
    return np.asarray(outflank.to_planes(boards).sum(axis=(1, 2, 3)) // 11, np.intp)


# Play 4,000 random games at once, and label every position by a search.
rng, boards, seen = np.random.default_rng(1), outflank.start_boards(4000), []
while len(boards := boards[~outflank.is_over(boards)]):
    seen.append(boards)
    boards = outflank.play(boards, outflank.random_actions(boards, rng))
boards = np.concatenate(seen)
labels = np.nanmax(outflank.Engine().move_values(boards, level=2), axis=1)

# Fit each stage of the game by ridge regression.
weights = np.zeros((6, 259))
for number in range(6):
    x, y = features(boards[stage(boards) == number]), labels[stage(boards) == number]
    weights[number] = np.linalg.solve(x.T @ x + 10 * np.eye(259), x.T @ y)


def agent(boards: Boards) -> NDArray[np.intp]:
    """Plays the moves that leave the opponent with the lowest value."""
    rows, actions = np.nonzero(outflank.legal_mask(boards))
    after = outflank.play(boards[rows], actions)
    values = np.full((len(boards), 65), np.inf)
    values[rows, actions] = (features(after) * weights[stage(after)]).sum(axis=1)
    return np.asarray(values.argmin(axis=1))


print(outflank.rate(agent, games=200, batch=True, seed=1))
