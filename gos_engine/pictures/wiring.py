"""A crystal on a grid of characters: a label for each point, and an unbroken wire for each line.

No two wires share a cell. Each takes its cheapest way, and cells that several want grow dearer
until all but one have gone round: the way in which circuits are routed.
"""

import functools
import heapq
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.pictures.layout import face
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.rules.topology import Topology

Cell = tuple[int, int]  # row and column
Pair = tuple[int, int]  # the points of a line
Room = tuple[float, float]  # a cell, or the border between two

_STEPS = (-1, 0), (0, -1), (0, 1), (1, 0)
_SLANTS = (-1, -1), (-1, 1), (1, -1), (1, 1)  # a slanting wire never turns
# By the two neighbouring cells that a wire joins, in sorted order.
_STROKES = dict(zip(itertools.combinations(_STEPS, 2), "╯╰│─╮╭", strict=True))
_STROKES |= {((-1, -1), (1, 1)): "╲", ((-1, 1), (1, -1)): "╱"}
# Columns, and rows, between the two closest points. With fewer columns, more rows are needed.
_MOST_ACROSS, _LEAST_ACROSS, _LEAST_DOWN, _AREA = 9.0, 4.0, 3.0, 20.0
# What it costs to turn, and to run against a label or another wire. A column costs 1.
_BEND, _BRUSH = 3.0, 3.0
_LONGEST = 4  # of a line, where the two closest points lie 1 apart
_ROUNDS, _DETOUR, _SWEEPS = 24, 4, 30


class Wiring(NamedTuple):
    labels: list[list[Cell]]  # by index
    strokes: dict[Cell, str]
    missing: list[Pair]  # lines that must cross, which only a hand-made board has


@functools.lru_cache(maxsize=8)
def wiring(board: Topology, columns: int) -> Wiring:
    """Within so many columns if it can be, and otherwise as narrow as it can be."""
    places = face(board)
    left, top = min(at.real for at in places), min(at.imag for at in places)
    span = max(max(at.real for at in places) - left, 1)
    # A wire can leave from either end of a label, and from above and below each character.
    widths = [
        max(len(name) + 1, len(board.neighbours(index)) // 2)
        for index, name in enumerate(point_names(board))
    ]
    widest = max(widths)
    fitting = min(max((columns - widest - 3) / span, _LEAST_ACROSS), _MOST_ACROSS)
    lines, crossed = _uncrossed(board, places)
    for wider, taller in (1, 1), (1, 1.15), (1, 1.4), (2, 1.6):
        across, down = fitting * wider, max(_AREA / fitting, _LEAST_DOWN) * taller
        homes = [
            (
                round((at.imag - top) * down),
                round((at.real - left) * across + (widest - it) / 2) + 1,
            )
            for at, it in zip(places, widths, strict=True)
        ]
        firsts = zip(_aligned(board, homes, widths, int(across / 2.3)), widths, strict=True)
        labels = [[(row, at + it) for it in range(width)] for (row, at), width in firsts]
        found = _wired(labels, lines)
        if not found.missing and len(set().union(*labels)) == sum(widths):
            break
    return found._replace(missing=found.missing + crossed)


def _uncrossed(board: Topology, places: list[complex]) -> tuple[list[Pair], list[Pair]]:
    """The lines that are worth routing, which are all those of a grown crystal, and the rest."""
    kept, crossed = list[Pair](), list[Pair]()

    def parts(line: Pair, other: Pair) -> bool:
        start, span = places[line[0]], places[line[1]] - places[line[0]]
        return ((places[other[0]] - start) / span).imag * (
            (places[other[1]] - start) / span
        ).imag < -1e-9

    for lower, upper, _ in board.lines():
        line = lower, upper
        is_far = abs(places[lower] - places[upper]) > _LONGEST
        (
            crossed if is_far or any(parts(line, it) and parts(it, line) for it in kept) else kept
        ).append(line)
    return kept, crossed


def _aligned(board: Topology, homes: list[Cell], widths: list[int], reach: int) -> list[Cell]:
    """Labels moved a little from their homes, by annealing, so that most wires can be straight."""
    firsts, rng = homes.copy(), random.Random(0)
    last = max(column + width for (_, column), width in zip(homes, widths, strict=True))
    near = [
        [it for it, (y, x) in enumerate(homes) if abs(y - row) < 5 and abs(x - column) < 16]
        for row, column in homes
    ]

    def cost(index: int, row: int, column: int) -> float:
        total = 0.1 * abs(row - homes[index][0]) + 0.04 * abs(column - homes[index][1])
        for other in near[index]:
            down, across = abs(firsts[other][0] - row), firsts[other][1] - column
            gap = max(across - widths[index], -across - widths[other]) + 1  # 0 if one is above
            if other != index and down < 3 and gap < (4, 3, 1)[down]:
                total += (9, 6, 0.3)[down]
            if down and other in board.neighbours(index) and gap > down:
                total += 1
        return total

    for sweep, index in itertools.product(range(_SWEEPS), range(board.size)):
        row, column = homes[index]
        columns = range(max(column - reach, 1), min(column + reach, last - widths[index]) + 1)
        tries = [(row + rng.randint(-1, 1), rng.choice(columns)) for _ in range(3)]
        heat = 0.5 * (1 - sweep / _SWEEPS)
        firsts[index] = min(
            firsts[index], *tries, key=lambda it: cost(index, *it) - heat * rng.expovariate(1)
        )
    return firsts


def _behind(cell: Cell, step: Cell, turn: Cell, far: float) -> list[Room]:
    """The two sides that a corner does not join. ASCII's + does not tell which they are."""
    return [(cell[0] + far * y, cell[1] + far * x) for y, x in (step, (-turn[0], -turn[1]))]


def _turns(wire: list[Cell]) -> Iterator[tuple[Cell, Cell, Cell]]:
    """Each cell between the labels, with the steps into it and out of it."""
    for before, (row, column), after in zip(wire, wire[1:], wire[2:], strict=False):
        step, turn = (row - before[0], column - before[1]), (after[0] - row, after[1] - column)
        yield (row, column), step, turn


def _claims(wire: list[Cell]) -> list[Room]:
    corners = (_behind(cell, step, turn, 0.5) for cell, step, turn in _turns(wire) if step != turn)
    return [*wire[1:-1], *itertools.chain(*corners)]


def _wired(labels: list[list[Cell]], lines: list[Pair]) -> Wiring:
    taken = set[Cell]().union(*labels)
    last_column = max(column for _, column in taken) + 1
    tolls: dict[Room, float] = {(row + y, at + x): _BRUSH for row, at in taken for y, x in _STEPS}
    wires, users = {line: list[Cell]() for line in lines}, Counter[Room]()

    def is_clear(line: Pair) -> bool:
        return bool(wires[line]) and all(users[room] == 1 for room in _claims(wires[line]))

    for crowding in range(_ROUNDS):
        # At first every wire moves again, to make room for those that came after it.
        for line in lines if crowding < 2 else itertools.filterfalse(is_clear, lines):
            users.subtract(_claims(wires[line]))
            ends = labels[line[0]], labels[line[1]]
            wires[line] = _cheapest(*ends, taken, last_column, tolls, users, 8 + 4 * crowding)
            users.update(_claims(wires[line]))
        tolls |= {room: tolls.get(room, 0) + 4 for room, count in users.items() if count > 1}
    strokes = {}
    for line in filter(is_clear, lines):
        for cell, (down, across), turn in _turns(wires[line]):
            one, other = sorted([(-down, -across), turn])
            strokes[cell] = _STROKES[one, other]
    return Wiring(labels, strokes, list(itertools.filterfalse(is_clear, lines)))


def _cheapest(
    start: list[Cell],
    end: list[Cell],
    taken: set[Cell],
    last_column: int,
    tolls: dict[Room, float],
    users: Counter[Room],
    crowding: float,
) -> list[Cell]:
    """From a cell of one label to a cell of the other, by A*, or nothing if there is no way."""
    both = zip(*start, *end, strict=True)
    rows, columns = (range(min(it) - _DETOUR, max(it) + _DETOUR) for it in both)
    (to_row, first), (_, last) = end[0], end[-1]
    queue = [(0.0, 0.0, step, [cell]) for cell in start for step in _STEPS + _SLANTS]
    heapq.heapify(queue)
    seen = set()

    def price(room: Room) -> float:
        return tolls.get(room, 0) + crowding * users.get(room, 0)

    while queue:
        _, cost, step, wire = heapq.heappop(queue)
        cell = row, column = wire[-1][0] + step[0], wire[-1][1] + step[1]
        if cell in end and len(wire) > 1:
            return [*wire, cell]
        inside = row in rows and column in columns and 0 <= column <= last_column
        if not inside or cell in taken or cell in wire or (cell, step) in seen:
            continue
        seen.add((cell, step))
        cost += 2 * abs(step[0]) + abs(step[1]) + price(cell)
        cost += _BRUSH * (users.get((row, column - 1), 0) + users.get((row, column + 1), 0))
        for turn in _STEPS if step in _STEPS else [step]:
            down, across = row + turn[0], column + turn[1]
            ahead = max(2 * abs(down - to_row), first - across, across - last)
            spent = cost
            if turn != step:
                if taken.intersection(_behind(cell, step, turn, 1)):
                    continue
                spent += _BEND + sum(map(price, _behind(cell, step, turn, 0.5)))
            heapq.heappush(queue, (spent + ahead, spent, turn, [*wire, cell]))
    return []
