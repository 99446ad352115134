"""The evaluation's network in a weights file, whose format docs/training.md describes."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import torch
from kernels import DEVICE
from torch import Tensor

MAGIC, VERSIONS = b"OFLKWGTS", (3, 4)
CHANNELS, ACTIVATIONS, HEADS, GROUP = 64, 96, 60, 16
# The integer that stands for 1 in a row.
ONE = 64
# As in train/src/fit: a head's sum is multiplied by the first, and the second is the engine's
# output weight for a unit of scale 1.
OUTPUT_DISCS = 16
INTEGER_OUTPUT = OUTPUT_DISCS * 4096 * 32
LAYOUT_BYTES, HASHED_BYTES = 64 * 64 * 2 + 64 * 4, 3 * 32 * 4


@dataclass
class Network:
    layout: Tensor
    hashed: Tensor
    # By row and channel.
    table: Tensor
    # These three are by head and unit.
    dense: Tensor
    bias: Tensor
    output: Tensor
    # The file's version and its other models, which stay as they are.
    version: int
    rest: bytes


def bias_offset(dense: Tensor) -> Tensor:
    """The engine adds `ONE` to each activation, and its shift by 5 bits rounds down."""
    return 16 - ONE * dense.sum(2)


def read(path: Path) -> Network:
    data = bytearray(path.read_bytes())
    magic, version, _, rows, blocks, heads, groups = struct.unpack_from("<8s6I", data.ljust(32))
    unsuitable = f"{path}: expected weights with hashed patterns, 64 channels and 60 heads"
    if (magic, blocks, heads) != (MAGIC, 1, HEADS) or version not in VERSIONS:
        raise SystemExit(unsuitable)
    offset = 32

    def take(kind: torch.dtype, *shape: int) -> Tensor:
        nonlocal offset
        section = torch.frombuffer(data, dtype=kind, count=torch.Size(shape).numel(), offset=offset)
        offset += section.nbytes
        return section.view(shape).to(DEVICE, copy=True)

    layout, hashed = take(torch.uint8, LAYOUT_BYTES), take(torch.uint8, HASHED_BYTES)
    if not hashed.any():
        raise SystemExit(unsuitable)
    table = take(torch.int8, rows, CHANNELS) / ONE
    dense = take(torch.int8, HEADS, groups, ACTIVATIONS // 4, GROUP, 4).float()
    dense = dense.transpose(2, 3).reshape(HEADS, -1, ACTIVATIONS)
    bias, _, output = take(torch.int32, HEADS, groups, 3, GROUP).movedim(2, 0).flatten(2).float()
    bias, output = (bias - bias_offset(dense)) / ONE, output / INTEGER_OUTPUT
    # A unit's scale is free. This one makes its output weight a quarter of its input weights' norm.
    scale = (dense.norm(dim=2).clamp(min=1) / 4 / output.abs().clamp(min=1e-6)).sqrt()
    head = dense / scale[..., None], bias / scale, output * scale
    return Network(layout, hashed, table, *head, version, bytes(data[offset:]))


@torch.no_grad()
def to_bytes(network: Network) -> bytes:
    scale = 127 / network.dense.abs().amax(2).clamp(min=0.01)
    dense = (network.dense * scale[..., None]).round()
    bias = (network.bias * scale * ONE).round() + bias_offset(dense)
    floor = torch.zeros_like(bias)
    floor[:, 0] = -(2**31)
    units = torch.stack([bias, floor, (network.output * INTEGER_OUTPUT / scale).round()], 1)
    groups = bias.shape[1] // GROUP
    sections = [
        network.layout,
        network.hashed,
        (network.table * ONE).round().char(),
        dense.view(HEADS, groups, GROUP, ACTIVATIONS // 4, 4).transpose(2, 3).char(),
        units.view(HEADS, 3, groups, GROUP).transpose(1, 2).int(),
    ]
    shape = struct.pack("<4I", len(network.table), 1, HEADS, groups)
    body = b"".join([shape, *(it.cpu().numpy().tobytes() for it in sections), network.rest])
    return MAGIC + struct.pack("<2I", network.version, zlib.crc32(body)) + body
