"""A match between two agents."""

import json
import math
import random
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, fields, replace
from typing import Any

from . import _native
from ._agent import Agent, BatchAgent, ask, check_callable
from ._checks import MAX_GAMES, seed_or_random, thread_count, whole
from ._games import Game
from ._interrupt import check_main_thread
from ._opponent import is_parallel, move_in, name_of
from ._playout import Playout, other

_GAMES_AT_ONCE = 512


@dataclass(frozen=True, kw_only=True)
class Tally:
    """The agent's results in some games."""

    wins: int
    draws: int
    losses: int
    score: float
    """The share of the points, from 0 to 1."""
    discs: float
    """The mean lead in discs, with empty squares going to the winner."""

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"


@dataclass(frozen=True, kw_only=True)
class MatchResult(Tally):
    """What `match` found, as the agent sees it. `print` gives a summary."""

    games: int
    elo: float
    """The agent's lead over the opponent. It is infinite if one side won every game."""
    error: float
    """Half the width of the 95% interval, or infinite if the games give none."""
    elo_at_least: float | None
    """After nothing but wins: the lead at which those had a chance of 5%."""
    elo_at_most: float | None
    """The same after nothing but losses."""
    by_color: dict[str, Tally]
    """The results as "black" and as "white"."""
    duplicates: int
    """The games that repeat an earlier one. They count in the score, but not as evidence."""
    seed: int
    records: list[Game] = field(repr=False)

    def __str__(self) -> str:
        if self.elo_at_least is not None:
            elo = f"at least {self.elo_at_least:+.0f}"
        elif self.elo_at_most is not None:
            elo = f"at most {self.elo_at_most:+.0f}"
        elif math.isfinite(self.error):
            elo = f"{self.elo:+.0f} +/- {self.error:.0f}"
        else:
            elo = "unknown"
        repeats = f" ({self.duplicates} duplicates)" if self.duplicates else ""
        return (
            f"{self.score:.1%} of {self.games} games{repeats}: {self.by_color['black']} as Black,"
            f" {self.by_color['white']} as White, Elo {elo}"
        )


def match(
    agent: Agent | BatchAgent,
    opponent: Agent | BatchAgent,
    games: int = 200,
    *,
    batch: bool = False,
    opponent_batch: bool = False,
    random_moves: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> MatchResult:
    """Plays an agent against an `opponent(...)`, a `Rung` or another agent.

    The agent is one that `rate` takes, and `batch` is as there; `opponent_batch` says the same of
    the opponent. Each opening is played twice, once with each colour. The openings are Outflank's
    balanced ones, or else `random_moves` random moves from the start.

    `seed` repeats the openings and a skill's choices. `threads`, all cores by default, serve
    levels, skills and rungs. Any other agent is called only from this thread.
    """
    check_callable(agent)
    check_callable(opponent)
    games, seed = whole("games", games, 1, MAX_GAMES), seed_or_random(seed)
    if random_moves is not None:
        random_moves = whole("random_moves", random_moves, 0, 59)
    openings = _native.openings((games + 1) // 2, seed, random_moves)
    names = name_of(agent, "agent"), name_of(opponent, "opponent")
    rng, scoreboard, records = random.Random(seed), _native.Scoreboard(), []

    with ThreadPoolExecutor(thread_count(threads)) as pool:
        for first in range(0, games, _GAMES_AT_ONCE):
            numbers = range(first, min(first + _GAMES_AT_ONCE, games))
            imposed = [openings[number // 2 % len(openings)] for number in numbers]
            playouts = [Playout(rng.getrandbits(64), opening) for opening in imposed]
            seats = [(game, "XO"[index % 2]) for index, game in enumerate(playouts)]
            while not all(game.position.is_over() for game in playouts):
                check_main_thread()
                _move(
                    opponent,
                    opponent_batch,
                    [it for it, side in seats if it.awaits(other(side))],
                    pool,
                )
                _move(agent, batch, [it for it, side in seats if it.awaits(side)], pool)
            for number, opening, (game, side) in zip(numbers, imposed, seats, strict=True):
                record = Game(**scoreboard.add(number // 2, game.moves, side))
                black, white = names if side == "X" else names[::-1]
                records.append(
                    replace(record, black=black, white=white, imposed_moves=len(opening))
                )
    return _result(scoreboard, seed, records)


def _move(agent: Any, batch: bool, games: list[Playout], pool: Executor) -> None:
    """Makes the agent's move in each game."""
    if batch and games:
        moves = ask(agent, [game.position for game in games], batch=True)
    elif is_parallel(agent):
        futures = [pool.submit(move_in, game, agent) for game in games]
        # A wait without a timeout would miss a Ctrl-C that the system hands to another thread.
        while wait(futures, timeout=0.1).not_done:
            pass
        moves = [future.result() for future in futures]
    else:
        moves = [move_in(game, agent) for game in games]
    for game, move in zip(games, moves, strict=True):
        game.play(move)


def _result(scoreboard: _native.Scoreboard, seed: int, records: list[Game]) -> MatchResult:
    results = json.loads(scoreboard.results())
    elo, error = results["elo"], results["elo_error"]
    return MatchResult(
        **vars(_tally(results)),
        games=len(records),
        elo=math.copysign(math.inf, results["score"] - 0.5) if elo is None else elo,
        error=math.inf if error is None else error,
        elo_at_least=results["elo_at_least"],
        elo_at_most=results["elo_at_most"],
        by_color={color: _tally(it) for color, it in results["by_color"].items()},
        duplicates=scoreboard.duplicates(),
        seed=seed,
        records=records,
    )


def _tally(results: dict[str, Any]) -> Tally:
    figures: dict[str, Any] = {it.name: results[it.name] for it in fields(Tally)}
    # A match of one game has none as White, and so no means.
    figures.update({name: math.nan for name, value in figures.items() if value is None})
    return Tally(**figures)
