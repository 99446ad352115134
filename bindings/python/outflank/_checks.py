"""Checks of single arguments."""

import operator
import secrets
from typing import SupportsIndex

from . import _native

MAX_GAMES = 10_000_000
MAX_THREADS = 1024
MAX_UINT64 = 2**64 - 1


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """A whole number within its range, or an error that names the argument."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def thread_count(threads: int | None) -> int:
    """The number of threads to use. None stands for all cores that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MAX_THREADS)
    return min(_native.available_threads(), MAX_THREADS)


def skill_number(skill: int) -> int:
    return whole("skill", skill, 1, 10)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else whole("seed", seed, 0, MAX_UINT64)
