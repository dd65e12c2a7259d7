"""The empty board of an SVG picture, and where each point is on it."""

import math
import zlib
from collections.abc import Container, Iterator

from gos_engine.pictures.layout import Slice, face, slices, through
from gos_engine.pictures.paint import GAP, RIM, STEP, WOOD, disc, faded, stroke, text, use, wood, xy
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.rules.topology import AXIS_NAMES, Point, Topology

_LABEL = 24  # above each board of a grid
_WIDTHS = {"faint": 1.1, "thin": 1.1, "heavy": 2.2}
_CLOSED = "#b98f4b"
_TINTS = ["#b3261e", "#1552b5", "#14702f", "#7b2cb3", "#007580", "#c2185b"]
_TINTS += ["#c25400", "#26306e", "#5f7000", "#5b3418", "#1685d1"]
_SPACING = 1.3 * STEP  # nearness does not join two stones here, so their line must show
_KEY_WIDTH, _KEY_HEIGHT = 60, 30


class SliceSheet:
    """The axes run down and across a board, then across and down a grid of boards.

    The sheet is cropped to the `visible` points.
    """

    def __init__(
        self, topology: Topology, axes: tuple[int, ...], focus: Point, visible: list[Point] | None
    ) -> None:
        self._axes, spans = axes, through(topology, focus, axes)
        self.caption = _label(focus, [axis for axis in range(len(focus)) if axis not in axes])
        if seen := [at for at in visible or () if all(map(range.__contains__, spans, at))]:
            spans = [range(min(it), max(it) + 1) for it in zip(*seen, strict=True)]
        if visible is None:
            visible = topology.listed
        shown = slices(topology, axes, spans, None if visible is None else set(visible))
        self._first = shown[0]
        # A notebook's pictures may share one page, where the first of a name stands for them all.
        looks = topology.shape, topology.wrap, axes, [spans[it] for it in axes], visible is None
        self._name = f"board-{zlib.crc32(repr((looks, topology.sheet)).encode()):08x}"
        rows, columns = self._first.ways
        self._start = complex(columns.start, rows.start) * STEP
        self._span = complex(len(columns) - 1, len(rows) - 1) * STEP
        above = _LABEL if len(axes) > 2 else 0
        pitch = self._span + (2 * RIM + GAP) * (1 + 1j) + above * 1j
        self._boards: dict[complex, Slice] = {}
        for it in shown:
            across, down, *_ = [it.corner[axis] - spans[axis].start for axis in axes[2:]] + [0, 0]
            origin = complex(across * pitch.real + GAP + RIM, down * pitch.imag + above + RIM)
            self._boards[origin - self._start] = it
        self.width = round((across + 1) * pitch.real) + GAP
        self.height = round((down + 1) * pitch.imag)
        self.places: dict[Point, list[complex]] = {}  # where each point is, and then its echoes
        for origin, it in self._boards.items():
            for place in sorted(it.spots, key=it.is_echo):
                self.places.setdefault(it.spots[place], []).append(origin + place * STEP)

    def definitions(self) -> Iterator[str]:
        """What `boards` refers to. It is the same for every slice."""
        yield f'<g id="{self._name}">{wood(self._start, self._span)}'
        yield from self._edge_labels()
        rows, columns = self._first.ways
        if self._first.topology.sheet:  # an open point is drawn over its faint cross
            places = (complex(column, row) * STEP for row in rows for column in columns)
            yield stroke("".join(f"M{xy(at)}m-3-3 6 6m0-6-6 6" for at in places), 1.2, _CLOSED)
        elif self._first.visible is None:
            yield from _grid(self._first, 0)
        yield "</g>"

    def boards(self, covered: Container[Point]) -> Iterator[str]:
        for origin, shown in self._boards.items():
            yield use(self._name, origin)
            if label := _label(shown.corner, list(self._axes[2:])):
                yield text(origin + self._start + self._span.real / 2 - (RIM + 15) * 1j, 17, label)
            if shown.visible is not None:
                yield from _grid(shown, origin)
            for place, point in shown.spots.items():
                if shown.topology.sheet and point not in covered:
                    yield disc(origin + place * STEP, 5)

    def _edge_labels(self) -> Iterator[str]:
        """In 2-D, Go's usual coordinates all round. Otherwise numbers, with the axes opposite."""
        away, is_flat = RIM - 18, self._first.topology.dimension == 2
        for role, outward in enumerate((-away, -away * 1j)):
            if (axis := self._first.roles[role]) is None:
                continue
            depth = self._span.imag * 1j if role else self._span.real
            for place, name in enumerate(self._first.names(role)):
                at = self._start + place * STEP * (1 if role else 1j)
                sides = [at + outward, at + depth - outward][: 1 + is_flat]
                yield from (text(side, 14, name) for side in sides if name.strip())
            middle, name = self._start + (self._span + depth) / 2 - outward, AXIS_NAMES[axis]
            if role and not is_flat:
                yield text(middle, 14, f"{name} →")
            elif not is_flat:
                yield text(middle - 9j, 14, name) + text(middle + 9j, 14, "↓")


def _label(point: Point, axes: list[int]) -> str:
    return ",  ".join(f"{AXIS_NAMES[axis]} = {point[axis]}" for axis in axes)


def _grid(shown: Slice, origin: complex) -> Iterator[str]:
    paths = dict.fromkeys(_WIDTHS, "")
    for start, end, weight in shown.lines():
        paths[weight] += f"M{xy(origin + start * STEP)}l{xy((end - start) * STEP)}"
    if shown.visible is None and min(map(len, shown.ways)) == 1:  # a lone line needs ticks
        for at in shown.spots:
            tick = f"M{xy(origin + at * STEP - 6)}h12m-6-6v12"
            paths["faint" if shown.is_echo(at) else "thin"] += tick
    for kind, path in paths.items():
        if path:
            lines = f'<g stroke-linecap="square">{stroke(path, _WIDTHS[kind])}</g>'
            yield faded(lines) if kind == "faint" else lines
    yield from (disc(origin + star * STEP, 4) for star in shown.stars())


class CrystalSheet:
    """Seen face on, with each line in the tint of its axis."""

    caption = ""

    def __init__(self, board: Topology, visible: list[Point] | None) -> None:
        self._board = board
        drawn = dict(zip(board.points(), face(board), strict=True))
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
        self.places = {point: [self._places[board.index(point)]] for point in shown}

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


Sheet = SliceSheet | CrystalSheet
