"""The empty regions of a board, and who owns each, at a cost that follows the stones.

On a box, the stones are sorted into a trie by coordinate. A gap between siblings is one empty box,
however many points it holds, and boxes that touch are united into regions. A listed board is small,
and is flooded.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.topology import Point, Topology

_BLACK_BIT, _WHITE_BIT = 1, 2
_OWNERS = {_BLACK_BIT: Color.BLACK, _WHITE_BIT: Color.WHITE}


@dataclass(slots=True)
class _Block:
    """All points that share a prefix of coordinates: an empty box, a stone, or a mix."""

    boxes: list[int]  # one from each region that has points here
    colors: int  # the bits of the colours that have stones here
    parts: "list[tuple[int, _Block]] | None" = None  # of a mix: last coordinate, content


class Regions(Protocol):
    """The empty regions that one colour owns, on a board without its dead stones."""

    def held(self) -> Counter[Color]:
        """How many empty points each colour owns."""
        ...

    def territory(self, limit: int) -> Iterator[tuple[Point, Color]]:
        """The owned empty points, smallest region first, while whole regions fit in `limit`."""
        ...


def areas(board: Board, dead: Iterable[int] = ()) -> Regions:
    """A region belongs to the only colour that it reaches."""
    return BoxAreas(board, dead) if board.topology.whole else _flooded(board, set(dead))


class ListedRegions:
    """Regions that are known point by point."""

    def __init__(self, topology: Topology, owned: Iterable[tuple[Color, list[int]]]) -> None:
        self._topology = topology
        self._owned = sorted(owned, key=lambda region: len(region[1]))

    def held(self) -> Counter[Color]:
        return Counter(owner for owner, points in self._owned for _ in points)

    def territory(self, limit: int) -> Iterator[tuple[Point, Color]]:
        for owner, points in self._owned:
            limit -= len(points)
            if limit < 0:
                return
            yield from ((self._topology.point(index), owner) for index in points)


def _flooded(board: Board, dead: set[int]) -> ListedRegions:
    topology = board.topology
    colors = [0 if index in dead else board.at(index) for index in range(topology.size)]
    unseen, owned = {index for index, color in enumerate(colors) if not color}, []
    while unseen:
        region, reaches = [unseen.pop()], set()
        for index in region:
            for neighbour in topology.neighbours(index):
                if colors[neighbour]:
                    reaches.add(colors[neighbour])
                elif neighbour in unseen:
                    unseen.remove(neighbour)
                    region.append(neighbour)
        if len(reaches) == 1:
            owned.append((Color(reaches.pop()), region))
    return ListedRegions(topology, owned)


class BoxAreas:
    def __init__(self, board: Board, dead: Iterable[int] = ()) -> None:
        self._shape, self._wrap = board.topology.shape, board.topology.wrap
        self._boxes: list[tuple[Point, range]] = []
        self._parent: list[int] = []
        self._reaches: list[int] = []
        gone = set(dead)
        stones = [
            (board.topology.point(index), color)
            for index, color in board.cells.items()
            if index not in gone
        ]
        if stones:
            self._build(stones, 0)

    def held(self) -> Counter[Color]:
        held: Counter[Color] = Counter()
        for owner, boxes in self._territories():
            held[owner] += self._volume(boxes)
        return held

    def territory(self, limit: int) -> Iterator[tuple[Point, Color]]:
        for owner, boxes in sorted(self._territories(), key=lambda held: self._volume(held[1])):
            limit -= self._volume(boxes)
            if limit < 0:
                return
            for prefix, span in boxes:
                for rest in itertools.product(span, *map(range, self._shape[len(prefix) + 1 :])):
                    yield prefix + rest, owner

    def _territories(self) -> list[tuple[Color, list[tuple[Point, range]]]]:
        regions: dict[int, list[tuple[Point, range]]] = {}
        for number, box in enumerate(self._boxes):
            if self._reaches[region := self._find(number)] in _OWNERS:
                regions.setdefault(region, []).append(box)
        return [(_OWNERS[self._reaches[region]], boxes) for region, boxes in regions.items()]

    def _volume(self, boxes: list[tuple[Point, range]]) -> int:
        return sum(len(span) * math.prod(self._shape[len(prefix) + 1 :]) for prefix, span in boxes)

    def _build(self, stones: list[tuple[Point, int]], axis: int) -> _Block:
        if axis == len(self._shape):
            return _Block([], _BLACK_BIT if stones[0][1] == Color.BLACK else _WHITE_BIT)
        prefix = stones[0][0][:axis]
        parts: list[tuple[int, _Block]] = []
        start = 0
        for coordinate, layer in itertools.groupby(stones, lambda stone: stone[0][axis]):
            if start < coordinate:
                parts.append(self._gap(prefix, range(start, coordinate)))
            parts.append((coordinate, self._build(list(layer), axis + 1)))
            start = coordinate + 1
        if start < self._shape[axis]:
            parts.append(self._gap(prefix, range(start, self._shape[axis])))
        colors = parts[0][1].colors
        for (_, before), (_, after) in itertools.pairwise(parts):
            self._join(before, after)
            colors |= after.colors
        if axis in self._wrap:
            self._join(parts[-1][1], parts[0][1])
        regions = {self._find(box) for _, part in parts for box in part.boxes}
        return _Block(list(regions), colors, parts)

    def _gap(self, prefix: Point, span: range) -> tuple[int, _Block]:
        number = len(self._boxes)
        self._boxes.append((prefix, span))
        self._parent.append(number)
        self._reaches.append(0)
        return span[-1], _Block([number], 0)

    def _join(self, one: _Block, other: _Block) -> None:
        """Account for two blocks that lie face to face."""
        if one.parts and other.parts:
            left = right = 0
            while left < len(one.parts):
                (left_end, left_part), (right_end, right_part) = one.parts[left], other.parts[right]
                self._join(left_part, right_part)
                left += left_end <= right_end
                right += right_end <= left_end
            return
        if one.colors:
            one, other = other, one
        if not one.colors:
            region = self._find(one.boxes[0])
            self._reaches[region] |= other.colors
            for box in other.boxes:
                absorbed = self._find(box)
                self._parent[absorbed] = region
                self._reaches[region] |= self._reaches[absorbed]

    def _find(self, box: int) -> int:
        parent = self._parent
        while parent[box] != box:
            parent[box] = parent[parent[box]]
            box = parent[box]
        return box
