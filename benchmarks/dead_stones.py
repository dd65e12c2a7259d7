"""In how many finished games are the dead stones named exactly?

    python -m benchmarks.dead_stones --ogs FOLDER [--seeds 5]
    python -m benchmarks.dead_stones --records /usr/share/goban --katago katago --model MODEL

The first takes online-go.com's autoscore test games, which carry their answers. The second takes
19x19 records that ended in a count, and has KataGo's network label them.
"""

import argparse
import asyncio
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.rules.actions import Setup
from gos_engine.rules.notation import format_vertex
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point
from gos_engine.storage.games import read_game
from training.teacher import KataGo, Teacher, teacher_of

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


def record_cases(folder: Path, katago: str, model: str) -> Iterator[Case]:
    with teacher_of(KataGo(katago, model), 19) as teacher:
        for path in sorted([*folder.glob("*.sgf"), *folder.glob("*.mgt")]):
            kifu, _ = read_game(path)
            if kifu.position.topology.shape != (19, 19) or not re.match(r"[BW]\+\d", kifu.result):
                continue
            owners = teacher_owners(teacher, kifu.position)
            life = {at: owners[at] * color for at, color in kifu.position.stones.items()}
            dead = {point for point, share in life.items() if share < -_SURE}
            either = {point for point, share in life.items() if abs(share) <= _SURE}
            yield Case(path.name, kifu.position, dead, either)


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
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--model")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    if options.records and not options.model:
        parser.error("--records needs --model")
    cases = (
        ogs_cases(options.ogs)
        if options.ogs
        else record_cases(options.records, options.katago, options.model)
    )
    asyncio.run(report(list(cases), options.seeds))


if __name__ == "__main__":
    main()
