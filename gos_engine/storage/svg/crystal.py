"""A crystal seen face on, with each line in the tint of its axis."""

import math
from collections.abc import Container, Iterator

from gos_engine.rules.crystal_drawing import places, point_names
from gos_engine.rules.topology import AXIS_NAMES, Point, Topology
from gos_engine.storage.svg.paint import GAP, RIM, STEP, WOOD, disc, stroke, text, wood, xy

_TINTS = ["#b3261e", "#1552b5", "#14702f", "#7b2cb3", "#007580", "#c2185b"]
_TINTS += ["#c25400", "#26306e", "#5f7000", "#5b3418", "#1685d1"]
_SPACING = 1.3 * STEP  # nearness does not join two stones here, so their line must show
_KEY_WIDTH, _KEY_HEIGHT = 60, 30


class CrystalSheet:
    caption = ""

    def __init__(self, board: Topology, visible: list[Point] | None) -> None:
        self._board = board
        drawn = {point: complex(*places(board)[board.index(point)]) for point in board.points()}
        shown = {point: _SPACING * drawn[point] for point in visible or drawn}
        across, down = [at.real for at in shown.values()], [at.imag for at in shown.values()]
        corner = complex(min(across), min(down))
        self._span = complex(max(across), max(down)) - corner
        self.width = (
            math.ceil(max(self._span.real + 2 * RIM, board.dimension * _KEY_WIDTH)) + 2 * GAP
        )
        self.height = math.ceil(self._span.imag) + 2 * RIM + GAP + _KEY_HEIGHT
        self._first = complex((self.width - self._span.real) / 2, RIM)
        self._places = [_SPACING * at - corner + self._first for at in drawn.values()]
        self._shown = set(map(board.index, shown))

    def place(self, point: Point) -> complex | None:
        index = self._board.index(point)
        return self._places[index] if index in self._shown else None

    def definitions(self) -> Iterator[str]:
        return iter(())

    def boards(self, covered: Container[Point]) -> Iterator[str]:
        yield wood(self._first, self._span)
        paths = [""] * self._board.dimension
        for lower, upper, axis in self._board.lines():
            near, far = (lower, upper) if lower in self._shown else (upper, lower)
            start, end = self._places[near], self._places[far]
            if far not in self._shown:  # a stub says that the board goes on
                end = start + (end - start) / abs(end - start) * _SPACING * 0.6
            if near in self._shown:
                paths[axis] += f"M{xy(start)}L{xy(end)}"
        yield from (stroke(path, 2.4, _TINTS[axis]) for axis, path in enumerate(paths) if path)
        for index, name in enumerate(point_names(self._board)):
            if index in self._shown and self._board.point(index) not in covered:
                yield disc(self._places[index], 11, WOOD) + text(self._places[index], 10.5, name)
        yield from self._legend()

    def _legend(self) -> Iterator[str]:
        count = self._board.dimension
        for axis in range(count):
            across = self.width / 2 + (axis - count / 2) * _KEY_WIDTH
            at = complex(across, self.height - _KEY_HEIGHT)
            yield stroke(f"M{xy(at + 8)}h24", 4, _TINTS[axis]) + text(at + 43, 15, AXIS_NAMES[axis])
