"""Crystals: the points of a board that lie along a plane oblique to every axis.

This is de Bruijn's multigrid. Each axis has a direction in the plane, and a family of parallel
lines across it, one for each step along the axis. A region between the lines is a point, whose
coordinates count the lines on one side of it. A crossing of two lines is a rhombus of four points.
Regions that one line parts share an edge, so the lattice's own adjacency draws without crossings.
"""

import functools
import heapq
import itertools
import random
from datetime import date

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Listed, Point, format_shape, whole_number

USUAL_POINTS = (40, 80, 160)
MOST_POINTS = 400
MAX_SEED = 2**32 - 1

_Rhombus = tuple[Point, Point, Point, Point]  # its corners, in order around it


def seed_of_the_day() -> int:
    return int(date.today().strftime("%Y%m%d"))


def directions(dimension: int) -> NDArray[np.float64]:
    """Where a step along each axis leads in the plane."""
    angles = np.pi * np.arange(dimension) / max(dimension, 1)
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def room(shape: Point) -> range:
    """The sizes of crystal that a board has, whatever the seed."""
    if len(shape) < 3 or min(shape) < 2:
        return range(0)
    lines = [side - 1 for side in shape]
    regions = 1 + sum(lines) + sum(one * other for one, other in itertools.combinations(lines, 2))
    # Fewer points could not be relied on to use every axis.
    return range(min(3 * len(shape), regions), min(regions, MOST_POINTS) + 1)


def crystal(shape: Point, points: int, seed: int) -> Listed:
    """A crystal of so many points, or one more."""
    if not (sizes := room(shape)):
        raise GosError(
            "no_crystal",
            "A {board} board has no crystal: that takes 3 or more axes, with sides from 2 up.",
            board=format_shape(shape),
        )
    if whole_number(points) not in sizes:
        raise GosError(
            "bad_crystal",
            "A {board} board has room for crystals of {least} to {most} points, not {value}.",
            board=format_shape(shape),
            least=sizes[0],
            most=sizes[-1],
            value=repr(points)[:60],
        )
    if (whole := whole_number(seed)) is None or not 0 <= whole <= MAX_SEED:
        raise GosError(
            "bad_board_seed",
            "A board seed must be a whole number from 0 to {limit}, not {value}.",
            limit=MAX_SEED,
            value=repr(seed)[:60],
        )
    return _grown(shape, int(points), whole)


@functools.lru_cache(maxsize=32)
def _grown(shape: Point, points: int, seed: int) -> Listed:
    rng = random.Random(seed)
    while True:
        offsets = np.array([rng.random() - 0.5 for _ in shape])
        patch = _patch(_rhombi(shape, offsets, points), points)
        if len(patch) >= points and all(len(set(axis)) > 1 for axis in zip(*patch, strict=True)):
            return Listed(shape, patch, seed)


def _rhombi(shape: Point, offsets: NDArray[np.float64], points: int) -> list[_Rhombus]:
    """More than enough for so many points, those drawn nearest the middle first."""
    axes, sides = directions(len(shape)), np.array(shape)
    middle = (sides - 1) / 2
    lowest, pairs = [], []
    for one, other in itertools.combinations(range(len(shape)), 2):
        # The line between coordinates k and k + 1 lies where this axis reads k + 0.5.
        steps = np.indices((shape[one] - 1, shape[other] - 1)).reshape(2, -1).T
        both = [one, other]
        crossings = np.linalg.solve(axes[both], (steps + 0.5 - (middle + offsets)[both]).T).T
        corners = np.clip(np.floor(crossings @ axes.T + middle + offsets + 0.5), 0, sides - 1)
        corners[:, both] = steps
        lowest.append(corners.astype(int))
        pairs.append(np.tile(both, (len(steps), 1)))
    low, units = np.concatenate(lowest), np.eye(len(shape), dtype=int)[np.concatenate(pairs)]
    centres = (low + units.sum(axis=1) / 2 - middle - offsets) @ axes
    nearest = np.argsort(np.hypot(*centres.T).round(9), kind="stable")[: 4 * points]
    low, first, second = low[nearest], units[nearest, 0], units[nearest, 1]
    around = np.stack([low, low + first, low + first + second, low + second], axis=1)
    return [(tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in around.tolist()]


def _edges(rhombus: _Rhombus) -> list[frozenset[Point]]:
    return [frozenset(pair) for pair in itertools.pairwise((*rhombus, rhombus[0]))]


def _patch(rhombi: list[_Rhombus], points: int) -> set[Point]:
    """Rhombi joined edge to edge, taken in their order of preference."""
    beside: dict[frozenset[Point], list[int]] = {}
    for rank, rhombus in enumerate(rhombi):
        for edge in _edges(rhombus):
            beside.setdefault(edge, []).append(rank)
    patch: set[Point] = set()
    frontier = [0]
    while frontier and len(patch) < points:
        rhombus = rhombi[heapq.heappop(frontier)]
        patch.update(rhombus)
        for edge in _edges(rhombus):
            for rank in beside.pop(edge, ()):
                heapq.heappush(frontier, rank)
    return patch
