"""Stones, groups and liberties, by flat index. Turns and ko are not enforced here."""

import copy
import functools
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.cells import empty_cells
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.topology import Point, Topology

ARRAY_POINTS = 1 << 28
_WORD = (1 << 64) - 1


@functools.lru_cache(maxsize=64)  # a move asks twice: to be judged, and to be played
def stone_key(index: int, color: int) -> int:
    """A stone's Zobrist key. The SplitMix64 finaliser stands in for a table of random keys."""
    key = (4 * index + 2 + color) * 0x9E3779B97F4A7C15 & _WORD
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    key = (key ^ key >> 27) * 0x94D049BB133111EB & _WORD
    return key ^ key >> 31


class Group(NamedTuple):
    stones: list[int]
    liberties: set[int]


class Board:
    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        self.cells = empty_cells(topology.size)
        self.hash = 0
        self.stone_count = 0

    def copy(self) -> "Board":
        twin = copy.copy(self)
        twin.cells = self.cells.copy()
        return twin

    def at(self, index: int) -> int:
        return self.cells.read(index) or 0

    def put(self, index: int, color: int) -> int:
        """Set one point to a colour or 0, and return what it held. Nothing is captured."""
        if old := self.cells.read(index):
            self.hash ^= stone_key(index, old)
            self.stone_count -= 1
        if color:
            self.hash ^= stone_key(index, color)
            self.stone_count += 1
        self.cells.write(index, color)
        return old or 0

    def group(self, index: int, enough: int | None = None) -> Group:
        """The group at `index`. The walk stops, incomplete, on finding `enough` liberties."""
        read, neighbours = self.cells.read, self.topology.neighbours
        color = read(index)
        stones, seen, liberties = [index], {index}, set()
        for stone in stones:
            for neighbour in neighbours(stone):
                found = read(neighbour)
                if not found:
                    liberties.add(neighbour)
                    if len(liberties) == enough:
                        return Group(stones, liberties)
                elif found == color and neighbour not in seen:
                    seen.add(neighbour)
                    stones.append(neighbour)
        return Group(stones, liberties)

    def effect(self, index: int, color: int) -> tuple[list[int], bool]:
        """What a stone on an empty point would capture, and whether it would have a liberty."""
        read = self.cells.read
        captured: list[int] = []
        walked: set[int] = set()
        friends = []
        breathes = False
        for neighbour in self.topology.neighbours(index):
            found = read(neighbour)
            if not found:
                breathes = True
            elif found == color:
                friends.append(neighbour)
            elif neighbour not in walked:
                stones, liberties = self.group(neighbour, enough=2)
                walked.update(stones)
                if len(liberties) == 1:
                    captured += stones
        return captured, (
            breathes
            or bool(captured)
            or any(len(self.group(friend, enough=2).liberties) > 1 for friend in friends)
        )

    def ataris(self, among: Iterable[int]) -> Iterator[Group]:
        """The groups with one liberty that have a stone `among` these points, each once."""
        walked: set[int] = set()
        for index in among:
            if index not in walked and self.cells.read(index):
                group = self.group(index, enough=2)
                walked.update(group.stones)
                if len(group.liberties) == 1:
                    yield group

    def to_array(self) -> NDArray[np.int8]:
        require_array_size(self.topology)
        array = np.zeros(self.topology.shape, np.int8)
        for index, color in self.cells.items():
            array[self.topology.point(index)] = color
        return array


def require_array_size(topology: Topology) -> None:
    if (points := math.prod(topology.shape)) > ARRAY_POINTS:
        raise GosError(
            "array_too_large",
            "This board has {points} points, and an array may have at most {limit}.",
            points=f"{points:,}",
            limit=f"{ARRAY_POINTS:,}",
        )


class Stones(Mapping[Point, Color]):
    """A live, read-only view of a board's stones, in row-major order."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __getitem__(self, point: Point) -> Color:
        topology = self._board.topology
        try:
            return COLORS[self._board.at(topology.index(topology.checked(point)))]
        except (IllegalMove, KeyError):
            raise KeyError(point) from None

    def __iter__(self) -> Iterator[Point]:
        return (self._board.topology.point(index) for index, _ in self._board.cells.items())

    def __len__(self) -> int:
        return self._board.stone_count

    def __repr__(self) -> str:
        return repr(dict(self))
