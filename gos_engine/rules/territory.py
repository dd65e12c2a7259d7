"""Territory as Japanese rules have it, from adjacency alone.

The last gaps in borders are closed, and the start is the regions that one colour then owns by area.
Three kinds of point are withheld:

- A false eye, where stones with no eye of their own must connect.
- Any other defence that filling the neutral points forces, as `ending.py` reads it out.
- The eyes of a seki. Stones that were left alive with less than two eyes can live no other way.

Only groups beside owned points are visited, so the cost follows the stones.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.borders import PATCH_POINTS
from gos_engine.rules.closing import closing
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.ending import Premises, forced_defences
from gos_engine.rules.eye_spaces import EyeSpaces
from gos_engine.rules.topology import MAX_SIDE, Point

# With a row of points for each stone, this covers any region but the open space of a huge board,
# which is no eye and is counted whole.
_EXAMINED_POINTS = 4096


class Territories(NamedTuple):
    regions: Regions
    forced: dict[int, Color]  # the points that their owners must fill, which count for no one


class Closed(NamedTuple):
    board: Board
    dead: set[int]
    forced: dict[int, Color]  # the stones that it took inside territories


class _Survey:
    """The owned points of a board, and what their shapes alone say of them."""

    def __init__(self, board: Board, dead: set[int]) -> None:
        self.regions = areas(board, dead)
        self.owner = examined(board, self.regions)
        self._spaces = EyeSpaces(board, dead, self.owner)
        self.in_seki = self._spaces.in_seki()
        self.false_eyes = self._spaces.false_eyes() - self.in_seki
        # Where dead stones make an eye false, capturing them may be the cheaper defence.
        near = board.topology.neighbours
        self.doubtful = {at for at in self.false_eyes if dead.intersection([at, *near(at)])}

    def premises(self, lifted: Iterable[int]) -> Premises:
        territory, false_eyes = self.owner.keys() - self.in_seki, self.false_eyes - self.doubtful
        return Premises(territory, false_eyes, self._spaces.cramped(), set(lifted))


def territories(
    board: Board, dead: set[int], lifted: Collection[int] = (), *, plays_out: bool = True
) -> Territories:
    """Unless it `plays_out`, no gap is closed and no defence is read."""
    board, dead, forced = closed(board, dead, lifted) if plays_out else Closed(board, dead, {})
    survey = _Survey(board, dead)
    owner, filled = survey.owner, survey.false_eyes
    if plays_out:
        filled = filled - survey.doubtful | forced_defences(board, dead, survey.premises(lifted))
        if survey.doubtful - filled:
            left = {at: color for at, color in owner.items() if at not in filled}
            after = _after(board, dead, {at: owner[at] for at in filled})
            filled |= survey.doubtful & EyeSpaces(*after, left).false_eyes()
    withheld = {board.topology.point(at): owner[at] for at in filled | survey.in_seki}
    forced |= {at: owner[at] for at in filled}
    return Territories(Withholding(survey.regions, withheld), forced)


def closed(board: Board, dead: set[int], lifted: Iterable[int] = ()) -> Closed:
    """The board once the last gaps in its borders are played. A huge one stays as it is."""
    if board.topology.size > PATCH_POINTS:
        return Closed(board, dead, {})
    borders, defences = closing(board, dead, _Survey(board, dead).premises(lifted))
    forced = {at: COLORS[color] for at, color in defences.items()}
    return Closed(*_after(board, dead, borders | defences), forced)


def _after(board: Board, dead: set[int], moves: Mapping[int, int]) -> tuple[Board, set[int]]:
    """The board with these stones, and the dead ones that they leave on it."""
    board = board.copy()
    for move, color in moves.items():
        board.put(move, color)
    left = dead - moves.keys()
    taken = {stone for stone in left if not board.group(stone, enough=1).liberties}
    for stone in taken:
        board.put(stone, 0)
    return board, left - taken


def examined(board: Board, regions: Regions) -> dict[int, Color]:
    """The owned points, but for the open space of a huge board."""
    listed = regions.territory(_EXAMINED_POINTS + MAX_SIDE * board.stone_count)
    return {board.topology.index(point): color for point, color in listed}


@dataclass(frozen=True, slots=True)
class Withholding:
    regions: Regions
    withheld: dict[Point, Color]

    def held(self) -> Counter[Color]:
        return self.regions.held() - Counter(self.withheld.values())

    def territory(self, limit: int) -> Iterator[tuple[Point, Color]]:
        return (owned for owned in self.regions.territory(limit) if owned[0] not in self.withheld)
