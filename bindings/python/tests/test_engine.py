import functools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

import numpy as np
import pytest

import outflank
from outflank import MOVES, Engine, Position
from outflank._checks import thread_count


@functools.cache
def minimax(position):
    values = [-minimax(position.play(move)) for move in position.legal_moves()]
    return max(values, default=position.final_score())


@pytest.fixture(scope="module")
def endgames(positions):
    return [it for it in positions if it.empties <= 6]


def test_a_solve_is_exact_and_its_line_ends_the_game(engine, endgames):
    for position in endgames:
        report = engine.solve(position)
        assert report.exact and report.score == report.lower == report.upper == minimax(position)
        assert report.move == (report.pv[0] if report.pv else None)
        end = functools.reduce(Position.play, report.pv, position)
        assert end.final_score() == report.score * (-1) ** len(report.pv)
        bounds = engine.solve(position, wld=True)
        assert bounds.lower <= report.score <= bounds.upper
        assert np.sign(bounds.lower) == np.sign(bounds.upper)


@pytest.mark.parametrize("threads", [1, 3])
def test_batches_give_the_exact_values(endgames, threads):
    engine = Engine(threads, hash_mb=16)
    scores, values = engine.solve_many(endgames), engine.move_values(endgames, level=60)
    assert (scores.dtype, values.dtype) == (np.int8, np.float32)
    assert scores.tolist() == [minimax(it) for it in endgames]
    expected = np.full((len(endgames), 65), np.nan)
    for row, position in enumerate(endgames):
        for move in position.legal_moves():
            expected[row, MOVES.index(move)] = -minimax(position.play(move))
    np.testing.assert_array_equal(values, expected)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_of_searches_agrees_with_single_ones(engine, positions, endgames, threads):
    chosen = positions[:70] + endgames
    actions, scores = Engine(threads, hash_mb=16).search_many(chosen, level=4)
    assert (actions.dtype, scores.dtype) == (np.int64, np.float32)
    reports = [engine.search(it, level=4) for it in chosen]
    assert [MOVES[it] for it in actions] == [it.move or "pass" for it in reports]
    assert scores.tolist() == [it.score for it in reports]
    assert [len(it) for it in engine.search_many([])] == [0, 0]


def test_progress_is_reported_and_can_end_a_search(engine):
    seen = []
    last = engine.search("f5d6", level=8, progress=seen.append)
    assert seen[0].depth < seen[-1].depth <= last.depth
    with pytest.raises(ZeroDivisionError):
        engine.solve(Position(), progress=lambda report: 1 / (report.depth < 8))


def test_a_search_one_move_deep_agrees_with_the_batch(engine):
    report = engine.search("f5d6", depth=1, all_moves=True)
    assert (report.depth, report.exact, report.move) == (1, False, report.moves[0].move)
    values = engine.move_values([Position("f5d6")], depth=1)[0]
    legal = Position("f5d6").legal_moves()
    assert {it.move: it.score for it in report.moves} == {m: values[MOVES.index(m)] for m in legal}


def test_people_share_out_the_legal_actions(engine, boards):
    boards = np.concatenate([boards[:130], boards[outflank.legal_moves(boards) == 0]])
    shares, playing = engine.people(boards), ~outflank.is_over(boards)
    assert (shares.dtype, shares.shape) == (np.float32, (len(boards), 65))
    np.testing.assert_allclose(shares.sum(axis=1), 1, atol=1e-4)
    assert not shares[playing][~outflank.legal_mask(boards[playing])].any()
    values = np.nan_to_num(engine.move_values(boards, level=2))
    assert (engine.people(boards, skill=1) * values).sum() < (shares * values).sum()


def test_static_values(engine, boards):
    values, over = engine.evaluate(boards), outflank.is_over(boards)
    assert values.dtype == np.float32 and values[0] == engine.evaluate(Position())
    assert np.array_equal(values[over], outflank.final_scores(boards[over]))
    assert not np.array_equal(values, Engine(eval="classic").evaluate(boards))


def test_results_do_not_depend_on_earlier_calls_or_other_threads(engine):
    def search(_):
        report = engine.search("f5d6c3", level=8)
        return report.score, report.nodes

    first = search(0)
    engine.search("f5d6c3", level=10)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(search, range(6))) == {first}


def test_each_limit_ends_a_search(engine):
    assert engine.search("f5", nodes=5000).nodes < 100_000
    assert not engine.search("f5", movetime=0.01).exact
    assert engine.search("f5", depth=3, selectivity=100).confidence == 100


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Engine(0), ValueError, "threads must be from 1"),
        (lambda: Engine(eval="no-such.weights"), FileNotFoundError, "no-such.weights"),
        (lambda: Engine(eval=__file__), ValueError, "test_engine.py: "),
        (lambda: Engine().search("f5", level=-1), ValueError, "level"),
        (lambda: Engine().search("f5", depth=1.5), TypeError, "depth"),
        (lambda: Engine().search("f5", movetime=float("nan")), ValueError, "movetime"),
    ],
)
def test_bad_arguments_are_named(call, error, text):
    with pytest.raises(error, match=text):
        call()


ENDLESS_SEARCHES = [
    lambda engine: engine.solve(Position()),
    lambda engine: engine.solve_many(outflank.start_boards(10_000)),
    lambda engine: engine.search_many(outflank.start_boards(10_000), level=60),
    lambda engine: engine.move_values(outflank.start_boards(1), level=60),
    lambda engine: engine.review("f5d6c3", level=60, book=None),
]


@pytest.mark.parametrize("endless", ENDLESS_SEARCHES)
def test_another_thread_can_cancel_a_call(endless):
    engine = Engine(2, hash_mb=16)
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(endless, engine)
        while wait([call], timeout=0.05).not_done:
            engine.cancel()
    assert isinstance(call.exception(), CancelledError)
    assert engine.search("f5", depth=8).depth == 8


@pytest.mark.skipif(sys.platform == "win32", reason="one process cannot be sent Ctrl-C there")
@pytest.mark.parametrize(
    "waiting",
    [
        "with pool: list(pool.map(solve, range(1000)))",
        "with pool: wait([pool.submit(solve, it) for it in range(1000)])",
        "wait([pool.submit(solve, it) for it in range(1000)])",
        "try:\n with pool: pool.submit(solve, 0).result()\nexcept KeyboardInterrupt: exit(-2 % 256)",
        "with pool:\n try: pool.submit(solve, 0).result()\n except KeyboardInterrupt: exit(-2 % 256)",
    ],
)
def test_ctrl_c_ends_a_pool_of_threads(waiting):
    # Ctrl-C must come after the last `submit`: amid one, it can leave Python's executor holding its
    # own lock for ever, whatever the work is.
    program = f"""
import outflank, signal, sys, threading
from concurrent.futures import ThreadPoolExecutor, wait
signal.signal(signal.SIGINT, signal.default_int_handler)
engine, pool = outflank.Engine(1, hash_mb=16), ThreadPoolExecutor(2)
def announce(report):
    main = sys._current_frames()[threading.main_thread().ident]
    if report.seconds > 0.3 and main.f_code.co_name == "wait":
        print("busy", flush=True)
def solve(_):
    engine.solve("f5", progress=announce)
{waiting}
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        try:
            assert child.stdout.readline().startswith(b"busy")
            child.send_signal(signal.SIGINT)
            assert child.wait(300) % 256 == -signal.SIGINT % 256
        finally:
            child.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the affinity")
def test_the_default_threads_are_those_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    assert 1 <= thread_count(None) <= len(allowed)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert thread_count(None) == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.parametrize(
    "endless",
    [
        *ENDLESS_SEARCHES,
        lambda _: outflank.rate(outflank.Rung(1), games=10_000_000),
        lambda _: outflank.match(outflank.Rung(1), outflank.opponent(level=60)),
    ],
)
def test_ctrl_c_ends_endless_work(endless):
    engine = Engine(2, hash_mb=16)
    # The timer's thread can run only if the call releases the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        endless(engine)
    signal.signal(signal.SIGINT, previous)
    timer.join()
    assert engine.search("f5", depth=2).depth == 2


@pytest.mark.parametrize("method", ["spawn"] + ["fork"] * (sys.platform == "linux"))
def test_an_engine_works_in_other_processes(endgames, method):
    engine = Engine(2, hash_mb=16)
    expected = engine.solve_many(endgames)
    with multiprocessing.get_context(method).Pool(2) as pool:
        scores = pool.map_async(engine.solve_many, [endgames] * 2).get(300)
        report = pool.apply_async(engine.solve, [endgames[0]]).get(300)
    assert np.array_equal(scores, [expected] * 2) and report.score == expected[0]


def test_a_pickled_engine_keeps_its_evaluation():
    classic = Engine(1, eval="classic")
    position = Position("f5d6c3")
    assert pickle.loads(pickle.dumps(classic)).evaluate(position) == classic.evaluate(position)
