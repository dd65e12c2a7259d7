"""The proved puzzles: those that ship with GOs, and fresh ones from a seed."""

import functools
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from gos_engine.lessons.making.generator import generate
from gos_engine.lessons.problem import Problem, problems_of
from gos_engine.lessons.task import GOALS, Goal
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point
from gos_engine.storage.sgf import grammar
from gos_engine.storage.sgf.collection import Collection
from gos_engine.storage.sgf.points import LATTICE, read_shape

FOLDER = Path(__file__).with_name("puzzle_files")


@dataclass(frozen=True)
class Puzzle:
    """Black is to play. `difficulty` runs from 1 to 5, and a fresh puzzle has no `path`."""

    id: str
    shape: Point
    crystal: bool
    goal: Goal
    moves: int
    difficulty: int
    path: Path | None
    sgf: str = field(repr=False)

    def problem(self) -> Problem:
        kifu, _ = Collection(self.sgf.encode(), self.path or Path(self.id)).game(0)
        return problems_of(kifu)[0]


def _puzzle(name: str, sgf: str, path: Path | None) -> Puzzle:
    source = grammar.Source(path or Path(name), sgf)
    root = grammar.merged(
        next(grammar.read_nodes(source, grammar.Span(0, len(sgf), True))).properties
    )
    stated, moves = root["GOAL"]
    goal = GOALS[GOALS.index(stated)]
    shape, grade = read_shape(root), int(root["GRADE"][0])
    return Puzzle(name, shape, LATTICE in root, goal, int(moves), grade, path, sgf)


@functools.cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The easiest first, and among equals the flattest."""
    found = (_puzzle(it.stem, it.read_text("utf-8"), it) for it in FOLDER.glob("*.sgf"))
    return tuple(sorted(found, key=lambda it: (it.difficulty, len(it.shape), it.id[-6:])))


def fresh_puzzles(seed: int) -> Iterator[Puzzle]:
    """As many as are shipped, in the same mix. Each is made as it is asked for."""
    return (_puzzle(name, sgf, None) for name, sgf in generate(seed))


def puzzle_named(name: str) -> Puzzle:
    for puzzle in shipped_puzzles():
        if puzzle.id == name:
            return puzzle
    raise no_such_puzzle(name)


def no_such_puzzle(name: str) -> GosError:
    return GosError("no_such_puzzle", "There is no puzzle or lesson {name}.", name=name[:80])


def puzzle_of_the_day(day: date) -> Puzzle:
    """The same for everyone. None comes twice until all the middling ones have come."""
    middling = [it for it in shipped_puzzles() if 2 <= it.difficulty <= 4]
    middling.sort(key=lambda it: hashlib.sha256(it.id.encode()).digest())
    return middling[day.toordinal() % len(middling)]
