"""Where a board's slices, points, names and lines go. Every picture is drawn from this.

A place is a complex number: steps across, and steps down.
"""

import functools
import itertools
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gos_engine.rules.crystal_drawing import COLUMNS, places
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.topology import AXIS_NAMES, Box, Point, Topology

SEAM = 2  # in place of a colour, beyond an edge that wraps
MARKS = {0: ".", 1: "X", -1: "O", SEAM: "~"}

Weight = Literal["faint", "thin", "heavy"]


@dataclass(frozen=True)
class Slice:
    """The points of `spans`, which has a range for each axis. `axes` run down and across.

    A lone axis runs across. Beyond each edge that wraps lies an echo of the far side, unless the
    slice is cropped to the `visible` points.
    """

    topology: Topology
    axes: tuple[int, ...]
    spans: tuple[range, ...]
    visible: Collection[Point] | None = None

    @functools.cached_property
    def corner(self) -> Point:
        return tuple(span[0] for span in self.spans)

    @functools.cached_property
    def roles(self) -> tuple[int | None, ...]:
        return (None, None, *self.axes)[-2:]

    @functools.cached_property
    def ways(self) -> list[range]:
        """The rows and the columns, which count from 0. Those of echoes are -1 and the last."""
        wrap = self.topology.wrap if self.visible is None else ()
        return [
            range(1) if it is None else range(-(it in wrap), len(self.spans[it]) + (it in wrap))
            for it in self.roles
        ]

    def is_echo(self, place: complex) -> bool:
        return any(
            way.start and at in (-1, way[-1])
            for way, at in zip(self.ways, (place.imag, place.real), strict=True)
        )

    def label(self, between: str) -> str:
        rest = (axis for axis in range(len(self.spans)) if axis not in self.axes)
        return between.join(f"{AXIS_NAMES[axis]}={self.corner[axis]}" for axis in rest)

    def names(self, role: int, usual: bool = True) -> list[str]:
        """Of the rows (0) or the columns (1): numbers, or in 2-D Go's `usual` coordinates."""
        if (axis := self.roles[role]) is None:
            return [""]
        names = list(map(str, span := self.spans[axis]))
        if usual and self.topology.dimension == 2:
            names = [COLUMNS[at] if axis else str(self.topology.shape[0] - at) for at in span]
        return [" ", *names, " "] if self.ways[role].start else names

    def colors(self, at: Callable[[int], int]) -> list[list[int]]:
        """By row and column of a whole board, from the colour `at` each index."""
        shape, first = self.topology.shape, self.topology.index(self.corner)
        down, across = (0 if it is None else math.prod(shape[it + 1 :]) for it in self.roles)
        rows, columns = (range(way.stop + way.start) for way in self.ways)
        return [
            [
                at(first + row * down + column * across)
                if row in rows and column in columns
                else SEAM
                for column in self.ways[1]
            ]
            for row in self.ways[0]
        ]

    @functools.cached_property
    def spots(self) -> dict[complex, Point]:
        """The point that each place shows, echoes included."""
        spots = {}
        for row, column in itertools.product(*self.ways):
            point = self.corner
            for axis, steps in zip(self.axes[::-1], (column, row), strict=False):
                point = self.topology.stepped(point, axis, steps)
            if self.visible is None or point in self.visible:
                spots[complex(column, row)] = point
        return spots

    def lines(self) -> Iterator[tuple[complex, complex, Weight]]:
        """Where the board goes on out of sight, a line runs on for half a step."""
        board, directions = self.topology, list(zip(self.axes[::-1], (1, 1j), strict=False))
        for place, point in self.spots.items():
            beside = set(map(board.point, board.neighbours(board.index(point))))
            for (axis, step), way in itertools.product(directions, (1, -1)):
                end = place + way * step
                if board.stepped(point, axis, way) not in beside or (way < 0 and end in self.spots):
                    continue
                on_edge = board.whole and all(
                    it not in board.wrap and point[it] in (0, board.shape[it] - 1)
                    for it in self.axes
                    if it != axis
                )
                if end not in self.spots:
                    end = (place + end) / 2
                faint = self.is_echo(place) or self.is_echo(end)
                yield place, end, "faint" if faint else "heavy" if on_edge else "thin"

    def stars(self) -> list[complex]:
        """They measure from the edges, so a slice that wraps has none."""
        board = self.topology
        flat = Box(tuple(board.shape[axis] for axis in self.axes))
        least = min(flat.shape) if flat.flat else 0
        if least < 7 or not board.whole or set(self.axes) & set(board.wrap):
            return []
        stars = handicap_points(flat, min(9 if least >= 15 else 5, max_handicap(flat)))
        return [at for at, it in self.spots.items() if tuple(it[i] for i in self.axes) in stars]


def slices(
    topology: Topology,
    axes: tuple[int, ...] = (0, 1),
    spans: Sequence[range] | None = None,
    visible: Collection[Point] | None = None,
) -> list[Slice]:
    """Those of the whole board or of `spans`, in row-major order."""
    axes = axes[: min(topology.dimension, 2)]
    parts = (
        [span] if axis in axes else [range(at, at + 1) for at in span]
        for axis, span in enumerate(spans or map(range, topology.shape))
    )
    return [Slice(topology, axes, each, visible) for each in itertools.product(*parts)]


def through(topology: Topology, focus: Point, axes: tuple[int, ...] = (0, 1)) -> list[range]:
    """The spans of what `axes` reach from `focus`."""
    sides = enumerate(zip(topology.shape, focus, strict=True))
    return [range(side) if axis in axes else range(at, at + 1) for axis, (side, at) in sides]


def tiles(topology: Topology) -> list[list[Slice]]:
    """Every slice, in rows: a near square in 3-D, and above that the later axes across."""
    rest, every = topology.shape[2:], slices(topology)
    across = math.ceil(rest[0] ** 0.5) if len(rest) == 1 else math.prod(rest[len(rest) // 2 :])
    return [every[start : start + across] for start in range(0, len(every), across)]


def face(crystal: Topology) -> list[complex]:
    """The places of a crystal's points, by index. The two closest lie 1 apart."""
    return list(itertools.starmap(complex, places(crystal)))


def wrapping(topology: Topology) -> str:
    """In words, or nothing if the board does not wrap."""
    if not topology.wrap:
        return ""
    if topology.dimension != 2:
        names = ", ".join(AXIS_NAMES[axis] for axis in topology.wrap)
        return f"The board wraps: on {names} the last point touches the first."
    rows, columns = topology.shape
    joins = f"row {rows} touches row 1", f"column {COLUMNS[columns - 1]} touches column A"
    return f"The board wraps: {', and '.join(joins[axis] for axis in topology.wrap)}."
