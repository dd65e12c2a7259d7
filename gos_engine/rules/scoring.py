"""Counting a board under a rule set."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gos_engine.rules.actions import COUNT_EDITION
from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.doubts import Doubts, doubts
from gos_engine.rules.errors import GosError
from gos_engine.rules.first_edition import first_edition_territories
from gos_engine.rules.resumption import Stop, restored
from gos_engine.rules.rules import Rules
from gos_engine.rules.territory import territories
from gos_engine.rules.topology import Point, format_point

_MISREAD_POINTS = 3  # the most by which an ending with no other doubt has been miscounted


@dataclass(frozen=True, slots=True)
class Score:
    """Each side's points, before White's komi and compensation for a handicap."""

    black: int
    white: int
    komi: float
    compensation: int = field(default=0, repr=False)

    @property
    def margin(self) -> float:
        """Black's lead after komi and compensation."""
        return self.black - self.white - self.compensation - self.komi

    @property
    def winner(self) -> Color | None:
        return None if not self.margin else Color.BLACK if self.margin > 0 else Color.WHITE


class Holding(NamedTuple):
    """The terms of one side's points. One that the rules do not count is None."""

    stones: int | None
    territory: int
    prisoners: int | None


@dataclass(frozen=True)
class Tally:
    """A score, with how it came about. Each side's territory is its points in `regions`."""

    score: Score
    holdings: dict[Color, Holding]
    regions: Regions
    forced: dict[Point, Color]  # where its owner had to defend a territory, which loses the point
    lifted: tuple[Point, ...]  # stones played only to settle life and death, and counted as absent
    board: Board = field(repr=False)
    dead: set[int] = field(repr=False)
    is_read_out: bool = field(repr=False)  # the ending was read, and may be a little off

    @functools.cached_property
    def doubts(self) -> Doubts:
        """Read out when first asked for, which may take as long as a count by territory."""
        is_close = self.is_read_out and abs(self.score.margin) <= _MISREAD_POINTS
        return doubts(self.board, self.dead, self.regions, is_close)


def tally(
    board: Board,
    dead: set[int],
    rules: Rules,
    captures: Mapping[Color, int],
    stops: Sequence[Stop] = (),
    edition: int = COUNT_EDITION,
) -> Tally:
    """`dead` holds whole groups, and `captures` the prisoners that each colour took in play."""
    as_played, point = (board.copy(), dead), board.topology.point
    is_read_out = not rules.counts_area and edition > 1
    forced, lifted = dict[int, Color](), list[int]()
    if rules.counts_area:
        regions = areas(board, dead)
    elif edition == 1:
        regions = first_edition_territories(board, dead)
    else:
        if stops:
            board, dead, captures, lifted = restored(board, dead, captures, stops)
        regions, forced = territories(board, dead, lifted)
    held, removed = regions.held(), Counter(map(board.at, dead))
    placed = Counter(color for _, color in board.cells.items())
    holdings = {
        color: Holding(placed[color] - removed[color], held[color], None)
        if rules.counts_area
        else Holding(None, held[color], captures[color] + removed[color.opponent])
        for color in Color
    }
    black, white = (sum(filter(None, holdings[color])) for color in Color)
    score = Score(black, white, rules.komi, rules.compensation)
    defences = {point(at): forced[at] for at in sorted(forced)}
    return Tally(
        score, holdings, regions, defences, tuple(map(point, lifted)), *as_played, is_read_out
    )


def dead_groups(board: Board, marked: Iterable[Point]) -> set[int]:
    """Every stone of the groups that have a stone marked."""
    dead: set[int] = set()
    for coordinates in marked:
        point = board.topology.checked(coordinates)
        index = board.topology.index(point)
        if not board.at(index):
            raise GosError("no_stone", "There is no stone at {point}.", point=format_point(point))
        if index not in dead:
            dead.update(board.group(index).stones)
    return dead
