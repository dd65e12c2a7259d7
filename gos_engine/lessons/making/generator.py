"""The recipe for a set of puzzles. The same seed gives the same set on any machine."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.lessons.making import positions
from gos_engine.lessons.making.compose import compose
from gos_engine.lessons.task import Goal
from gos_engine.rules.crystal import crystal
from gos_engine.rules.topology import Box, Topology

CRYSTAL = 0  # in place of a dimension

_SIDES = {2: (9,), 3: (4, 5), 4: (3, 4), 5: (3, 4), 6: (3,)}
_EYE_SIDES = {2: 9, 3: 5, 4: 4, 5: 4, 6: 3}
_CRYSTALS = ((9,) * 4, (9,) * 5, (9,) * 7, (19,) * 11)
_CRYSTAL_SEEDS = 3


class Order(NamedTuple):
    goal: Goal
    dimension: int
    moves: int


class Made(NamedTuple):
    id: str
    sgf: str


# By dimension, how many puzzles of each goal have one move, two, three and four.
_Counts = dict[int, tuple[int, ...]]
_RACES: _Counts = {2: (2, 6, 9, 4), 3: (1, 3, 5, 1), 4: (1, 3, 5, 1), CRYSTAL: (1, 3, 6, 2)}
_RACES |= {5: (0, 2, 3), 6: (0, 1, 2), 7: (0, 1, 1), 8: (0, 1, 1), 9: (0, 1, 1), 10: (0, 1, 1)}
_RACES |= {11: (1, 2, 2)}
_LIVES: _Counts = {2: (8, 20), 3: (3, 7), 4: (3, 6), 5: (1, 3), 6: (1, 1), CRYSTAL: (3, 9)}
_COUNTS: dict[Goal, _Counts] = {
    "capture": _RACES,
    "escape": _RACES,
    "connect": _RACES,
    "live": _LIVES,
    "kill": _LIVES,
}
ORDERS = [
    Order(goal, dimension, moves)
    for goal, table in _COUNTS.items()
    for dimension, counts in table.items()
    for moves, count in enumerate(counts, 1)
    for _ in range(count)
]


def _board(order: Order, rng: random.Random) -> Topology:
    dimension, about_eyes = order.dimension, order.goal in ("live", "kill")
    if dimension == CRYSTAL:
        points = 80 if about_eyes else 40
        return crystal(rng.choice(_CRYSTALS), points, rng.randrange(_CRYSTAL_SEEDS))
    sides = (_EYE_SIDES[dimension],) if about_eyes else _SIDES.get(dimension, (3, 19))
    return Box((rng.choice(sides),) * dimension)


def _scenes(order: Order, rng: random.Random) -> Iterator[positions.Scene]:
    while True:
        topology = _board(order, rng)
        if order.goal in ("live", "kill"):
            yield from positions.from_eye_space(topology, rng)
        elif topology.dimension == 2 or topology.sheet:
            yield from positions.from_game(topology, order.goal, order.moves, rng)
        else:
            yield from positions.from_pocket(topology, order.goal, order.moves, rng)


def fill(order: Order, rng: random.Random, seen: set[str]) -> Made:
    """A puzzle unlike those whose fingerprints have been `seen`, to which its own are added."""
    found = (compose(scene, order.goal, order.moves) for scene in _scenes(order, rng))
    puzzle = next(it for it in found if it and seen.isdisjoint(it.fingerprints))
    seen.update(puzzle.fingerprints)
    board = f"{order.dimension}d" if order.dimension else "crystal"
    return Made(f"{order.goal}-{board}-{puzzle.fingerprints[0][-6:]}", puzzle.sgf)


def generate(seed: int) -> Iterator[Made]:
    """One puzzle for each of `ORDERS`, in an order that mixes them from the start."""
    orders, seen = random.Random(seed).sample(ORDERS, len(ORDERS)), set[str]()
    for number, order in enumerate(orders):
        yield fill(order, random.Random(f"{seed} {number}"), seen)
