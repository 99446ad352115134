"""How strong an agent is."""

import math
import secrets
from dataclasses import dataclass, field

import numpy as np

from . import _native
from ._agent import Agent, BatchAgent, ask, check_callable
from ._arrays import as_position
from ._checks import MAX_UINT64, thread_count, whole
from ._engine import Engine
from ._games import Game
from ._native import Position

_RATINGS = _native.rung_ratings()
_MAX_GAMES = 10_000_000


@dataclass(frozen=True)
class Rung:
    """One opponent of the ladder, from 0 (random play) to 15. Call it as an agent.

    Its move depends only on the position and on `seed`, and is the same in every release.
    """

    number: int
    seed: int = 0

    def __post_init__(self) -> None:
        whole("number", self.number, 0, len(_RATINGS) - 1)
        whole("seed", self.seed, 0, MAX_UINT64)

    @property
    def rating(self) -> float:
        """Its Elo rating, on a scale where random play is 0."""
        return _RATINGS[self.number]

    def __call__(self, position: Position | str) -> str:
        return _native.rung_move(self.number, as_position(position), self.seed)


@dataclass(frozen=True, kw_only=True)
class RungResult:
    """The agent's results against one rung."""

    rung: int
    rating: float
    games: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, kw_only=True)
class Rating:
    """What `rate` found. `print` gives a summary."""

    rating: float
    """In Elo points above random play."""
    error: float
    """Half the width of the 95% interval."""
    off_ladder: str | None
    """It is "below" or "above" if the whole interval lies past that end of the ladder."""
    ladder_version: int
    """Ratings can be compared if they have the same version."""
    games: int
    seed: int
    loss: dict[str, float]
    """The discs lost a move in the "opening", "midgame" and "endgame", unless left unmeasured."""
    rungs: list[RungResult] = field(repr=False)
    records: list[Game] = field(repr=False)

    def __str__(self) -> str:
        lines = [
            f"Rating {self.rating:.0f} +/- {self.error:.0f} on Outflank ladder"
            f" {self.ladder_version} ({self.games} games, seed {self.seed})"
        ]
        if self.off_ladder:
            end = (
                "random play" if self.off_ladder == "below" else f"the top rung ({_RATINGS[-1]:g})"
            )
            lines.append(f"Off the ladder, {self.off_ladder} {end}: the rating is extrapolated")
        if self.loss:
            losses = ", ".join(f"{phase} {loss:.2f}" for phase, loss in self.loss.items())
            lines.append(f"Discs lost a move: {losses}")
        return "\n".join(lines)


def rate(
    agent: Agent | BatchAgent,
    games: int = 200,
    *,
    batch: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    loss_level: int | None = 6,
) -> Rating:
    """Plays an agent against a ladder of fixed opponents, and gives its rating.

    `agent(position)` returns a move such as "f5", or an action. With `batch`, `agent(boards)`
    returns an action for each row. The agent is never asked to pass, and is called only from this
    thread. Several games run at once, so successive positions belong to different games. If the
    agent raises an exception or plays an illegal move, AgentError names the position.

    `seed` repeats the openings and the opponents' choices. `threads`, all cores by default, serve
    the opponents and the search at `loss_level` that judges the agent's moves; None skips that.
    """
    check_callable(agent)
    games, threads = whole("games", games, 1, _MAX_GAMES), thread_count(threads)
    seed = secrets.randbits(32) if seed is None else whole("seed", seed, 0, MAX_UINT64)
    level = None if loss_level is None else whole("loss_level", loss_level, 1, 64)

    trial = _native.Trial(games, seed, threads)
    while positions := trial.advance():
        trial.play(ask(agent, positions, batch))

    rating, error, off_ladder = trial.estimate()
    played = trial.games()
    points_by_rung: dict[int, list[float]] = {}
    for rung, points, _ in played:
        points_by_rung.setdefault(rung, []).append(points)
    return Rating(
        rating=rating,
        error=error,
        off_ladder=off_ladder,
        ladder_version=_native.LADDER_VERSION,
        games=games,
        seed=seed,
        loss={} if level is None else _loss_by_phase(trial, Engine(threads), level),
        rungs=[_tally(rung, points) for rung, points in sorted(points_by_rung.items())],
        records=[Game(**fields) for _, _, fields in played],
    )


def _tally(rung: int, points: list[float]) -> RungResult:
    wins, draws, losses = (points.count(it) for it in (1, 0.5, 0))
    return RungResult(
        rung=rung, rating=_RATINGS[rung], games=len(points), wins=wins, draws=draws, losses=losses
    )


def _loss_by_phase(trial: _native.Trial, engine: Engine, level: int) -> dict[str, float]:
    loss = {}
    for phase, boards, actions in trial.moves_by_phase():
        values = engine.move_values(boards, level=level)
        lost = np.nanmax(values, axis=1) - values[np.arange(len(actions)), actions]
        loss[phase] = float(lost.mean()) if actions else math.nan
    return loss
