"""In how many finished games are the dead stones named exactly?

    python -m benchmarks.dead_stones --ogs FOLDER [--seeds 5]
    python -m benchmarks.dead_stones --records /usr/share/goban --katago katago --model MODEL
    python -m benchmarks.dead_stones --played 13 --games 300 --katago katago --model MODEL

The first takes online-go.com's autoscore test games, which carry their answers. The second takes
19x19 records that ended in a count, and has KataGo's network label them. In the third that network
also plays the games, with some poor moves, on a board of the given side.
"""

import argparse
import asyncio
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.notation import format_vertex
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point
from gos_engine.storage.games import read_game
from training.teacher import KataGo, Teacher, taught_game, teacher_of

_COLORS = {"b": 1, "w": -1}
_SURE = 0.6  # an ownership nearer to zero leaves a stone's fate open


class Case(NamedTuple):
    name: str
    position: Position
    dead: set[Point]
    either: set[Point]


def ogs_cases(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.json")):
        game = json.loads(path.read_text(encoding="utf-8"))
        rows, owners = game["board"], game["correct_ownership"]
        stones = {
            (row, column): _COLORS[mark]
            for row, marks in enumerate(rows)
            for column, mark in enumerate(marks.lower())
            if mark in _COLORS
        }
        position = Position(Rules.box((len(rows), len(rows[0])), 7.5))
        position.push(Setup(tuple(stones.items())))
        marks = {(row, column): owners[row][column].lower() for row, column in stones}
        dead = {point for point, mark in marks.items() if _COLORS.get(mark) == -stones[point]}
        yield Case(path.name, position, dead, {at for at, mark in marks.items() if mark == "*"})


def teacher_owners(teacher: Teacher, position: Position) -> np.ndarray:
    """Black's ownership, as the mean of one look with each colour to move."""
    owners = np.zeros(position.topology.size)
    for mover in (1, -1):
        stones = (
            f"{'b' if color == mover else 'w'} {format_vertex(point, position.topology)}"
            for point, color in position.stones.items()
        )
        teacher.ask(" ".join(["set_position", *stones]))
        owners += mover * teacher.judge(0)[1] / 2
    return owners.reshape(position.topology.shape)


def labelled(name: str, position: Position, teacher: Teacher) -> Case:
    owners = teacher_owners(teacher, position)
    life = {at: owners[at] * color for at, color in position.stones.items()}
    dead = {point for point, share in life.items() if share < -_SURE}
    either = {point for point, share in life.items() if abs(share) <= _SURE}
    return Case(name, position, dead, either)


def record_cases(folder: Path, katago: KataGo) -> Iterator[Case]:
    with teacher_of(katago, 19) as teacher:
        for path in sorted([*folder.glob("*.sgf"), *folder.glob("*.mgt")]):
            kifu, _ = read_game(path)
            if kifu.position.topology.shape != (19, 19) or not re.match(r"[BW]\+\d", kifu.result):
                continue
            yield labelled(path.name, kifu.position, teacher)


def played_cases(side: int, games: int, katago: KataGo) -> Iterator[Case]:
    """Counting by area, the network would capture the dead stones before it passed."""
    with teacher_of(katago, side) as teacher:
        teacher.ask("kata-set-rules japanese")
        for seed in range(games):
            turns = taught_game(teacher, np.random.default_rng([side, seed]))
            position = Position(replace(Rules.box((side, side), 7.5), ko="simple"))
            for turn in turns[:-2]:
                point = position.topology.point(turn.move) if turn.move >= 0 else None
                position.push(Move(position.to_move, point))
            yield labelled(f"game-{seed}", position, teacher)


async def report(cases: list[Case], seeds: int) -> None:
    for seed in range(1, seeds + 1):
        missed = [
            case.name
            for case in cases
            if set(await dead_stones(case.position, seed=seed)) - case.either != case.dead
        ]
        print(f"Seed {seed}: {len(cases) - len(missed)} of {len(cases)}. Missed:", *missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--ogs", type=Path)
    source.add_argument("--records", type=Path)
    source.add_argument("--played", type=int, metavar="SIDE")
    parser.add_argument("--games", type=int, default=300, help="that are played")
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--model")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    katago = KataGo(options.katago, options.model)
    if options.ogs:
        cases = ogs_cases(options.ogs)
    elif not options.model:
        parser.error("--records and --played need --model")
    elif options.records:
        cases = record_cases(options.records, katago)
    else:
        cases = played_cases(options.played, options.games, katago)
    asyncio.run(report(list(cases), options.seeds))


if __name__ == "__main__":
    main()
