"""A position as SVG: which sheet shows it, and the stones on that sheet."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from gos_engine.pictures import paint
from gos_engine.pictures.layout import wrapping
from gos_engine.pictures.paint import GAP
from gos_engine.pictures.sheets import CrystalSheet, Sheet, SliceSheet
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import middle_point
from gos_engine.rules.position import Position
from gos_engine.rules.topology import AXIS_NAMES, Box, Point, Topology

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


def sheet_for(
    position: Position,
    axes: tuple[int, ...] | None = None,
    focus: Point | None = None,
    visible: list[Point] | None = None,
) -> Sheet:
    topology, dimension = position.topology, position.topology.dimension
    if axes is None and topology.sheet:
        return CrystalSheet(topology, visible)
    if axes is None or dimension < 2:
        whole = focus is None and dimension <= 4 and topology.size <= _WHOLE_BOARD_POINTS
        axes = tuple(range(dimension if whole else min(dimension, 2)))
    elif not 2 <= len(set(axes)) == len(axes) <= 4 or not set(axes) <= set(range(dimension)):
        raise bad_axes(dimension)
    if focus is None:
        played = (move.point for move in reversed(position.moves) if move.point is not None)
        focus = next(played, visible[0] if visible else middle_point(topology))
    return SliceSheet(topology, axes, Box(topology.shape).checked(focus), visible)


def stones_on(
    sheet: Sheet, stones: Mapping[Point, int], labels: Mapping[Point, int | str], last: Point | None
) -> Iterator[str]:
    for point, color in stones.items():
        for echo, at in enumerate(sheet.places.get(point, ())):
            if echo:
                yield paint.faded(*paint.stone(at, color, None, is_last=False))
            else:
                yield from paint.stone(at, color, labels.get(point), point == last)


def position_svg(position: Position) -> str:
    sheet, stones = sheet_for(position), position.stones
    contents = *sheet.boards(stones), *stones_on(sheet, stones, {}, position.last_stone)
    return document(position.topology, sheet, "", contents)


def document(topology: Topology, sheet: Sheet, title: str, contents: Iterable[str]) -> str:
    lines = (22, title), (17, sheet.caption), (15, wrapping(topology))
    headings = [(size, text) for size, text in lines if text]
    top = GAP + _TEXT_LINE * len(headings)
    width = max(sheet.width, 480 if title or topology.wrap or len(sheet.caption) > 16 else 0)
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
    return "\n".join([*parts, *contents, "</g></svg>\n"])
