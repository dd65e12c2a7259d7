"""A place in a record as SVG, with its title, its marks and the numbers of its moves."""

from collections.abc import Iterator

from gos_engine.pictures import paint
from gos_engine.pictures.sheets import Sheet
from gos_engine.pictures.svg import document, panel, sheet_for, stones_on
from gos_engine.record.cursor import Cursor
from gos_engine.record.marks import Mark, annotated
from gos_engine.rules.actions import Move, touched_points
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.sgf.marks import marks_of, visible_points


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


def _contents(sheet: Sheet, position: Position, marks: list[Mark], numbers: bool) -> Iterator[str]:
    """On a stone, a mark takes the place of its number."""
    stones, moves = dict(position.stones), position.moves
    marked = {mark.point for mark in marks if mark.to is None and mark.kind != "selected"}
    yield from sheet.boards(covered=marked.union(stones))
    numbered = _move_numbers(position) if numbers else {}
    last = moves[-1].point if moves else None
    labels = {point: number for point, number in numbered.items() if point not in marked}
    yield from stones_on(sheet, stones, labels, None if last in marked else last)
    for mark in sorted(marks, key=lambda mark: (mark.to is not None, mark.kind == "selected")):
        for at in sheet.places.get(mark.point, [])[:1]:
            if mark.to is None:
                yield from paint.point_mark(at, mark.kind, mark.text, stones.get(mark.point, 0))
            elif mark.to in sheet.places:
                yield from paint.pointer(at, sheet.places[mark.to][0], mark.kind == "arrow")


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
    position, topology = cursor.position, cursor.position.topology
    visible = visible_points(cursor.path, topology)
    sheet = sheet_for(topology, position.last_stone, axes, focus, visible)
    marks = marks_of(annotated(cursor.node).properties, topology)
    title = paint.plain(cursor.kifu.header.name, 200)
    contents = _contents(sheet, position, marks, numbers)
    return document(panel(topology, sheet, title, contents), title).encode()
