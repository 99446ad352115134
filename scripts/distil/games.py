"""The labelled positions in a folder that `outflank train selfplay` may still be filling."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from kernels import DEVICE, HAS_GPU, empties, launch
from torch import Tensor

HEADER_BYTES = 16
# With fewer empties, positions are solved rather than evaluated, so few are kept.
FULLY_KEPT_FROM = 11
CAPACITY = 250_000_000 if HAS_GPU else 2_000_000
MOST_HELD_OUT = 1_000_000 if HAS_GPU else 500
PHASES = [(12, 18), (19, 27), (28, 44), (45, 60)]


def read(path: Path) -> tuple[Tensor, Tensor]:
    """The samples of one file, as games.cpp defines them, and their targets in discs."""
    body = torch.frombuffer(bytearray(path.read_bytes()[HEADER_BYTES:]), dtype=torch.uint8)
    samples, targets = torch.empty(len(body), 4, dtype=torch.int64), torch.empty(len(body))
    count = torch.zeros((), dtype=torch.int64)
    launch("decode_games", len(body), body, samples, targets, count)
    samples, targets = samples[:count], targets[:count]
    left = empties(samples[:, :2])
    draws = torch.rand(len(left), generator=torch.Generator().manual_seed(len(body)))
    kept = (left >= FULLY_KEPT_FROM) | (draws * 2 * FULLY_KEPT_FROM < left)
    return samples[kept], targets[kept]


class Games:
    def __init__(self, folder: Path, capacity: int = CAPACITY) -> None:
        self.folder = folder
        self.samples = torch.empty(capacity, 4, dtype=torch.int64, device=DEVICE)
        self.targets = torch.empty(capacity, device=DEVICE)
        self.count = 0
        self.files_read: set[Path] = set()
        self.reader = ThreadPoolExecutor(1)
        self.reading = self.reader.submit(self.read_new_files)
        self.catch_up()
        while self.count == 0:
            time.sleep(1)
            self.catch_up()

    def read_new_files(self) -> list[tuple[Tensor, Tensor]]:
        paths = sorted(set(self.folder.glob("*.games")) - self.files_read)
        self.files_read.update(paths)
        return [read(path) for path in paths]

    def catch_up(self) -> None:
        """Adds what was read since the last call. Reading goes on while the GPU works."""
        files, self.reading = self.reading.result(), self.reader.submit(self.read_new_files)
        for samples, targets in files:
            if (end := self.count + len(targets)) <= len(self.targets):
                self.samples[self.count : end], self.targets[self.count : end] = samples, targets
                self.count = end

    def draw_recent(self, count: int) -> tuple[Tensor, Tensor]:
        """Draws from the newer games, since otherwise the first ones would be learned by heart."""
        chosen = torch.randint(self.count // 3, self.count, (count,), device=DEVICE)
        return self.samples[chosen], self.targets[chosen]

    def labelled_boards(self) -> tuple[Tensor, Tensor]:
        return self.samples[: self.count, :2].contiguous(), self.targets[: self.count]


class HeldOut:
    """Games that judge a network, and that none learns from."""

    def __init__(self, folder: Path) -> None:
        boards, targets = Games(folder, 2_000_000).labelled_boards()
        self.boards, self.targets = boards[:MOST_HELD_OUT], targets[:MOST_HELD_OUT]

    @torch.no_grad()
    def errors(self, value_of: Callable[[Tensor], Tensor]) -> str:
        """The squared error (Huber's, from 8 discs) in each phase."""
        values = torch.cat([value_of(boards) for boards in self.boards.split(4096)])
        losses = 2 * torch.nn.functional.huber_loss(values, self.targets, "none", delta=8.0)
        left = empties(self.boards)
        means = (losses[(left >= low) & (left <= high)].mean() for low, high in PHASES)
        return ", ".join(f"{low}-{high}: {it:.2f}" for (low, high), it in zip(PHASES, means))
