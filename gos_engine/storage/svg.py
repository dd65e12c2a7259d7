"""A picture of one slice of a board, or of a grid of slices."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from html import escape

from gos_engine.rules.actions import Move, touched_points
from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.notation import AXIS_NAMES
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Box, Point

_STEP = 40  # between lines
_RIM = 52  # from the outer lines to the edge of the wood
_GAP = 24  # round each board
_TEXT_LINE = 36
_LARGEST_DISPLAY = 2400
_INK = "#3d2b12"
_NOT_XML = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")

_PAINTS = """\
<linearGradient id="wood" x2="1" y2="1">
<stop stop-color="#ecc984"/><stop offset=".55" stop-color="#e0b467"/>
<stop offset="1" stop-color="#d3a253"/></linearGradient>
<pattern id="grain" width="173" height="10" patternUnits="userSpaceOnUse" \
patternTransform="rotate(1.2)"><path stroke="#8a5a1c" stroke-opacity=".06" stroke-width="2" \
d="M7 0v10M12 0v10M31 0v10M44 0v10M46 0v10M71 0v10M88 0v10M95 0v10M97 0v10M126 0v10M141 0v10\
M147 0v10M163 0v10"/></pattern>
<radialGradient id="slate" cx=".36" cy=".3" r=".75">
<stop stop-color="#666a70"/><stop offset=".4" stop-color="#26282b"/>
<stop offset="1" stop-color="#08090a"/></radialGradient>
<radialGradient id="shell" cx=".36" cy=".3" r=".8">
<stop stop-color="#fff"/><stop offset=".55" stop-color="#f1efe9"/>
<stop offset="1" stop-color="#bdb9b0"/></radialGradient>
<radialGradient id="shadow"><stop offset=".78" stop-color="#2a1a05" stop-opacity=".45"/>
<stop offset="1" stop-color="#2a1a05" stop-opacity="0"/></radialGradient>
<g id="black"><circle cx="1.5" cy="2.5" r="21" fill="url(#shadow)"/>
<circle r="19" fill="url(#slate)"/></g>
<g id="white"><circle cx="1.5" cy="2.5" r="21" fill="url(#shadow)"/>
<circle r="19" fill="url(#shell)"/></g>"""


def _text(x: float, y: float, size: float, content: object, fill: str = _INK) -> str:
    # Not every renderer knows dominant-baseline, so the text is centred by hand.
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:g}" fill="{fill}">'
        f"{escape(str(content))}</text>"
    )


def _fitted(x: float, y: float, size: float, room: float, content: str) -> str:
    ems = sum(1 if unicodedata.east_asian_width(char) in "WF" else 0.6 for char in content)
    return _text(x, y, round(min(size, room / ems), 1), content)


def _checked_axes(axes: tuple[int, ...] | None, dimension: int) -> tuple[int, ...]:
    if dimension < 2 or axes is None:
        return tuple(range(min(dimension, 2)))
    if not 2 <= len(set(axes)) == len(axes) <= 4 or not set(axes) <= set(range(dimension)):
        raise bad_axes(dimension)
    return axes


def bad_axes(dimension: int) -> GosError:
    return GosError(
        "bad_axes",
        "A picture takes two to four different axes from: {choices}.",
        choices=", ".join(AXIS_NAMES[:dimension]),
    )


def _wood(rows: int, columns: int) -> Iterator[str]:
    """An empty board whose first point is at the origin."""
    right, bottom = (columns - 1) * _STEP, (rows - 1) * _STEP
    size = f'x="{-_RIM}" y="{-_RIM}" width="{right + 2 * _RIM}" height="{bottom + 2 * _RIM}" rx="8"'
    yield f'<rect {size} fill="url(#wood)" stroke="#a87c35"/><rect {size} fill="url(#grain)"/>'
    lines = [f"M0 {row * _STEP}h{right}" for row in range(rows)]
    lines += [f"M{column * _STEP} 0v{bottom}" for column in range(columns)]
    if min(rows, columns) == 1:  # a lone line needs ticks to show its points
        lines += [
            f"M{column * _STEP - 6} {row * _STEP}h12m-6-6v12"
            for row, column in itertools.product(range(rows), range(columns))
        ]
    yield f'<path d="{"".join(lines)}" stroke="{_INK}" stroke-width="1.1" fill="none"/>'
    yield f'<path d="M0 0h{right}v{bottom}H0z" stroke="{_INK}" stroke-width="2.2" fill="none"/>'
    if min(rows, columns) >= 7:
        count = min(9 if min(rows, columns) >= 15 else 5, max_handicap(Box((rows, columns))))
        for row, column in handicap_points(Box((rows, columns)), count):
            yield f'<circle cx="{column * _STEP}" cy="{row * _STEP}" r="4" fill="{_INK}"/>'


def _edge_labels(rows: int, columns: int, names: list[str]) -> Iterator[str]:
    """Coordinates above and to the left, and the axes' names opposite them."""
    right, bottom, away = (columns - 1) * _STEP, (rows - 1) * _STEP, _RIM - 18
    if names:
        yield from (_text(column * _STEP, -away, 14, column) for column in range(columns))
        yield _text(right / 2, bottom + away, 14, f"{names[-1]} →")
    if len(names) == 2:
        yield from (_text(-away, row * _STEP, 14, row) for row in range(rows))
        yield _text(right + away, bottom / 2 - 9, 14, names[0])
        yield _text(right + away, bottom / 2 + 9, 14, "↓")


def _move_numbers(position: Position) -> dict[Point, int]:
    """The number of the move that placed each stone. A setup stone has none."""
    numbers: dict[Point, int] = {}
    count = 0
    for action in position.actions:
        for point in touched_points(action):
            numbers.pop(point, None)
        if isinstance(action, Move):
            count += 1
            if action.point is not None:
                numbers[action.point] = count
    return numbers


def _stone(x: int, y: int, color: int, number: int | None, is_last: bool) -> Iterator[str]:
    name, contrast = ("black", "#fff") if color == 1 else ("white", "#111")
    yield f'<use xlink:href="#{name}" x="{x}" y="{y}"/>'
    if number:
        red = "#ff9480" if color == 1 else "#c42b1c"
        yield _text(x, y, min(18, 48 // len(str(number))), number, red if is_last else contrast)
    elif is_last:
        yield f'<circle cx="{x}" cy="{y}" r="9" fill="none" stroke="{contrast}" stroke-width="3"/>'


class _Sheet:
    """Where each board and point goes. Of the four roles, those without an axis have length 1."""

    def __init__(self, shape: Point, axes: tuple[int, ...], focus: Point, titled: bool) -> None:
        self.axes, self.focus = axes, focus
        self._roles = ([None] * (2 - len(axes)) + [*axes, None, None])[:4]
        sides = (1 if axis is None else shape[axis] for axis in self._roles)
        self.rows, self.columns, self.across, self.down = sides
        self.fixed = [axis for axis in range(len(shape)) if axis not in axes]
        self._label = _TEXT_LINE - 12 if len(axes) > 2 else 0
        self._top = _GAP + _TEXT_LINE * (titled + bool(self.fixed))
        self._pitch_x = (self.columns - 1) * _STEP + 2 * _RIM + _GAP
        self._pitch_y = (self.rows - 1) * _STEP + 2 * _RIM + _GAP + self._label
        boards_width = self.across * self._pitch_x + _GAP
        self.width = max(boards_width, 480 if titled or len(self.fixed) > 2 else 0)
        self.height = self._top + self.down * self._pitch_y
        self._left = _GAP + (self.width - boards_width) // 2

    def origin(self, across: int, down: int) -> tuple[int, int]:
        x, y = self._left + across * self._pitch_x, self._top + down * self._pitch_y
        return x + _RIM, y + _RIM + self._label

    def place(self, point: Point) -> tuple[int, int] | None:
        if any(point[axis] != self.focus[axis] for axis in self.fixed):
            return None
        row, column, across, down = (0 if axis is None else point[axis] for axis in self._roles)
        x, y = self.origin(across, down)
        return x + column * _STEP, y + row * _STEP


def _slice_name(values: Iterator[tuple[int, int]]) -> str:
    return ",  ".join(f"{AXIS_NAMES[axis]} = {value}" for axis, value in values)


def _boards(sheet: _Sheet, title: str) -> Iterator[str]:
    names = [AXIS_NAMES[axis] for axis in sheet.axes[:2]]
    yield f'<defs>{_PAINTS}<g id="board">'
    yield from _wood(sheet.rows, sheet.columns)
    yield from _edge_labels(sheet.rows, sheet.columns, names)
    yield "</g></defs>"
    yield f'<rect width="{sheet.width}" height="{sheet.height}" fill="#faf7f0"/>'
    where = _slice_name((axis, sheet.focus[axis]) for axis in sheet.fixed)
    headings = [(size, text) for size, text in ((22, title), (17, where)) if text]
    for line, (size, text) in enumerate(headings):
        y = _GAP + 8 + line * _TEXT_LINE
        yield _fitted(sheet.width / 2, y, size, sheet.width - 2 * _GAP, text)
    for board in itertools.product(range(sheet.across), range(sheet.down)):
        x, y = sheet.origin(*board)
        yield f'<use xlink:href="#board" x="{x}" y="{y}"/>'
        if label := _slice_name(zip(sheet.axes[2:], board, strict=False)):
            yield _text(x + (sheet.columns - 1) * _STEP / 2, y - _RIM - 15, 17, label)


def encode_svg(
    position: Position,
    *,
    axes: tuple[int, ...] | None = None,
    focus: Point | None = None,
    numbers: bool = False,
    title: str = "",
) -> bytes:
    """The slice through `focus`: by default the last stone played, or else the centre.

    `axes` run down and across each board, then across and down a grid of boards.
    """
    topology, moves = position.topology, position.moves
    if focus is None:
        points = (move.point for move in reversed(moves) if move.point is not None)
        focus = next(points, tuple(side // 2 for side in topology.shape))
    title = " ".join(_NOT_XML.sub(" ", title).split())[:200]
    axes = _checked_axes(axes, topology.dimension)
    sheet = _Sheet(topology.shape, axes, topology.checked(focus), bool(title))
    scale = min(1, _LARGEST_DISPLAY / max(sheet.width, sheet.height))
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {sheet.width} {sheet.height}" width="{sheet.width * scale:.0f}" '
        f'height="{sheet.height * scale:.0f}" role="img" text-anchor="middle" '
        'font-family="Helvetica, Arial, sans-serif">',
        *([f"<title>{escape(title)}</title>"] if title else []),
        *_boards(sheet, title),
    ]
    numbered = _move_numbers(position) if numbers else {}
    last = moves[-1].point if moves else None
    for point, color in position.stones.items():
        if place := sheet.place(point):
            parts += _stone(*place, color, numbered.get(point), point == last)
    return "\n".join([*parts, "</svg>\n"]).encode()
