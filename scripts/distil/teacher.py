"""The teacher: a residual network over the squares, far too slow for a search."""

import math
import time

import torch
import torch.nn.functional as F
from games import Games, HeldOut
from kernels import DEVICE, HAS_GPU, launch, transformed
from torch import Tensor

# The bytes that teacher.cu gives each square, the one that marks a legal move, and its `ON`.
INPUTS, LEGAL_INPUT, ON = 40, 1, 4
CHANNELS, BLOCKS = 128, 8
SUMMARY_CHANNELS, HIDDEN_UNITS = 32, 256
BATCH = 4096 if HAS_GPU else 64
LEARNING_RATE, WARM_UP_STEPS = 1.5e-3, 200
PRECISION = torch.bfloat16 if HAS_GPU else torch.float32

Teacher = dict[str, Tensor]


def new_teacher() -> Teacher:
    def noise(scale: float, *shape: int) -> Tensor:
        return scale * torch.randn(shape, device=DEVICE)

    teacher = {
        "stem": noise(0.06, CHANNELS, INPUTS, 3, 3),
        "squares": noise(0.3, 8, 8, CHANNELS),
        "summary": noise(0.05, SUMMARY_CHANNELS + 8, CHANNELS),
        "summary bias": noise(0, SUMMARY_CHANNELS + 8),
        "hidden": noise(0.013, HIDDEN_UNITS, 64 * SUMMARY_CHANNELS),
        "hidden bias": noise(0, HIDDEN_UNITS),
        "value": noise(0.036, HIDDEN_UNITS),
    }
    unit_gain = 1 / math.sqrt(9 * CHANNELS)
    for block in range(BLOCKS):
        teacher[f"convolution {block}a"] = noise(1.4 * unit_gain, CHANNELS, CHANNELS, 3, 3)
        teacher[f"convolution {block}b"] = noise(0.4 * unit_gain, CHANNELS, CHANNELS, 3, 3)
        teacher[f"bias {block}"] = noise(0, 8, 8, CHANNELS)
        if block % 2 == 0:
            teacher[f"mixer {block}"] = noise(0.02, 64, 64)
    return teacher


def describe(boards: Tensor) -> Tensor:
    inputs = torch.empty(len(boards), 64, INPUTS, dtype=torch.uint8, device=DEVICE)
    launch("describe_squares", len(boards) * 64, boards.contiguous(), inputs)
    return inputs


def normalised(x: Tensor) -> Tensor:
    return x * (x.float().square().mean(-1, keepdim=True) + 1e-3).rsqrt().to(PRECISION)


def convolved(x: Tensor, kernel: Tensor) -> Tensor:
    """Channels come last, in the argument and in the result."""
    kernel = kernel.contiguous(memory_format=torch.channels_last)
    return F.conv2d(x.permute(0, 3, 1, 2), kernel, padding=1).permute(0, 2, 3, 1)


def predict(teacher: Teacher, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The value in discs, and by square the logits of being the best move and of ending up ours."""
    weights = {name: weight.to(PRECISION) for name, weight in teacher.items()}
    x = convolved(inputs.view(-1, 8, 8, INPUTS).to(PRECISION) / ON, weights["stem"])
    x = x + weights["squares"]
    for block in range(BLOCKS):
        inner = convolved(normalised(x), weights[f"convolution {block}a"])
        x = x + convolved(
            F.silu(inner + weights[f"bias {block}"]), weights[f"convolution {block}b"]
        )
        if block % 2 == 0:
            # A move acts across the whole board, which a convolution takes many layers to cross.
            by_square = normalised(x).relu().reshape(-1, 64, CHANNELS)
            x = x + (weights[f"mixer {block}"] @ by_square).view(x.shape)
    squares = F.linear(normalised(x), weights["summary"], weights["summary bias"]).flatten(1, 2)
    summary = squares[..., :SUMMARY_CHANNELS].relu().flatten(1)
    hidden = F.silu(F.linear(summary, weights["hidden"]).float() + teacher["hidden bias"])
    policy, owner, worth = squares[..., -3:].float().unbind(2)
    value = 8 * (hidden * teacher["value"]).sum(1) + worth.sum(1) / 4
    return value, policy.masked_fill(inputs[..., LEGAL_INPUT] == 0, -1e4), owner


def loss(teacher: Teacher, inputs: Tensor, samples: Tensor, targets: Tensor) -> Tensor:
    """Beside the value, the best move and the final discs teach the teacher what to look at."""
    value, policy, owner = predict(teacher, inputs)
    bits = (samples[:, 2:, None] >> torch.arange(64, device=DEVICE)) & 1
    final_discs, best_move = bits.float().unbind(1)
    return (
        F.huber_loss(value, targets, delta=5.0) / 2
        - 2 * (policy.log_softmax(1) * best_move).sum(1).mean()
        + 8 * F.binary_cross_entropy_with_logits(owner, final_discs)
    )


class Muon:
    """Keller Jordan's optimizer: momentum, with each step made nearly orthogonal."""

    def __init__(self, kernels: list[Tensor]) -> None:
        self.kernels = kernels
        self.momentum = torch.zeros_like(torch.stack(kernels))

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradient = torch.stack([kernel.grad for kernel in self.kernels])
        self.momentum.lerp_(gradient, 0.05)
        step = F.normalize(gradient.lerp(self.momentum, 0.95).flatten(1)).to(PRECISION)
        step = step.view(len(self.kernels), CHANNELS, -1)
        for _ in range(5):
            gram = step @ step.mT
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        # This makes the step about as long as Adam's.
        step = step.float().view(gradient.shape) * (0.2 * math.sqrt(9 * CHANNELS))
        torch._foreach_mul_(self.kernels, 1 - 0.05 * rate)
        torch._foreach_add_(self.kernels, list(step), alpha=-rate)


def fit(games: Games, held_out: HeldOut, seconds: float) -> Teacher:
    torch.backends.cudnn.benchmark = True
    began = time.time()
    teacher = {name: weight.requires_grad_() for name, weight in new_teacher().items()}
    muon = Muon([weight for name, weight in teacher.items() if "convolution" in name])
    others = [weight for name, weight in teacher.items() if "convolution" not in name]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    compiled_loss = torch.compile(loss, disable=not HAS_GPU)

    def report() -> None:
        errors = held_out.errors(lambda boards: predict(teacher, describe(boards))[0])
        progress = f"{time.time() - began:.0f} s, {steps * BATCH:,} samples of {games.count:,}"
        print(f"teacher after {progress}; {errors}", flush=True)

    steps = 0
    while (left := 1 - (time.time() - began) / seconds) > 0:
        steps += 1
        rate = LEARNING_RATE * min(steps / WARM_UP_STEPS, 1, left / 0.7)
        samples, targets = games.draw_recent(BATCH)
        samples = transformed(samples)
        compiled_loss(teacher, describe(samples[:, :2]), samples, targets).backward()
        torch.nn.utils.clip_grad_norm_(teacher.values(), 20.0)
        muon.step(rate)
        adam.param_groups[0]["lr"] = 0.6 * rate
        adam.step()
        for weight in teacher.values():
            weight.grad = None
        if steps % 100 == 0:
            games.catch_up()
        if steps % 6000 == 0:
            report()
    report()
    return {name: weight.detach() for name, weight in teacher.items()}
