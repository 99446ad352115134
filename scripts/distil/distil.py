"""The two stages of scripts/distil.sh, each of which learns from games while they are played."""

import argparse
import sys
from pathlib import Path

import student
import teacher
import torch
import walks
import weights
from games import Games, HeldOut
from kernels import DEVICE, HAS_GPU, cpu_kernels, empties

# The teacher and the old network err in different ways, so a blend of the two is the better label.
OLD_NETWORK_SHARE = 0.4
# The share of the student's samples that come from the games, with the search's labels.
GAMES_SHARE = 0.1


def check(options: argparse.Namespace) -> None:
    """Fails at once on what would otherwise fail after the long stages."""
    weights.read(options.eval)
    cpu_kernels()
    empties(torch.zeros(1, 2, dtype=torch.int64, device=DEVICE))
    print("using the GPU" if HAS_GPU else "PyTorch finds no GPU, so this is only a rehearsal")


def fit_teacher(options: argparse.Namespace) -> None:
    fitted = teacher.fit(Games(options.games), HeldOut(options.held_out), options.seconds)
    torch.save({name: weight.half().cpu() for name, weight in fitted.items()}, options.out)


def fit_student(options: argparse.Namespace) -> None:
    games, held_out = Games(options.games), HeldOut(options.held_out)
    network = weights.read(options.eval)
    print(f"student before; {held_out.errors(lambda it: student.value_of(network, it))}")
    fitted = {name: it.float().to(DEVICE) for name, it in torch.load(options.teacher).items()}
    boards, values = walks.label(fitted, games, options.exclude, options.label_seconds)
    old_values = torch.cat([student.value_of(network, it).half() for it in boards.split(1 << 15)])
    pools = [
        student.Pool(boards, values.lerp(old_values, OLD_NETWORK_SHARE), 1 - GAMES_SHARE),
        student.Pool(*games.labelled_boards(), GAMES_SHARE),
    ]
    samples = student.fit(network, pools, options.seconds)
    errors = held_out.errors(lambda it: student.value_of(network, it))
    print(f"student after {samples:,} samples of {len(boards):,} and {games.count:,}; {errors}")
    options.out.write_bytes(weights.to_bytes(network))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    stages = parser.add_subparsers(required=True)
    first, second = stages.add_parser("teacher"), stages.add_parser("student")
    first.set_defaults(run=fit_teacher)
    second.set_defaults(run=fit_student)
    checks = stages.add_parser("check")
    checks.set_defaults(run=check)
    checks.add_argument("--eval", type=Path, required=True)
    for stage in first, second:
        for name in "--games", "--held-out", "--out":
            stage.add_argument(name, type=Path, required=True)
        stage.add_argument("--seconds", type=float, required=True)
    second.add_argument("--teacher", type=Path, required=True)
    second.add_argument("--eval", type=Path, required=True)
    second.add_argument("--exclude", type=Path, action="append", default=[])
    second.add_argument("--label-seconds", type=float, required=True)
    options = parser.parse_args()
    # The other cores are playing the games.
    torch.set_num_threads(1)
    try:
        options.run(options)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
