"""The teacher labels the positions on short walks away from the games, like those of a search."""

import time
from pathlib import Path

import torch
from games import FULLY_KEPT_FROM, Games
from kernels import DEVICE, HAS_GPU, empties, launch, transformed
from teacher import LEGAL_INPUT, Teacher, describe, predict
from torch import Tensor

BATCH, WALKERS = (8192, 1 << 19) if HAS_GPU else (64, 256)
RANDOM_MOVE_CHANCE = 0.08
# The chances that a walk ends after a move, before the endgame and in it.
END_CHANCE, LATE_END_CHANCE = 0.15, 0.7


def keys(boards: Tensor) -> Tensor:
    return boards[:, 0] * 0x2545_F491_4F6C_DD1D + (boards[:, 1] ^ boards[:, 1] >> 29)


def keys_of_problems(paths: list[Path]) -> Tensor:
    """The keys of the positions in OBF files, in all orientations and with either side to move."""
    lines = [line for path in paths for line in path.read_text().splitlines() if len(line) > 65]
    discs = [[[square == side for square in line[:64]] for side in "XO"] for line in lines]
    boards = (torch.tensor(discs).long().view(-1, 2, 64) << torch.arange(64)).sum(2)
    boards = torch.cat([boards, boards.flip(1)]).repeat_interleave(8, 0)
    return keys(transformed(boards, torch.arange(len(boards)) % 8)).to(DEVICE)


def value_and_move(teacher: Teacher, inputs: Tensor) -> tuple[Tensor, Tensor]:
    value, policy, _ = predict(teacher, inputs)
    at_random = torch.rand_like(value)[:, None] < RANDOM_MOVE_CHANCE
    policy = policy.masked_fill(at_random & (inputs[..., LEGAL_INPUT] != 0), 0)
    gumbel_noise = -(-torch.rand_like(policy).clamp(1e-9, 1 - 1e-7).log()).log()
    return value.clamp(-64, 64), (policy + gumbel_noise).argmax(1)


@torch.no_grad()
def label(
    teacher: Teacher, games: Games, excluded: list[Path], seconds: float
) -> tuple[Tensor, Tensor]:
    """Boards and their values. None is a position of the `excluded` files."""
    torch.backends.cudnn.benchmark = True
    deadline, excluded_keys = time.time() + seconds, keys_of_problems(excluded)
    compiled = torch.compile(value_and_move, disable=not HAS_GPU)
    boards = torch.zeros(WALKERS, 2, dtype=torch.int64, device=DEVICE)
    ended = torch.ones(WALKERS, dtype=torch.bool, device=DEVICE)
    all_boards: list[Tensor] = []
    all_values: list[Tensor] = []
    while not all_boards or time.time() < deadline:
        games.catch_up()
        boards = transformed(
            torch.where(ended[:, None], games.draw_recent(WALKERS)[0][:, :2], boards)
        )
        answers = [compiled(teacher, describe(batch)) for batch in boards.split(BATCH)]
        values, moves = map(torch.cat, zip(*answers))
        allowed = ~torch.isin(keys(boards), excluded_keys)
        all_boards.append(boards[allowed])
        all_values.append(values[allowed].half())
        launch("play", WALKERS, boards, moves, ended)
        chance = torch.where(empties(boards) < FULLY_KEPT_FROM, LATE_END_CHANCE, END_CHANCE)
        ended |= torch.rand_like(chance) < chance
    return torch.cat(all_boards), torch.cat(all_values)
