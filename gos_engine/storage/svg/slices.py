"""One slice of a board, or a grid of slices."""

import itertools
from collections.abc import Container, Iterable, Iterator

from gos_engine.rules.crystal_drawing import COLUMNS
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.topology import AXIS_NAMES, Box, Point, Topology
from gos_engine.storage.svg.paint import GAP, RIM, STEP, disc, stroke, text, use, wood, xy

_LABEL = 24  # above each board of a grid
_THIN, _THICK = 1.1, 2.2
_CLOSED = "#b98f4b"


def _slice_name(values: Iterable[tuple[int, int]]) -> str:
    return ",  ".join(f"{AXIS_NAMES[axis]} = {value}" for axis, value in values)


class SliceSheet:
    """The axes run down and across a board, then across and down the grid.

    A role without an axis has length 1. The sheet is cropped to the `visible` points.
    """

    def __init__(
        self, topology: Topology, axes: tuple[int, ...], focus: Point, visible: list[Point] | None
    ) -> None:
        self._topology, self._axes = topology, axes
        self._roles = ([None] * (2 - len(axes)) + [*axes, None, None])[:4]
        self._fixed = {axis: at for axis, at in enumerate(focus) if axis not in axes}
        self.caption = _slice_name(self._fixed.items())
        self._sides = [1 if axis is None else topology.shape[axis] for axis in self._roles]
        self._ranges = list(map(range, self._sides))
        self._visible = None if visible is None else set(filter(self._in_slice, visible))
        if self._visible:
            by_role = zip(*map(self._by_role, self._visible), strict=True)
            self._ranges = [range(min(values), max(values) + 1) for values in by_role]
        rows, columns, across, down = map(len, self._ranges)
        self._span = complex(columns - 1, rows - 1) * STEP
        self._label = _LABEL if len(axes) > 2 else 0
        self._pitch_x = (columns - 1) * STEP + 2 * RIM + GAP
        self._pitch_y = (rows - 1) * STEP + 2 * RIM + GAP + self._label
        self.width, self.height = across * self._pitch_x + GAP, down * self._pitch_y

    def _in_slice(self, point: Point) -> bool:
        return all(point[axis] == at for axis, at in self._fixed.items())

    def _by_role(self, point: Point) -> Point:
        return tuple(0 if axis is None else point[axis] for axis in self._roles)

    def _origin(self, across: int, down: int) -> complex:
        x = (across - self._ranges[2].start) * self._pitch_x + GAP
        y = (down - self._ranges[3].start) * self._pitch_y + self._label
        return complex(x + RIM, y + RIM)

    def _on_board(self, row: int, column: int) -> complex:
        return complex(column - self._ranges[1].start, row - self._ranges[0].start) * STEP

    def place(self, point: Point) -> complex | None:
        if not (self._in_slice(point) if self._visible is None else point in self._visible):
            return None
        row, column, across, down = self._by_role(point)
        return self._origin(across, down) + self._on_board(row, column)

    def definitions(self) -> Iterator[str]:
        """What `boards` refers to. It is the same for every slice."""
        yield f'<g id="board">{wood(0, self._span)}'
        yield from self._edge_labels()
        if self._topology.sheet:
            yield self._closed_points()
        elif self._visible is None:
            yield from self._grid()
        yield "</g>"

    def boards(self, covered: Container[Point]) -> Iterator[str]:
        is_crystal = self._topology.sheet
        for board in itertools.product(*self._ranges[2:]):
            yield use("board", origin := self._origin(*board))
            if label := _slice_name(zip(self._axes[2:], board, strict=False)):
                yield text(origin + complex(self._span.real / 2, -RIM - 15), 17, label)
        if is_crystal or self._visible is not None:
            points = self._topology.points() if self._visible is None else sorted(self._visible)
            for point in points:
                yield from self._point(point, dotted=is_crystal and point not in covered)

    def _stars(self) -> list[Point]:
        rows, columns = self._sides[:2]
        if min(rows, columns) < 7:
            return []
        flat = Box((rows, columns))
        count = min(9 if min(rows, columns) >= 15 else 5, max_handicap(flat))
        return list(handicap_points(flat, count))

    def _grid(self) -> Iterator[str]:
        rows, columns = self._ranges[:2]
        right, bottom = self._span.real, self._span.imag
        lines = [f"M0 {row * STEP}h{right:g}" for row in rows]
        lines += [f"M{column * STEP} 0v{bottom:g}" for column in columns]
        if not right * bottom:  # a lone line needs ticks to show its points
            places = itertools.starmap(self._on_board, itertools.product(rows, columns))
            lines += [f"M{xy(at - 6)}h12m-6-6v12" for at in places]
        yield stroke("".join(lines), _THIN)
        yield stroke(f"M0 0h{right:g}v{bottom:g}H0z", _THICK)
        yield from (disc(self._on_board(*star), 4) for star in self._stars())

    def _closed_points(self) -> str:
        """A faint cross at every place. An open point is drawn over its own."""
        places = itertools.starmap(self._on_board, itertools.product(*self._ranges[:2]))
        return stroke("".join(f"M{xy(at)}m-3-3 6 6m0-6-6 6" for at in places), 1.2, _CLOSED)

    def _point(self, point: Point, dotted: bool) -> Iterator[str]:
        """Where not every point is drawn, each draws its own half of each of its lines."""
        if (at := self.place(point)) is None:
            return
        topology, spot = self._topology, self._by_role(point)[:2]
        is_box = not topology.sheet
        for other in map(topology.point, topology.neighbours(topology.index(point))):
            down, across = (new - old for new, old in zip(self._by_role(other), spot, strict=False))
            if down or across:
                beside = 1 if down else 0  # the role that stays the same along this line
                is_edge = is_box and spot[beside] in (0, self._sides[beside] - 1)
                half = complex(across, down) * STEP / 2
                yield stroke(f"M{xy(at)}l{xy(half)}", _THICK if is_edge else _THIN)
        if dotted or (is_box and spot in self._stars()):
            yield disc(at, 4 if is_box else 5)

    def _edge_labels(self) -> Iterator[str]:
        """In 2-D, Go's usual coordinates all round. Otherwise numbers, with the axes opposite."""
        away, is_flat = RIM - 18, self._topology.dimension == 2
        for role, outward in enumerate((-away, -away * 1j)):
            if (axis := self._roles[role]) is None:
                continue
            depth = self._span.imag * 1j if role else self._span.real
            for place, value in enumerate(self._ranges[role]):
                at = place * STEP * (1 if role else 1j)
                if is_flat:
                    name = COLUMNS[value] if axis else self._sides[role] - value
                    yield text(at + outward, 14, name) + text(at + depth - outward, 14, name)
                else:
                    yield text(at + outward, 14, value)
            if is_flat:
                continue
            middle, axis_name = (self._span + depth) / 2 - outward, AXIS_NAMES[axis]
            if role:
                yield text(middle, 14, f"{axis_name} →")
            else:
                yield text(middle - 9j, 14, axis_name) + text(middle + 9j, 14, "↓")
