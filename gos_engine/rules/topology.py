"""Which points a board has, and which of them touch. Adjacency is written here alone."""

import functools
import itertools
import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.errors import GosError, IllegalMove

Point = tuple[int, ...]

MAX_DIMENSION = 11
# Letters, so that no axis can be taken for a coordinate.
AXIS_NAMES = tuple("XYZWVUTSRQP")
MAX_SIDE = 25
MAX_LISTED = 1000
# Up to this many points, neighbours are remembered once worked out.
_REMEMBERED_POINTS = 1 << 13
_PLAIN = frozenset([int])  # coordinates of these types need no conversion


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


def whole_number(value: Any) -> int | None:
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def make_shape(dimension: int | None, size: int | Sequence[int]) -> Point:
    """The sides of a board. Without a dimension, one side means 2-D and several give their own."""
    sides = list(size) if isinstance(size, Iterable) and not isinstance(size, str) else None
    if dimension is None:
        dimension = 2 if sides is None else len(sides)
    if whole_number(dimension) not in range(MAX_DIMENSION + 1):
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
        if whole_number(side) not in range(1, MAX_SIDE + 1):
            raise GosError(
                "bad_size",
                "The size must be a whole number from 1 to {limit}, not {value}.",
                limit=MAX_SIDE,
                value=repr(side),
            )
    return tuple(map(int, given)) * (dimension if sides is None else 1)


class Topology(ABC):
    """The open points of a lattice, numbered from 0 in row-major order. It is a frozen value.

    Callers ask it what they need to know, and never for its class. What a kind does not claim here,
    nothing will assume of it.
    """

    whole: ClassVar[bool] = False  # every point of `shape` is open, so it is an array of that shape
    boxed: ClassVar[bool] = False  # it is whole, and ends at an edge on every side
    sheet: ClassVar[bool] = False  # it is drawn as one sheet, on which each point has a name
    wrap: tuple[int, ...] = ()  # the axes whose two ends touch
    seed: int | None = None  # that chose its points. It is no more than a label.

    def __init__(self, shape: Point, size: int) -> None:
        self.shape = shape
        self.dimension = len(shape)
        self.size = size

    @property
    def flat(self) -> bool:
        """Whether it is an ordinary board, as other Go programs know one."""
        return self.boxed and self.dimension == 2

    @property
    def array_shape(self) -> Point:
        """That of an array with one cell for each point, in their order."""
        return self.shape if self.whole else (self.size,)

    @property
    def listed(self) -> list[Point] | None:
        """The open points, where the shape does not tell them."""
        return None if self.whole else list(self.points())

    def checked(self, coordinates: Iterable[int]) -> Point:
        """`coordinates` as a point of this board, or `IllegalMove`."""
        try:
            point = tuple(coordinates)
            if not _PLAIN.issuperset(map(type, point)):
                if bool in map(type, point):
                    raise TypeError
                point = tuple(map(operator.index, point))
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
            corners = (0,) * self.dimension, tuple(side - 1 for side in self.shape)
            raise off_board(format_point(point), *map(format_point, corners))
        return point

    @abstractmethod
    def index(self, point: Point) -> int:
        """The number of a point. It is not checked to be on the board."""

    @abstractmethod
    def point(self, index: int) -> Point: ...

    @abstractmethod
    def points(self) -> Iterator[Point]: ...

    @abstractmethod
    def neighbours(self, index: int) -> Sequence[int]: ...

    @abstractmethod
    def table(self) -> NDArray[np.int32]:
        """By point and axis, the neighbour below and the one above, or -1."""

    def stepped(self, point: Point, axis: int, count: int) -> Point:
        """So many steps along an axis. It is not checked to be on the board."""
        at = point[axis] + count
        return (
            *point[:axis],
            at % self.shape[axis] if axis in self.wrap else at,
            *point[axis + 1 :],
        )

    def gaps(self, one: Point, other: Point) -> list[int]:
        """By axis, the fewest steps between two points."""
        plain = (abs(at - to) for at, to in zip(one, other, strict=True))
        return [
            min(gap, self.shape[axis] - gap) if axis in self.wrap else gap
            for axis, gap in enumerate(plain)
        ]

    def lines(self) -> list[tuple[int, int, int]]:
        """Each pair of neighbours once: the lower, the upper, and their axis."""
        return [
            (index, upper, axis)
            for index, uppers in enumerate(self.table()[:, :, 1].tolist())
            for axis, upper in enumerate(uppers)
            if upper >= 0
        ]

    @abstractmethod
    def _identity(self) -> object:
        """What tells it from others of its kind."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((type(self).__name__, self._identity()))


class Box(Topology):
    """Every point is open. It stores nothing per point of a large board."""

    whole = boxed = True

    def __init__(self, shape: Point) -> None:
        super().__init__(shape, math.prod(shape))
        self.strides = tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
        self._axes = tuple(zip(self.strides, shape, strict=True))
        self._neighbours: dict[int, list[int]] = {}

    def index(self, point: Point) -> int:
        return sum(map(operator.mul, point, self.strides))

    def point(self, index: int) -> Point:
        return tuple([index // stride % side for stride, side in self._axes])

    def points(self) -> Iterator[Point]:
        return itertools.product(*map(range, self.shape))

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

    def table(self) -> NDArray[np.int32]:
        indices = np.arange(self.size, dtype=np.int32)
        table = np.empty((self.size, self.dimension, 2), np.int32)
        for axis, (stride, side) in enumerate(self._axes):
            along = indices // stride % side
            table[:, axis, 0] = np.where(along > 0, indices - stride, -1)
            table[:, axis, 1] = np.where(along < side - 1, indices + stride, -1)
        return table

    def _identity(self) -> object:
        return self.shape

    def __str__(self) -> str:
        return format_shape(self.shape)

    def __repr__(self) -> str:
        return f"Box({self.shape})"


class Listed(Topology):
    """Only the listed points are open, as on a crystal."""

    sheet = True

    def __init__(self, shape: Point, points: Iterable[Iterable[int]], seed: int | None = None):
        listed = list(itertools.islice(points, MAX_LISTED + 1))
        if not 1 <= len(listed) <= MAX_LISTED:
            raise GosError(
                "bad_point_list",
                "A board may list from 1 to {limit} open points.",
                limit=MAX_LISTED,
            )
        self._points = tuple(sorted(set(map(Box(shape).checked, listed))))
        super().__init__(shape, len(self._points))
        self.seed = seed
        self._indices = {point: index for index, point in enumerate(self._points)}

    def checked(self, coordinates: Iterable[int]) -> Point:
        point = super().checked(coordinates)
        if point not in self._indices:
            raise IllegalMove(
                "closed_point",
                "{point} is closed: it is not a point of this crystal.",
                point=format_point(point),
            )
        return point

    def index(self, point: Point) -> int:
        return self._indices[point]

    def point(self, index: int) -> Point:
        return self._points[index]

    def points(self) -> Iterator[Point]:
        return iter(self._points)

    def neighbours(self, index: int) -> Sequence[int]:
        return self._neighbours[index]

    @functools.cached_property
    def _neighbours(self) -> list[list[int]]:
        rows = self.table().reshape(self.size, 2 * self.dimension).tolist()
        return [[other for other in row if other >= 0] for row in rows]

    def table(self) -> NDArray[np.int32]:
        found = [
            self._indices.get(self.stepped(point, axis, step), -1)
            for point in self._points
            for axis in range(self.dimension)
            for step in (-1, 1)
        ]
        return np.array(found, np.int32).reshape(self.size, self.dimension, 2)

    def _identity(self) -> object:
        return self.shape, self._points

    def __str__(self) -> str:
        return f"{format_shape(self.shape)} crystal of {self.size}"

    def __repr__(self) -> str:
        return f"<{self}>"
