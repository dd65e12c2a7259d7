"""Exact area scoring whose cost follows the stones.

The stones are sorted into a trie by coordinate. A gap between siblings is one empty box, however
many points it holds, and boxes that touch are united into regions.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.grid import Point, format_point

_BLACK_BIT, _WHITE_BIT = 1, 2
_OWNERS = {_BLACK_BIT: Color.BLACK, _WHITE_BIT: Color.WHITE}


@dataclass(frozen=True, slots=True)
class Score:
    """Each side's area: its stones, and the empty points that reach no other colour."""

    black: int
    white: int
    komi: float

    @property
    def margin(self) -> float:
        """Black's lead after komi."""
        return self.black - self.white - self.komi

    @property
    def winner(self) -> Color | None:
        return None if not self.margin else Color.BLACK if self.margin > 0 else Color.WHITE


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. `winner` is None for a draw, and `score` after a resignation."""

    winner: Color | None
    score: Score | None

    def __str__(self) -> str:
        """The result as SGF and GTP write it: B+3.5, W+R, or 0 for a draw."""
        if self.winner is None:
            return "0"
        margin = "R" if self.score is None else format_points(abs(self.score.margin))
        return f"{self.winner.name[0]}+{margin}"


def format_points(points: float) -> str:
    return f"{points:.4f}".rstrip("0").rstrip(".")


@dataclass(slots=True)
class _Block:
    """All points that share a prefix of coordinates: an empty box, a stone, or a mix."""

    boxes: list[int]  # one from each region that has points here
    colors: int  # the bits of the colours that have stones here
    parts: "list[tuple[int, _Block]] | None" = None  # of a mix: last coordinate, content


class Areas:
    """The empty regions of a board without its dead stones, and who owns each."""

    def __init__(self, board: Board, dead: Iterable[int] = ()) -> None:
        self._shape = board.grid.shape
        self._boxes: list[tuple[Point, range]] = []
        self._parent: list[int] = []
        self._reaches: list[int] = []
        gone = set(dead)
        self._stones = [
            (board.grid.point(index), color)
            for index, color in board.cells.items()
            if index not in gone
        ]
        if self._stones:
            self._build(self._stones, 0)

    def score(self, komi: float) -> Score:
        area = {1: 0, -1: 0}
        for _, color in self._stones:
            area[color] += 1
        for owner, boxes in self._territories():
            area[owner] += self._volume(boxes)
        return Score(area[1], area[-1], komi)

    def territory(self, limit: int) -> Iterator[tuple[Point, Color]]:
        """The owned empty points, smallest region first, while whole regions fit in `limit`."""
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


def dead_groups(board: Board, marked: Iterable[Point]) -> set[int]:
    """Every stone of the groups that have a stone marked."""
    dead: set[int] = set()
    for coordinates in marked:
        point = board.grid.checked(coordinates)
        index = board.grid.index(point)
        if not board.at(index):
            raise GosError("no_stone", "There is no stone at {point}.", point=format_point(point))
        if index not in dead:
            dead.update(board.group(index).stones)
    return dead
