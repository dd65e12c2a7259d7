"""A puzzle's fight as a small flat graph. Many slices cannot show at a glance what touches what."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.lessons.problem import Problem
from gos_engine.lessons.task import Task
from gos_engine.lessons.why import why_solved
from gos_engine.rules.actions import Move
from gos_engine.rules.topology import Point

_STARTS, _STEPS, _NUDGES = 24, 60, 40
_CLEAR = 1  # so little clutter is left as it is
_CLEARANCE = 0.4  # of a knot from the lines that do not end at it, where a line is about 1 long


class Knot(NamedTuple):
    """A point that can be played on, or a group of `size` stones that stands or falls whole.

    `outside` counts its empty neighbours beyond the region. A `walled` knot touches stones of the
    marked stones' opponent that have liberties there, and so can never be captured.
    """

    point: Point
    size: int
    outside: int
    walled: bool
    place: tuple[float, float]


class Chart(NamedTuple):
    knots: list[Knot]
    lines: list[tuple[int, int]]


def chart_of(problem: Problem, task: Task) -> Chart:
    """It holds for every line of the puzzle: only the colours on its knots change."""
    board, topology = problem.position().board, problem.kifu.rules.topology
    region = set(map(topology.index, task.region))
    moves = [node.action for node in problem.start.walk() if isinstance(node.action, Move)]
    whys = (why_solved(problem, it) for it in problem.right if not it.children)
    moves += [move for why in whys if why for move in why.moves]
    played = {topology.index(it.point) for it in moves if it.point is not None}
    keeper = board.at(topology.index(task.marked[0]))
    parts = [[index] for index in sorted(region)]
    met, walls, settled = set(region), set[int](), set[int]()

    def meet(index: int) -> None:
        if index in met or not (color := board.at(index)):
            return
        stones, liberties = board.group(index)
        met.update(stones)
        if not liberties <= region:
            (settled if color == keeper else walls).update(stones)
        if index not in walls:
            whole = played.isdisjoint(stones)
            parts.extend([sorted(stones)] if whole else ([it] for it in sorted(stones)))

    def beside(part: list[int]) -> set[int]:
        return {it for index in part for it in topology.neighbours(index)}

    for point in task.marked:
        meet(topology.index(point))
    for part in parts:  # which grows meanwhile
        for index in () if part[0] in settled else sorted(beside(part)):
            meet(index)
    halos = list(map(beside, parts))
    lines = [
        (one, other)
        for other, part in enumerate(parts)
        for one in range(other)
        if not halos[one].isdisjoint(part)
    ]
    knots = [
        Knot(
            topology.point(part[0]),
            len(part),
            sum(not board.at(it) for it in halo - region),
            not halo.isdisjoint(walls),
            (round(place.real, 3), round(place.imag, 3)),
        )
        for part, halo, place in zip(parts, halos, _places(len(parts), lines), strict=True)
    ]
    return Chart(knots, lines)


def _places(count: int, lines: list[tuple[int, int]]) -> list[complex]:
    """Stress majorization from several starts, of which the clearest drawing is kept."""
    steps = np.full((count, count), np.inf)
    np.fill_diagonal(steps, 0)
    for one, other in lines:
        steps[one, other] = steps[other, one] = 1
    for via in range(count):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    weights = (1 - np.eye(count)) / np.maximum(steps, 1) ** 2
    inverse = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    rng = np.random.default_rng(0)
    at = rng.normal(size=(_STARTS, count, 2)) @ np.array([1, 1j])
    for _ in range(_STEPS):
        gaps = at[:, :, None] - at[:, None]
        at = (weights * steps * gaps / np.maximum(np.abs(gaps), 1e-9)).sum(2) @ inverse
    best = at[np.argmin(_clutter(at, lines))]
    for _ in range(_NUDGES):
        # A big group touches nearly everything, and stress alone leaves knots on its lines.
        if _clutter(best[None], lines, crossing=0)[0] < _CLEAR:
            break
        nudges = rng.normal(0, 0.25, (_STARTS, count, 2)) @ np.array([1, 1j])
        at = best + nudges * (rng.random((_STARTS, count)) < 2 / count)
        at[0] = best
        best = at[np.argmin(_clutter(at, lines))]
    widest = np.sqrt((best**2).sum())  # points along the drawing's long axis
    return list((best * np.exp(-1j * np.angle(widest))).tolist())


def _clutter(
    at: NDArray[np.complex128], lines: list[tuple[int, int]], crossing: float = 0.5
) -> NDArray[np.float64]:
    """Of each drawing: how far its knots crowd each other and the lines, and how many cross."""
    first, second = np.array(lines, int).reshape(-1, 2).T
    start, span = at[:, first, None], (at[:, second] - at[:, first])[:, :, None]
    offset = (at[:, None] - start) / span  # by drawing, line and knot
    distance = np.abs(offset - np.clip(offset.real, 0, 1)) * np.abs(span)
    knots = np.arange(at.shape[1])
    foreign = (knots != first[:, None]) & (knots != second[:, None])
    grazing = (np.maximum(1 - distance / _CLEARANCE, 0) * foreign).sum((1, 2))
    crowding = np.maximum(1 - np.abs(at[:, :, None] - at[:, None]) / 0.7, 0).sum((1, 2))
    parted = (offset.imag * foreign)[:, :, first] * (offset.imag * foreign)[:, :, second] < 0
    crossings = (parted & parted.transpose(0, 2, 1)).sum((1, 2)) / 2
    return np.asarray(4 * grazing + 4 * (crowding - len(knots)) + crossing * crossings, float)
