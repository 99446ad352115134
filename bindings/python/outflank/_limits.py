"""When a search ends."""

from dataclasses import dataclass

from ._checks import MAX_UINT64, whole

_RANGES = {"level": (0, 64), "depth": (1, 1000), "nodes": (0, MAX_UINT64), "selectivity": (1, 100)}
_MAX_SECONDS = 1e9


@dataclass(frozen=True)
class Limits:
    level: int | None = None
    depth: int | None = None
    nodes: int | None = None
    movetime: float | None = None
    selectivity: int | None = None

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            if (value := getattr(self, name)) is not None:
                whole(name, value, least, most)
        if self.movetime is not None and not 0 <= self.movetime <= _MAX_SECONDS:
            raise ValueError(f"movetime must be 0 to {_MAX_SECONDS:g} seconds, not {self.movetime}")

    def is_unlimited(self) -> bool:
        return all(it is None for it in (self.level, self.depth, self.nodes, self.movetime))
