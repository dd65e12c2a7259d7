"""A position as SVG: which sheet shows it, and the stones and marks on that sheet."""

from collections.abc import Iterator
from html import escape

from gos_engine.record.cursor import Cursor
from gos_engine.record.marks import Mark, annotated
from gos_engine.rules.actions import Move, touched_points
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import middle_point
from gos_engine.rules.position import Position
from gos_engine.rules.topology import AXIS_NAMES, Box, Point
from gos_engine.storage.sgf.marks import marks_of, visible_points
from gos_engine.storage.svg import paint
from gos_engine.storage.svg.crystal import CrystalSheet
from gos_engine.storage.svg.paint import GAP
from gos_engine.storage.svg.slices import SliceSheet

_Sheet = CrystalSheet | SliceSheet

_TEXT_LINE = 36
_LARGEST_DISPLAY = 2400
# A 3-D or 4-D board up to this size is drawn whole, as a grid of its slices.
_WHOLE_BOARD_POINTS = 2401


def bad_axes(dimension: int) -> GosError:
    return GosError(
        "bad_axes",
        "A picture takes two to four different axes from: {choices}.",
        choices=", ".join(AXIS_NAMES[:dimension]),
    )


def _sheet(cursor: Cursor, axes: tuple[int, ...] | None, focus: Point | None) -> _Sheet:
    topology, dimension = cursor.position.topology, cursor.position.topology.dimension
    visible = visible_points(cursor.path, topology)
    if axes is None and topology.sheet:
        return CrystalSheet(topology, visible)
    if axes is None or dimension < 2:
        whole = focus is None and dimension <= 4 and topology.size <= _WHOLE_BOARD_POINTS
        axes = tuple(range(dimension if whole else min(dimension, 2)))
    elif not 2 <= len(set(axes)) == len(axes) <= 4 or not set(axes) <= set(range(dimension)):
        raise bad_axes(dimension)
    if focus is None:
        played = (move.point for move in reversed(cursor.position.moves) if move.point is not None)
        focus = next(played, visible[0] if visible else middle_point(topology))
    return SliceSheet(topology, axes, Box(topology.shape).checked(focus), visible)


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


def _contents(sheet: _Sheet, position: Position, marks: list[Mark], numbers: bool) -> Iterator[str]:
    """On a stone, a mark takes the place of its number."""
    stones, moves = dict(position.stones), position.moves
    marked = {mark.point for mark in marks if mark.to is None and mark.kind != "selected"}
    yield from sheet.boards(covered=marked.union(stones))
    numbered = _move_numbers(position) if numbers else {}
    last = moves[-1].point if moves else None
    for point, color in stones.items():
        if (at := sheet.place(point)) is not None:
            notes = (None, False) if point in marked else (numbered.get(point), point == last)
            yield from paint.stone(at, color, *notes)
    for mark in sorted(marks, key=lambda mark: (mark.to is not None, mark.kind == "selected")):
        if (at := sheet.place(mark.point)) is None:
            continue
        if mark.to is None:
            yield from paint.point_mark(at, mark, stones.get(mark.point, 0))
        elif (end := sheet.place(mark.to)) is not None:
            yield from paint.pointer(at, end, is_arrow=mark.kind == "arrow")


def encode_svg(
    cursor: Cursor,
    *,
    axes: tuple[int, ...] | None = None,
    focus: Point | None = None,
    numbers: bool = False,
) -> bytes:
    """The slice through `focus`: by default the last stone played, or else the centre.

    `axes` run down and across each board, then across and down a grid of boards. Without them, a
    crystal is drawn face on, and a small board that is given no `focus` is drawn whole.
    """
    sheet, title = _sheet(cursor, axes, focus), paint.plain(cursor.kifu.header.name, 200)
    marks = marks_of(annotated(cursor.node).properties, cursor.position.topology)
    headings = [(size, text) for size, text in ((22, title), (17, sheet.caption)) if text]
    top = GAP + _TEXT_LINE * len(headings)
    width = max(sheet.width, 480 if title or len(sheet.caption) > 16 else 0)
    height = top + sheet.height
    scale = min(1, _LARGEST_DISPLAY / max(width, height))
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width} {height}" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" role="img" text-anchor="middle" '
        'font-family="Helvetica, Arial, sans-serif">',
        *([f"<title>{escape(title)}</title>"] if title else []),
        f"<defs>{paint.PAINTS}</defs>",
        f'<rect width="{width}" height="{height}" fill="{paint.PAPER}"/>',
    ]
    for line, (size, text) in enumerate(headings):
        at = complex(width / 2, GAP + 8 + line * _TEXT_LINE)
        parts.append(paint.fitted(at, size, width - 2 * GAP, text))
    parts.append(f'<g transform="translate({(width - sheet.width) // 2} {top})">')
    parts.append(f"<defs>{''.join(sheet.definitions())}</defs>")
    parts += _contents(sheet, cursor.position, marks, numbers)
    return "\n".join([*parts, "</g></svg>\n"]).encode()
