"""The geometry of a board: points, flat indices and neighbours."""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any

from gos_engine.rules.errors import GosError, IllegalMove

Point = tuple[int, ...]

MAX_DIMENSION = 11
MAX_SIDE = 25
# Up to this many points, neighbours are remembered once worked out.
_REMEMBERED_POINTS = 1 << 13


def format_point(point: Point) -> str:
    return ",".join(map(str, point)) or "()"


def format_shape(shape: Sequence[int]) -> str:
    if len(shape) != 2 and len(set(shape)) == 1:
        return f"{shape[0]}^{len(shape)}"
    return "x".join(map(str, shape)) or "0-D"


def off_board(point: str, first: str, last: str) -> IllegalMove:
    return IllegalMove(
        "off_board",
        "{point} is off the board, which runs from {first} to {last}.",
        point=point,
        first=first,
        last=last,
    )


def _whole(value: Any) -> int | None:
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def make_shape(dimension: int | None, size: int | Sequence[int]) -> Point:
    """The sides of a board. Without a dimension, one side means 2-D and several give their own."""
    sides = list(size) if isinstance(size, Iterable) and not isinstance(size, str) else None
    if dimension is None:
        dimension = 2 if sides is None else len(sides)
    if _whole(dimension) not in range(MAX_DIMENSION + 1):
        raise GosError(
            "bad_dimension",
            "The dimension must be a whole number from 0 to {limit}, not {value}.",
            limit=MAX_DIMENSION,
            value=repr(dimension),
        )
    if sides is not None and len(sides) != dimension:
        raise GosError(
            "bad_side_count",
            "A board of dimension {dimension} needs as many sides, not {count}.",
            dimension=dimension,
            count=len(sides),
        )
    given: list[Any] = [size] if sides is None else sides
    for side in given:
        if _whole(side) not in range(1, MAX_SIDE + 1):
            raise GosError(
                "bad_size",
                "The size must be a whole number from 1 to {limit}, not {value}.",
                limit=MAX_SIDE,
                value=repr(side),
            )
    return tuple(map(int, given)) * (dimension if sides is None else 1)


class Grid:
    """Row-major indexing of a box of points. It stores nothing per point of a large board."""

    def __init__(self, shape: Point) -> None:
        self.shape = shape
        self.dimension = len(shape)
        self.size = math.prod(shape)
        self.strides = tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
        self._axes = tuple(zip(self.strides, shape, strict=True))
        self._neighbours: dict[int, list[int]] = {}

    def checked(self, coordinates: Iterable[int]) -> Point:
        """`coordinates` as a point of this board, or `IllegalMove`."""
        try:
            point = tuple(map(operator.index, coordinates))
        except TypeError:
            raise IllegalMove(
                "not_a_point",
                "{value} is not a point: a point is a list of whole numbers.",
                value=repr(coordinates)[:60],
            ) from None
        if len(point) != self.dimension:
            raise IllegalMove(
                "wrong_dimension",
                "Wrong number of coordinates: this board takes {dimension}, not {count}.",
                dimension=self.dimension,
                count=len(point),
            )
        if point and (min(point) < 0 or not all(map(operator.lt, point, self.shape))):
            corners = self.point(0), self.point(self.size - 1)
            raise off_board(format_point(point), *map(format_point, corners))
        return point

    def index(self, point: Point) -> int:
        """The flat index of a point. It is not checked to be on the board."""
        return sum(map(operator.mul, point, self.strides))

    def point(self, index: int) -> Point:
        return tuple([index // stride % side for stride, side in self._axes])

    def neighbours(self, index: int) -> Sequence[int]:
        if index in self._neighbours:
            return self._neighbours[index]
        found = []
        for stride, side in self._axes:
            coordinate = index // stride % side
            if coordinate:
                found.append(index - stride)
            if coordinate + 1 < side:
                found.append(index + stride)
        if self.size <= _REMEMBERED_POINTS:
            self._neighbours[index] = found
        return found
