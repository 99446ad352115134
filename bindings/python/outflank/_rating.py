"""How strong an agent is."""

import math
from dataclasses import dataclass, field

import numpy as np

from . import _native
from ._agent import Agent, BatchAgent, ask, check_callable
from ._arrays import as_position
from ._checks import MAX_GAMES, MAX_UINT64, seed_or_random, thread_count, whole
from ._engine import Engine
from ._games import Game
from ._interrupt import check_main_thread
from ._native import Position

_LADDERS = dict(enumerate(_native.rung_ratings(), 1))
_RATINGS = _LADDERS[len(_LADDERS)]


@dataclass(frozen=True)
class Rung:
    """One opponent of the ladder, from 0 (random play) to 19. Call it as an agent.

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
            top = _LADDERS[self.ladder_version][-1]
            end = "random play" if self.off_ladder == "below" else f"the top rung ({top:g})"
            lines.append(f"Off the ladder, {self.off_ladder} {end}: the rating is extrapolated")
        if self.off_ladder == "above" and self.ladder_version < len(_LADDERS):
            lines.append(f"ladder={len(_LADDERS)} has stronger rungs")
        if self.loss:
            losses = ", ".join(f"{phase} {loss:.2f}" for phase, loss in self.loss.items())
            lines.append(f"Discs lost a move: {losses}")
        return "\n".join(lines)


def rate(
    agent: Agent | BatchAgent,
    games: int = 200,
    *,
    ladder: int = 1,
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

    `ladder` 1 ends near Outflank's level 6. Ladder 2 adds slower rungs, up to about level 12.

    `seed` repeats the openings and the opponents' choices. `threads`, all cores by default, serve
    the opponents and the search at `loss_level` that judges the agent's moves; None skips that.
    """
    check_callable(agent)
    games, threads = whole("games", games, 1, MAX_GAMES), thread_count(threads)
    seed = seed_or_random(seed)
    ladder = whole("ladder", ladder, 1, len(_LADDERS))
    level = None if loss_level is None else whole("loss_level", loss_level, 1, 64)

    trial = _native.Trial(ladder, games, seed, threads)
    while positions := trial.advance():
        check_main_thread()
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
        ladder_version=ladder,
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
