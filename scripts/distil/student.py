"""The student: the engine's own network, fitted to labelled boards."""

import time
from collections.abc import Callable

import torch
import torch.nn.functional as F
from kernels import DEVICE, HAS_GPU, empties, launch, transformed
from torch import Tensor
from weights import CHANNELS, HEADS, ONE, OUTPUT_DISCS, Network

SLOTS = 96
# A batch is made of runs of boards with equal empties, so that each run needs only one head.
RUNS, RUN = (256, 128) if HAS_GPU else (16, 32)
LEARNING_RATE, WARM_UP_STEPS = 2e-3, 1000
# Adam's epsilon for the table. It is this large so that a rare row takes small steps.
RARE_GRADIENT = 5.0
# The shares of the time between which the table is rounded to bytes, a few weights at a time. The
# others then make up for the rounding.
ROUNDING = 0.8, 0.98
# Larger weights compress less, and the engine's crate must pack to 10 MB. So the table is scaled
# back when its mean magnitude has grown by this factor, which also serves as weight decay.
MOST_GROWTH = 1.04


class Pool:
    """Labelled boards in the order of their empties, which supply a `share` of each batch."""

    def __init__(self, boards: Tensor, targets: Tensor, share: float) -> None:
        self.empties, order = empties(boards).sort()
        self.boards, self.targets, self.runs = boards[order], targets[order], round(share * RUNS)
        bounds = torch.arange(HEADS + 2, dtype=torch.uint8, device=DEVICE)
        self.starts = torch.searchsorted(self.empties, bounds)

    def draw(self) -> tuple[Tensor, Tensor]:
        # Evenly spaced runs give each head its share of every batch.
        spaced = torch.arange(self.runs, device=DEVICE) * len(self.boards)
        spaced += torch.randint(len(self.boards), (self.runs,), device=DEVICE)
        left = self.empties[spaced // self.runs].long()[:, None]
        first, end = self.starts[left], self.starts[left + 1]
        chosen = first + torch.randint(1 << 62, (self.runs, RUN), device=DEVICE) % (end - first)
        return self.boards[chosen.flatten()], self.targets[chosen.flatten()].float()


def first_layer(network: Network, boards: Tensor) -> tuple[Tensor, Tensor]:
    """The rows that each board selects, and their sum."""
    selected = torch.empty(len(boards), SLOTS, dtype=torch.int32, device=DEVICE)
    sums = torch.empty(len(boards), CHANNELS, device=DEVICE)
    launch("select_rows", len(boards) * 8, boards, network.layout, network.hashed, selected)
    launch("sum_rows", sums.numel(), selected, network.table, sums)
    return selected, sums


def heads(network: Network, boards: Tensor, sums: Tensor, run: int) -> Tensor:
    """The values in discs, where each `run` of boards has equal empties."""
    head = empties(boards[::run]).long().clamp(max=HEADS - 1)
    dense, bias, output = (
        it.index_select(0, head) for it in (network.dense, network.bias, network.output)
    )
    clipped = F.hardtanh(sums).view(-1, run, CHANNELS)
    low, high = clipped.chunk(2, 2)
    units = torch.baddbmm(bias[:, None], torch.cat([clipped, low * high], 2), dense.mT)
    # The first unit is linear.
    units = torch.where((units > 0) | (torch.arange(units.shape[2], device=DEVICE) == 0), units, 0)
    return OUTPUT_DISCS * (units * output[:, None]).sum(2).flatten()


@torch.no_grad()
def value_of(network: Network, boards: Tensor) -> Tensor:
    return heads(network, boards, first_layer(network, boards)[1], 1)


def recorded(step: Callable[[], None]) -> Callable[[], None]:
    """A step has many small kernels, and a CUDA graph saves the cost of launching each."""
    if not HAS_GPU:
        return step
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    replay: Callable[[], None] = graph.replay
    return replay


def fit(network: Network, pools: list[Pool], seconds: float) -> int:
    """Fits the network in place, and returns the number of samples that it saw."""
    torch.backends.cuda.matmul.allow_tf32 = True
    table, batch = network.table, RUN * sum(pool.runs for pool in pools)
    table.grad = torch.zeros_like(table)
    head = [it.requires_grad_() for it in (network.dense, network.bias, network.output)]
    greatest_size = MOST_GROWTH * table.abs().mean()
    rate = torch.zeros((), device=DEVICE)
    groups = [{"params": [table], "eps": RARE_GRADIENT}, {"params": head}]
    adam = torch.optim.Adam(groups, lr=rate, eps=1.0, fused=True, capturable=HAS_GPU)
    lowest, highest = torch.full_like(table, -127 / ONE), torch.full_like(table, 127 / ONE)
    rounded_at = torch.empty_like(table).uniform_(*ROUNDING)

    def step() -> None:
        boards, targets = map(torch.cat, zip(*(pool.draw() for pool in pools)))
        boards = transformed(boards)
        selected, sums = first_layer(network, boards)
        values = heads(network, boards, sums.requires_grad_(), RUN)
        loss = F.huber_loss(values, targets, reduction="sum", delta=5.0)
        by_sum, *by_head = torch.autograd.grad(loss, [sums, *head])
        for weights, gradient in zip(head, by_head):
            weights.grad = gradient
        launch("add_row_gradients", sums.numel(), selected, by_sum.contiguous(), table.grad.zero_())
        adam.step()
        table.clamp_(lowest, highest)

    def round_table(done: float) -> None:
        for limit in lowest, highest:
            limit.copy_(torch.where(rounded_at < done, (table * ONE).round() / ONE, limit))
        table.clamp_(lowest, highest)

    replay, steps, began = recorded(step), 0, time.time()
    while (done := (time.time() - began) / seconds) < 1:
        rate.fill_(LEARNING_RATE * min(steps / WARM_UP_STEPS, 1 - done))
        for _ in range(50):
            replay()
        steps += 50
        table *= (greatest_size / table.abs().mean()).clamp(max=1)
        round_table(done)
        if not table.isfinite().all():
            raise SystemExit("the student diverged")
    round_table(1)
    return steps * batch
