"""A position as SVG: which sheet shows it, and the stones on that sheet."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from gos_engine.pictures import paint
from gos_engine.pictures.layout import wrapping
from gos_engine.pictures.paint import GAP
from gos_engine.pictures.sheets import CrystalSheet, Sheet, SliceSheet
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import middle_point
from gos_engine.rules.topology import AXIS_NAMES, Box, Point, Topology

_TEXT_LINE, _NOTE_LINE = 36, 24
_LARGEST_DISPLAY, _WIDEST_ROW = 2400, 2000
# A 3-D or 4-D board up to this size is drawn whole, as a grid of its slices.
_WHOLE_BOARD_POINTS = 2401


def bad_axes(dimension: int) -> GosError:
    return GosError(
        "bad_axes",
        "A picture takes two to four different axes from: {choices}.",
        choices=", ".join(AXIS_NAMES[:dimension]),
    )


def sheet_for(
    topology: Topology,
    last: Point | None,
    axes: tuple[int, ...] | None = None,
    focus: Point | None = None,
    visible: list[Point] | None = None,
) -> Sheet:
    """Without a `focus`, a board that is too large to draw whole shows the slice of `last`."""
    dimension = topology.dimension
    if axes is None and topology.sheet:
        return CrystalSheet(topology, visible)
    if axes is None or dimension < 2:
        whole = focus is None and dimension <= 4 and topology.size <= _WHOLE_BOARD_POINTS
        axes = tuple(range(dimension if whole else min(dimension, 2)))
    elif not 2 <= len(set(axes)) == len(axes) <= 4 or not set(axes) <= set(range(dimension)):
        raise bad_axes(dimension)
    if focus is None:
        focus = last or (visible[0] if visible else middle_point(topology))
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


class Panel(NamedTuple):
    """A sheet with its words, of which a picture has one or several."""

    width: int
    height: int
    svg: str


def stones_at(sheet: Sheet, topology: Topology, at: Callable[[int], int]) -> dict[Point, int]:
    """Those on the sheet, from the colour `at` each index."""
    return {point: color for point in sheet.places if (color := at(topology.index(point)))}


def board_panel(
    topology: Topology, at: Callable[[int], int], last: Point | None, title: str = ""
) -> Panel:
    sheet = sheet_for(topology, last)
    stones = stones_at(sheet, topology, at)
    contents = *sheet.boards(stones), *stones_on(sheet, stones, {}, last)
    return panel(topology, sheet, title, contents)


def panel(
    topology: Topology, sheet: Sheet, title: str, contents: Iterable[str], notes: Sequence[str] = ()
) -> Panel:
    """`notes` are lines to go below the sheet."""
    lines = (22, title), (17, sheet.caption), (15, wrapping(topology))
    headings = [(size, text) for size, text in lines if text]
    top = GAP + _TEXT_LINE * len(headings)
    width = max(sheet.width, 480 if title or topology.wrap or len(sheet.caption) > 16 else 0)
    foot = top + sheet.height
    words = [(GAP + 8 + row * _TEXT_LINE, *heading) for row, heading in enumerate(headings)]
    words += [(foot + row * _NOTE_LINE, 16, note) for row, note in enumerate(notes)]
    parts = [
        *(paint.fitted(width / 2 + y * 1j, size, width - 2 * GAP, it) for y, size, it in words),
        f'<g transform="translate({(width - sheet.width) // 2} {top})">',
        f"<defs>{''.join(sheet.definitions())}</defs>",
        *contents,
        "</g>",
    ]
    return Panel(width, foot + _NOTE_LINE * len(notes), "\n".join(parts))


def side_by_side(panels: Sequence[Panel]) -> Panel:
    """In as few rows as a page allows."""
    width, height = max(it.width for it in panels), max(it.height for it in panels)
    down = math.ceil(len(panels) / max(_WIDEST_ROW // width, 1))
    across, pitch = math.ceil(len(panels) / down), width + 2 * GAP
    placed = (
        f'<g transform="translate({at % across * pitch} {at // across * height})">{it.svg}</g>'
        for at, it in enumerate(panels)
    )
    return Panel(across * pitch - 2 * GAP, down * height, "\n".join(placed))


def document(shown: Panel, title: str = "") -> str:
    width, height = shown.width, shown.height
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
    return "\n".join([*parts, f"{shown.svg}</svg>\n"])
