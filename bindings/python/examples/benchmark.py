"""Times the batch calls on one thread, in CPU time.

    benchmark.py [OUTFLANK]

Random playouts are compared with those of OpenSpiel and rust-reversi, which must be installed.
Given the binary, `solve_many` and `search_many` are compared with the command line. Rivals are
measured in turn, and each figure is the median of five.
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel
import rust_reversi

import outflank

ROUNDS = 5


def cpu_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def compare(unit: str, rivals: dict[str, tuple[int, Callable[[], object]]]) -> None:
    """Prints the speed of each rival, given how many items its function handles."""
    speeds: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(ROUNDS):
        for name, (count, work) in rivals.items():
            started = cpu_seconds()
            work()
            speeds[name].append(count / (cpu_seconds() - started))
    for name, measured in speeds.items():
        print(f"{name:40}{statistics.median(measured):14,.0f} {unit} a second")


def batch_playouts(games: int) -> list[np.typing.NDArray[np.uint64]]:
    rng, boards, seen = np.random.default_rng(1), outflank.start_boards(games), []
    while len(boards := boards.compress(~outflank.is_over(boards), axis=0)):
        seen.append(boards)
        boards = outflank.play(boards, outflank.random_actions(boards, rng))
    return seen


def position_playouts(games: int) -> None:
    for _ in range(games):
        position = outflank.Position()
        while moves := position.legal_moves():
            position = position.play(random.choice(moves))


def openspiel_playouts(games: int) -> None:
    game = pyspiel.load_game("othello")
    for _ in range(games):
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(random.choice(actions))


def rust_reversi_playouts(games: int) -> None:
    for _ in range(games):
        board = rust_reversi.Board()
        while not board.is_game_over():
            if board.is_pass():
                board.do_pass()
            else:
                board.do_move(board.get_random_move())


def compare_with_command(
    name: str,
    call: Callable[[np.typing.NDArray[np.uint64]], object],
    command: list[str],
    boards: np.typing.NDArray[np.uint64],
) -> None:
    text = "\n".join(str(outflank.Position.from_board(it)) for it in boards).encode()
    line = [*command, "-", "--threads", "1", "--json"]
    rivals: dict[str, Callable[[], object]] = {
        name: lambda: call(boards),
        f"outflank {command[1]}": lambda: subprocess.run(
            line, input=text, capture_output=True, check=True
        ),
    }
    compare("boards", {name: (len(boards), call) for name, call in rivals.items()})


def main() -> None:
    engine, by_move = outflank.Engine(threads=1), batch_playouts(16_384)
    boards = np.random.default_rng(1).permutation(np.concatenate(by_move))
    actions = outflank.random_actions(boards, 1)
    calls: dict[str, Callable[[], object]] = {
        "legal_moves": lambda: outflank.legal_moves(boards),
        "play": lambda: outflank.play(boards, actions),
        "legal_mask": lambda: outflank.legal_mask(boards),
        "to_planes": lambda: outflank.to_planes(boards),
        "evaluate": lambda: engine.evaluate(boards),
    }
    compare("boards", {name: (len(boards), call) for name, call in calls.items()})
    compare(
        "games",
        {
            "Outflank, 4,096 games at once": (4096, lambda: batch_playouts(4096)),
            "Outflank, one Position at a time": (2000, lambda: position_playouts(2000)),
            "rust-reversi": (2000, lambda: rust_reversi_playouts(2000)),
            "OpenSpiel": (1000, lambda: openspiel_playouts(1000)),
        },
    )
    if len(sys.argv) > 1:
        compare_with_command(
            "solve_many", engine.solve_many, [sys.argv[1], "solve"], by_move[44][:1000]
        )
        compare_with_command(
            "search_many",
            lambda boards: engine.search_many(boards, level=10),
            [sys.argv[1], "search", "--level", "10"],
            by_move[24][:1000],
        )


if __name__ == "__main__":
    main()
