"""Compiles the kernels beside this file, and runs them on tensors wherever those lie."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

HAS_GPU = torch.cuda.is_available()
DEVICE = "cuda" if HAS_GPU else "cpu"
THREADS_PER_BLOCK = 128


def source(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text() for name in names)


@functools.cache
def cpu_kernels() -> ctypes.CDLL:
    code = source("board.h", "teacher.cu", "student.cu", "games.cpp")
    with tempfile.TemporaryDirectory() as folder:
        command = ["g++", "-O2", "-shared", "-fPIC", "-xc++", "-", "-o", f"{folder}/kernels.so"]
        subprocess.run(command, input=code, text=True, check=True)
        return ctypes.CDLL(command[-1])


@functools.cache
def gpu_kernel(name: str) -> Any:
    import cupy

    code = source("board.h", "teacher.cu", "student.cu")
    return cupy.RawKernel(code, name, options=("--std=c++17",))


def launch(name: str, count: int, *arguments: Tensor | int) -> None:
    """Runs a kernel on `count` items. Its first argument is a tensor."""
    assert all(isinstance(it, int) or it.is_contiguous() for it in arguments)
    words = [count, *(it if isinstance(it, int) else it.data_ptr() for it in arguments)]
    if not any(isinstance(it, Tensor) and it.is_cuda for it in arguments):
        getattr(cpu_kernels(), name)(*map(ctypes.c_int64, words))
        return
    import cupy

    blocks = -(-count // THREADS_PER_BLOCK)
    with cupy.cuda.ExternalStream(torch.cuda.current_stream().cuda_stream):
        gpu_kernel(name)((blocks,), (THREADS_PER_BLOCK,), tuple(map(np.int64, words)))


def transformed(samples: Tensor, symmetries: Tensor | None = None) -> Tensor:
    """Rows of bitboards, each under its own symmetry, which is random by default."""
    if symmetries is None:
        symmetries = torch.randint(8, (len(samples),), device=samples.device)
    samples = samples.clone(memory_format=torch.contiguous_format)
    launch("transform", samples.numel(), samples, symmetries, samples.shape[1])
    return samples


def empties(boards: Tensor) -> Tensor:
    """The number of empty squares on each board."""
    counts = torch.empty(len(boards), dtype=torch.uint8, device=boards.device)
    launch("count_empties", len(boards), boards.contiguous(), counts)
    return counts
