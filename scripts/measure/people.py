#!/usr/bin/env python3
"""Compares the model of people, and the skills, with the moves of real games.

`predictions` gives the loss and the calibration of `search --people`.
`errors` sorts the players into three bands by their results, and compares what each band loses in
each phase with what the nearest skill would lose in the same positions.

The exit status is 1 if a figure misses the target in docs/people.md.
"""

import argparse
import csv
import io
import json
import math
import random
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

PHASES = {"opening": range(1, 21), "midgame": range(21, 41), "endgame": range(41, 61)}
BANDS = ["weak", "middle", "strong"]
BLUNDER = 6

Game = dict[str, str]
ByMove = dict[str, float]


@dataclass
class Turn:
    game: Game
    number: int

    def position(self) -> str:
        return self.game["moves"][: 2 * self.number - 2]

    def move(self) -> str:
        return self.game["moves"][2 * self.number - 2 : 2 * self.number]


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def search(outflank: str, turns: list[Turn], *options: str) -> list[Any]:
    def rows_for(positions: list[str]) -> list[Any]:
        command = (outflank, "search", "-", "--json", "--hash", "16", *options)
        output = run(*command, text="\n".join(positions)) if positions else ""
        return [json.loads(line) for line in output.splitlines()]

    # The games leave out passes, so a turn that follows one is searched again after it.
    rows = rows_for([turn.position() for turn in turns])
    passes = [index for index, row in enumerate(rows) if row["move"] == "pass"]
    after = rows_for([turns[index].position() + "pa" for index in passes])
    for index, row in zip(passes, after, strict=True):
        rows[index] = row
    return rows


def by_move(row: Any, field: str) -> ByMove:
    return {move["move"]: move[field] for move in row["moves"]}


def sample(games: list[Game], numbers: range, count: int) -> list[Turn]:
    turns = [Turn(game, n) for game in games for n in numbers if 2 * n <= len(game["moves"])]
    return random.Random(1).sample(turns, min(count, len(turns)))


def predictions(args: argparse.Namespace, games: list[Game]) -> bool:
    long_games = [game for game in games if len(game["moves"]) >= 2 * 56]
    turns = sample(long_games, range(11, 57), args.positions)
    shares = [by_move(row, "share") for row in search(args.outflank, turns, "--people")]
    choices = [(turn, moves) for turn, moves in zip(turns, shares, strict=True) if len(moves) > 1]
    losses = [-math.log(moves[turn.move()]) for turn, moves in choices]
    named = fmean(max(moves, key=moves.__getitem__) == turn.move() for turn, moves in choices)
    print(f"{len(choices)} choices: loss {fmean(losses):.3f}, likeliest move played in {named:.1%}")
    is_good = fmean(losses) <= 1.15
    for target in (0.1, 0.3, 0.7):
        near = [
            move == turn.move()
            for turn, moves in choices
            for move, share in moves.items()
            if abs(share - target) <= 0.025
        ]
        print(f"{len(near)} moves with a share near {target:.0%}: {fmean(near):.1%} were played")
        is_good &= abs(fmean(near) - target) <= 0.03
    return is_good


def bands_by_results(games: list[Game]) -> dict[str, str]:
    """Rates the players by Bradley and Terry's model. Each band has a third of the games."""
    opponents: dict[str, list[str]] = defaultdict(list)
    # Each player is credited with a win and a loss against an average one.
    points: dict[str, float] = defaultdict(lambda: 1.0)
    for game in games:
        for own, other in (("black", "white"), ("white", "black")):
            opponents[game[own]].append(game[other])
            points[game[own]] += {own: 1.0, other: 0.0}.get(game["winner"], 0.5)
    odds = dict.fromkeys(opponents, 1.0)
    for _ in range(200):
        for name, others in opponents.items():
            met = 2 / (odds[name] + 1) + sum(1 / (odds[name] + odds[other]) for other in others)
            odds[name] = points[name] / met
    bands, counted = {}, 0
    for name in sorted(odds, key=odds.__getitem__):
        bands[name] = BANDS[len(BANDS) * counted // (2 * len(games))]
        counted += len(opponents[name])
    return bands


def cost(losses: list[ByMove], shares: list[ByMove]) -> tuple[float, float]:
    """The discs lost a move, and the share of blunders, when moves are played with these shares."""
    pairs = [(s[move], lost[move]) for lost, s in zip(losses, shares, strict=True) for move in s]
    discs = sum(share * loss for share, loss in pairs)
    blunders = sum(share for share, loss in pairs if loss >= BLUNDER)
    return discs / len(losses), blunders / len(losses)


def judge(args: argparse.Namespace, turns: list[Turn]) -> list[Any]:
    if args.values and args.values.exists():
        return list(json.loads(args.values.read_text()))
    rows = search(args.outflank, turns, "--all-moves", "--level", args.level)
    if args.values:
        args.values.write_text(json.dumps(rows))
    return rows


def errors(args: argparse.Namespace, games: list[Game]) -> bool:
    bands = bands_by_results(games)
    turns = sample(games, range(2, 61), args.positions)
    kept: list[Turn] = []
    losses: list[ByMove] = []
    cells: dict[tuple[str, str], list[int]] = defaultdict(list)
    for turn, row in zip(turns, judge(args, turns), strict=True):
        scores = by_move(row, "score")
        if len(scores) > 1:
            band = bands[turn.game["black" if row["side"] == "X" else "white"]]
            phase = next(name for name, numbers in PHASES.items() if turn.number in numbers)
            cells[band, phase].append(len(kept))
            kept.append(turn)
            losses.append({move: row["score"] - score for move, score in scores.items()})

    def costs(band: str, skill: int | None) -> list[tuple[float, float]]:
        result = []
        for cell in (cells[band, phase] for phase in PHASES):
            shares = [{kept[index].move(): 1.0} for index in cell]
            if skill:
                options = ("--people", "--skill", str(skill))
                rows = search(args.outflank, [kept[index] for index in cell], *options)
                shares = [by_move(row, "share") for row in rows]
            result.append(cost([losses[index] for index in cell], shares))
        return result

    print(
        "| Band | Skill | Phase | Choices | Discs lost a move | The skill's | Blunders | The skill's |"
    )
    is_good, skill = True, args.lowest_skill
    for band in BANDS:
        theirs = costs(band, None)

        # Losses fall as the skill rises, so the nearest is the last that comes nearer.
        ours = costs(band, skill)
        while skill < 10 and distance(higher := costs(band, skill + 1), theirs) < distance(
            ours, theirs
        ):
            skill, ours = skill + 1, higher
        for phase, people, model in zip(PHASES, theirs, ours, strict=True):
            print(
                f"| {band} | {skill} | {phase} | {len(cells[band, phase])} "
                f"| {people[0]:.2f} | {model[0]:.2f} | {people[1]:.1%} | {model[1]:.1%} |"
            )
            is_good &= all(abs(b - a) <= a / 4 for a, b in zip(people, model, strict=True))
    return is_good


def distance(first: list[tuple[float, float]], second: list[tuple[float, float]]) -> float:
    return abs(math.log(sum(discs for discs, _ in first) / sum(discs for discs, _ in second)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["predictions", "errors"])
    parser.add_argument("outflank")
    parser.add_argument("games", nargs="+")
    parser.add_argument("--positions", type=int, default=20_000, help="how many to sample")
    parser.add_argument("--level", default="10", help="of the search that judges the moves")
    parser.add_argument("--lowest-skill", type=int, default=4, help="the first skill to try")
    parser.add_argument("--values", type=Path, help="keeps the judge's values for the same sample")
    args = parser.parse_args()
    table = run(args.outflank, "convert", *args.games, "--to", "csv")
    games = list(csv.DictReader(io.StringIO(table)))
    measure = predictions if args.measure == "predictions" else errors
    sys.exit(0 if measure(args, games) else 1)


if __name__ == "__main__":
    main()
