"""An analysis as SVG: who leads, whose each point is, and the best moves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from gos_engine.pictures import paint
from gos_engine.pictures.sheets import Sheet
from gos_engine.pictures.svg import document, panel, sheet_for, stones_at, stones_on
from gos_engine.rules.notation import point_name
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, Topology

_FAINTEST = 0.1  # of the ownership that is shown
_DOOMED = 0.4  # how surely a stone's point must be the other side's, for it to be marked


class Judged(Protocol):
    """For the side to move, or None where there was no search."""

    @property
    def win_rate(self) -> float | None: ...

    @property
    def lead(self) -> float | None: ...


class Suggested(Judged, Protocol):
    @property
    def point(self) -> Point | None: ...


def analysis_svg(
    position: Position, value: Judged, moves: Sequence[Suggested], owners: Mapping[Point, float]
) -> str:
    """A board that is too large to draw whole shows the slice of the best move."""
    topology = position.topology
    ranks = {it.point: rank for rank, it in enumerate(moves, 1) if it.point is not None}
    sheet = sheet_for(topology, next(iter(ranks), position.last_stone))
    notes = [_note(rank, move, topology) for rank, move in enumerate(moves, 1)]
    contents, title = _contents(sheet, position, ranks, owners), _title(position, value)
    return document(panel(topology, sheet, title, contents, notes), title)


def _contents(
    sheet: Sheet, position: Position, ranks: Mapping[Point, int], owners: Mapping[Point, float]
) -> Iterator[str]:
    stones = stones_at(sheet, position.topology, position.board.at)
    yield from sheet.boards(covered={*stones, *ranks})
    for point, (at, *_) in sheet.places.items():
        if abs(owner := owners.get(point, 0)) >= _FAINTEST:
            yield paint.shade(at, owner)
    yield from stones_on(sheet, stones, {}, position.last_stone)
    for point, (at, *_) in sheet.places.items():
        if point in ranks:
            yield paint.suggestion(at, ranks[point])
        elif owners.get(point, 0) * stones.get(point, 0) <= -_DOOMED:
            yield paint.doom(at, stones[point])


def _title(position: Position, value: Judged) -> str:
    if position.ended:
        return "The game is over"
    return f"{position.to_move.name.title()} to play{_standing(value)}"


def _note(rank: int, move: Suggested, topology: Topology) -> str:
    name = "Pass" if move.point is None else point_name(move.point, topology)
    return f"({rank}) {name}{_standing(move)}"


def _standing(value: Judged) -> str:
    if value.lead is None or value.win_rate is None:
        return ""
    side = "behind" if round(value.lead, 1) < 0 else "ahead"
    return f": {abs(value.lead):.1f} {side}, wins {value.win_rate:.0%}"
