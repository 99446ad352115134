import random

import pytest

import outflank


@pytest.fixture(scope="session")
def positions():
    """Every position of some random games, with passes and finished games among them."""
    rng, found = random.Random(1), []
    for _ in range(40):
        found.append(outflank.Position())
        while moves := found[-1].legal_moves():
            found.append(found[-1].play(rng.choice(moves)))
    assert any(it.legal_moves() == ["pass"] for it in found)
    return found


@pytest.fixture(scope="session")
def boards(positions):
    boards = outflank.to_boards(positions)
    boards.flags.writeable = False
    return boards


@pytest.fixture(scope="session")
def engine():
    return outflank.Engine(threads=1, hash_mb=16)
