"""Runs of moves as a Go book prints them, for a page that holds many."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_letters
from typing import NamedTuple

from gos_engine.pictures import paint
from gos_engine.pictures.sheets import CrystalSheet, Sheet, SliceSheet
from gos_engine.pictures.svg import stones_on
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.topology import Point, Topology

_FEWEST_MOVES, _MOST_MOVES = 10, 50  # in a figure; each may need one of the 52 letters
_WIDEST, _TALLEST = 1500, 2000  # of a sheet whose numbers can still be read on paper


@dataclass
class Figure:
    """A captured stone stays in it, so a later move on that point becomes a note.

    A note is the move's number, with the label of the stone on its point or None for a pass.
    """

    stones: dict[Point, int]
    labels: dict[Point, int | str] = field(default_factory=dict)
    notes: list[tuple[int, int | str | None]] = field(default_factory=list)
    framed: Point | None = None

    def add(self, number: int, move: Move) -> None:
        if move.point is None:
            self.notes.append((number, None))
        elif move.point in self.stones:
            lettered = sum(isinstance(label, str) for label in self.labels.values())
            self.notes.append((number, self.labels.setdefault(move.point, ascii_letters[lettered])))
        else:
            self.stones[move.point], self.labels[move.point] = move.player, number


def _runs(line: Sequence[Node], length: int) -> Iterator[list[Node]]:
    """Stones that are set up in the middle of a game begin a new run."""
    run: list[Node] = []
    for node in line:
        action = node.action
        full = isinstance(action, Move) and (node.number - 1) % length == 0
        if run and (full or (isinstance(action, Setup) and action.stones)):
            yield run
            run = []
        if isinstance(action, Move):
            run.append(node)
    if run:
        yield run


def figures_of(cursor: Cursor, line: Sequence[Node]) -> Iterator[tuple[list[Node], Figure]]:
    """Each with the moves that it shows, about one for every three points. It moves the cursor."""
    length = min(max(round(cursor.position.topology.size / 3, -1), _FEWEST_MOVES), _MOST_MOVES)
    for run in _runs(line, int(length)):
        cursor.goto(run[0].parent or run[0])
        figure = Figure(dict(cursor.position.stones))
        for node in run:
            assert isinstance(node.action, Move)
            figure.add(node.number, node.action)
        yield run, figure


class Drawing(NamedTuple):
    caption: str  # which slice, if it is not the whole board
    svg: str


class Sheets:
    """A board on one sheet if that can be read on paper, or else on a sheet for each slice."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._first: Sheet
        if topology.sheet:
            self._first, self._drawn = CrystalSheet(topology, None), topology.dimension
        else:
            for count in (4, 3, 2):
                self._drawn = min(count, topology.dimension)
                self._first = self._slice((0,) * (topology.dimension - self._drawn))
                if self._first.width <= _WIDEST and self._first.height <= _TALLEST:
                    break
        self.width = self._first.width
        self.is_whole = self._drawn == topology.dimension

    def _slice(self, fixed: Point) -> SliceSheet:
        focus = (0,) * self._drawn + fixed
        return SliceSheet(self._topology, tuple(range(self._drawn)), focus, None)

    def definitions(self) -> str:
        """To stand once on the page, for all its drawings."""
        return f"<defs>{paint.PAINTS}{''.join(self._first.definitions())}</defs>"

    def draw(self, figure: Figure) -> Iterator[Drawing]:
        """A slice with nothing on it is left out."""
        if self.is_whole:
            yield Drawing("", _drawn(self._first, figure, figure.stones))
            return
        slices: dict[Point, dict[Point, int]] = {}
        for point, color in figure.stones.items():
            slices.setdefault(point[self._drawn :], {})[point] = color
        if figure.framed is not None:
            slices.setdefault(figure.framed[self._drawn :], {})
        for fixed, stones in sorted(slices.items()):
            sheet = self._slice(fixed)
            yield Drawing(sheet.caption, _drawn(sheet, figure, stones))


def _drawn(sheet: Sheet, figure: Figure, stones: Mapping[Point, int]) -> str:
    parts = [*sheet.boards(covered=stones), *stones_on(sheet, stones, figure.labels, None)]
    if figure.framed is not None and figure.framed in sheet.places:
        parts.append(paint.frame(sheet.places[figure.framed][0]))
    return f'<svg viewBox="0 0 {sheet.width} {sheet.height}">{"".join(parts)}</svg>'
