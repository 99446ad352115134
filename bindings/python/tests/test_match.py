import math
import pickle
import shlex
import signal
import sys
import threading
from pathlib import Path

import pytest

import outflank
from outflank import AgentError, Position, Rung, match, opponent

PYTHON = shlex.quote(Path(sys.executable).as_posix())


def first_move(position):
    return position.legal_moves()[0]


def test_a_level_plays_the_move_of_the_search(engine, positions):
    level = pickle.loads(pickle.dumps(opponent(level=3)))
    for position in positions[:58]:
        assert level(position) == engine.search(position, level=3).move
    with pytest.raises(ValueError, match="the game is over"):
        level(next(it for it in positions if it.is_over()))


def test_a_skill_varies_and_its_seed_repeats_it():
    def moves(seed):
        skill = opponent(skill=2, seed=seed)
        return [skill("f5d6c3d3c4") for _ in range(30)]

    assert moves(1) == moves(1) != moves(2) and len(set(moves(1))) > 1


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({}, TypeError, "exactly one"),
        ({"level": 2, "skill": 2}, TypeError, "exactly one"),
        ({"skill": 11}, ValueError, "skill must be from 1 to 10"),
        ({"command": "no-such-engine"}, RuntimeError, "cannot start engine `no-such-engine`"),
    ],
)
def test_a_bad_opponent_is_refused_at_once(arguments, error, text):
    with pytest.raises(error, match=text):
        opponent(**arguments)


def test_the_results_are_those_of_the_records():
    result = match(Rung(4), opponent(skill=3), 41, seed=1)
    assert result.games == len(result.records) == 41 and result.duplicates == 0
    for color, side, sign in [("black", "X", 1), ("white", "O", -1)]:
        games = [it for it in result.records if getattr(it, color) == "rung 4"]
        tally = result.by_color[color]
        assert len(games) == tally.wins + tally.draws + tally.losses == (21 if side == "X" else 20)
        assert tally.wins == sum(it.winner == side for it in games)
        assert tally.discs == pytest.approx(sign * sum(it.score for it in games) / len(games))
    assert result.wins == sum(it.wins for it in result.by_color.values())
    assert result.elo == pytest.approx(400 * math.log10(result.score / (1 - result.score)))
    assert pickle.loads(pickle.dumps(result)) == result


def test_two_rungs_are_as_far_apart_as_their_ratings():
    result = match(Rung(4), Rung(3), 600, seed=1)
    assert abs(result.elo - (Rung(4).rating - Rung(3).rating)) < result.error < 40


def test_a_batch_agent_gets_all_games_at_once_on_any_number_of_threads():
    sizes = []

    def batch_agent(boards):
        sizes.append(len(boards))
        return outflank.legal_mask(boards).argmax(axis=1)

    single = match(first_move, opponent(skill=1), 20, seed=3, threads=1)
    assert match(batch_agent, opponent(skill=1), 20, batch=True, seed=3, threads=3) == single
    assert sizes[:5] == [20] * 5
    mirror = match(first_move, batch_agent, 20, opponent_batch=True, seed=3)
    assert mirror.wins == mirror.losses


def test_random_moves_begin_each_pair_of_games():
    records = match(first_move, Rung(0), 20, random_moves=5, seed=1).records
    assert {it.imposed_moves for it in records} == {5}
    beginnings = [it.moves[:10] for it in records]
    assert beginnings[::2] == beginnings[1::2] and len(set(beginnings)) == 10


def test_a_sweep_gives_a_bound_that_duplicates_do_not_raise():
    varied = match(opponent(level=3), first_move, 20, seed=1)
    assert (varied.wins, varied.elo, varied.error) == (20, math.inf, math.inf)
    assert f"Elo at least +{varied.elo_at_least:.0f}" in str(varied)
    repeated = match(opponent(level=3), first_move, 20, random_moves=0)
    assert repeated.duplicates == 18 and repeated.elo_at_least < varied.elo_at_least - 300


def test_an_illegal_move_is_an_error_on_either_side():
    for agents in [(lambda it: "d4", first_move), (first_move, lambda it: "d4")]:
        with pytest.raises(AgentError, match="d4"):
            match(*agents, 2)


@pytest.mark.parametrize("command", ["{} gtp -l 2 -t 1 --no-book", "edax:{} edax -l 2"])
def test_another_program_plays(command):
    other = opponent(command=command.format(f"{PYTHON} -m outflank"))
    assert other("f5d6") in Position("f5d6").legal_moves()
    assert match(Rung(0), other, 2, seed=1).losses == 2


def serving(agent):
    return opponent(command=f'{PYTHON} -c "import outflank, time; outflank.serve({agent})"')


def test_a_program_that_fails_is_named():
    with pytest.raises(RuntimeError, match="outflank.serve"):
        match(first_move, serving("lambda it: 1 / 0"), 2)


def test_ctrl_c_ends_the_wait_for_a_program():
    sleeper = serving("lambda it: time.sleep(3600)")
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        sleeper(Position())
    signal.signal(signal.SIGINT, previous)
    timer.join()
