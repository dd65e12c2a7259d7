"""Where a crystal's points are drawn, and what they are called. Both follow from the points."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.crystal import directions
from gos_engine.rules.topology import Topology

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

_STEPS = 400
_RATE, _MOMENTUM, _LONGEST_STEP = 0.04, 0.9, 0.03
_SPRING = 0.12  # of a line, against 1 for the push between points that are too close
_CLEARANCE = 0.62  # of a point from the lines that do not end at it
_NEAR = 2.6  # things further apart than this in the projection never meet


@functools.lru_cache(maxsize=8)
def point_names(board: Topology) -> tuple[str, ...]:
    """Short names, by index: a letter for an upright band, and a number counted up that band."""
    places = projection(board).round(6)
    across = places[:, 0] - places[:, 0].min()
    width, height = across.max() + 0.001, np.ptp(places[:, 1]) + 1
    bands = min(max(round(math.sqrt(board.size * width / height)), 1), len(COLUMNS))
    columns: dict[int, list[int]] = {}
    for index in np.lexsort((across, -places[:, 1])).tolist():
        columns.setdefault(int(across[index] / width * bands), []).append(index)
    names = {
        index: f"{letter}{number}"
        for letter, band in zip(COLUMNS, sorted(columns), strict=False)
        for number, index in enumerate(columns[band], 1)
    }
    return tuple(names[index] for index in range(board.size))


def projection(board: Topology) -> NDArray[np.float64]:
    """Where each point lies when the plane is seen face on: across, and down."""
    points = np.array(list(board.points()), float).reshape(board.size, board.dimension)
    return np.asarray(points @ directions(board.dimension), float)


@functools.lru_cache(maxsize=8)
def places(board: Topology) -> tuple[tuple[float, float], ...]:
    """The projection, eased apart: the two closest points lie 1 apart, and the middle at 0.

    In many dimensions a thin rhombus brings two points within 0.28 of a line's length. So points
    push each other and the lines away, in steps too short to cross one, while the lines pull.
    """
    # As complex numbers, so that a point is one value.
    at = projection(board) @ np.array([1, 1j])
    if board.size > 1:
        # A hand-made list may have points that the projection puts in one place.
        at = _eased(at + 1e-4 * np.exp(1j * np.arange(board.size)), board)
        at /= np.abs(at[:, None] - at)[np.triu_indices(board.size, 1)].min()
    at -= complex(at.real.min() + at.real.max(), at.imag.min() + at.imag.max()) / 2
    # A little room to spare, so that rounding leaves no pair closer than 1.
    return tuple((round(it.real, 3), round(it.imag, 3)) for it in (1.002 * at).tolist())


def _eased(at: NDArray[np.complex128], board: Topology) -> NDArray[np.complex128]:
    lower, upper, _ = np.array(board.lines(), int).reshape(-1, 3).T
    one, other = np.nonzero(np.triu(np.abs(at[:, None] - at) < _NEAR, 1))
    point, line = np.nonzero(np.abs(at[:, None] - (at[lower] + at[upper]) / 2) < _NEAR / 2)
    foreign = (point != lower[line]) & (point != upper[line])
    point, start, end = point[foreign], lower[line[foreign]], upper[line[foreign]]
    pushed = np.concatenate([lower, upper, one, other, point, start, end])
    speed = np.zeros_like(at)
    for _ in range(_STEPS):
        pull = _SPRING * (at[upper] - at[lower]) * (1 - 0.8 / np.abs(at[upper] - at[lower]))
        apart = _push(at[one] - at[other], 1)
        span = at[end] - at[start]
        along = np.clip(((at[point] - at[start]) / span).real, 0, 1)
        clear = _push(at[point] - at[start] - along * span, _CLEARANCE)
        forces = np.concatenate(
            [pull, -pull, apart, -apart, clear, (along - 1) * clear, -along * clear]
        )
        across, down = (np.bincount(pushed, part, len(at)) for part in (forces.real, forces.imag))
        speed = _MOMENTUM * speed + _RATE * (across + 1j * down)
        speed /= np.maximum(np.abs(speed) / _LONGEST_STEP, 1)
        at = at + speed
    return at


def _push(gap: NDArray[np.complex128], reach: float) -> NDArray[np.complex128]:
    """Nothing from `reach` on, and ever stronger within it."""
    length = np.maximum(np.abs(gap), 1e-9)
    return gap / length * np.maximum(reach / length - 1, 0) * 3
