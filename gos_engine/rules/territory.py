"""Territory as Japanese rules have it, from adjacency alone.

Narrow gaps in borders are closed, and the start is the regions that one colour then owns by area.
Three kinds of point are withheld:

- A false eye, where stones with no eye of their own must connect.
- Any other defence that filling the neutral points forces, as `ending.py` reads it out.
- The eyes of a seki. Stones that were left alive with less than two eyes can live no other way.

Only groups beside owned points are visited, so the cost follows the stones.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.borders import closed
from gos_engine.rules.color import Color
from gos_engine.rules.ending import Premises, forced_defences
from gos_engine.rules.eye_spaces import EyeSpaces
from gos_engine.rules.topology import MAX_SIDE, Point

# With a row of points for each stone, this covers any region but the open space of a huge board,
# which is no eye and is counted whole.
_EXAMINED_POINTS = 4096


class Territories(NamedTuple):
    regions: Regions
    forced: dict[int, Color]  # the points that their owners must fill, which count for no one


def territories(
    board: Board, dead: set[int], lifted: Iterable[int] = (), *, plays_out: bool = True
) -> Territories:
    """Unless it `plays_out`, no gap is closed and no defence is read."""
    if plays_out:
        board, dead = closed(board, dead)
    regions = areas(board, dead)
    owner = examined(board, regions)
    spaces = EyeSpaces(board, dead, owner)
    in_seki = spaces.in_seki()
    filled = spaces.false_eyes() - in_seki
    if plays_out:
        # Where dead stones make an eye false, capturing them may be the cheaper defence.
        doubtful = {at for at in filled if dead.intersection([at, *board.topology.neighbours(at)])}
        filled -= doubtful
        premises = Premises(owner.keys() - in_seki, filled, spaces.cramped(), set(lifted))
        filled |= forced_defences(board, dead, premises)
        if doubtful - filled:
            filled |= doubtful & _spaces_after(board, dead, owner, filled).false_eyes()
    withheld = {board.topology.point(at): owner[at] for at in filled | in_seki}
    return Territories(Withholding(regions, withheld), {at: owner[at] for at in filled})


def _spaces_after(
    board: Board, dead: set[int], owner: dict[int, Color], moves: set[int]
) -> EyeSpaces:
    """The eye spaces once the owners have played on these points."""
    board = board.copy()
    for move in moves:
        board.put(move, owner[move])
    left = dead - moves
    left -= {stone for stone in left if not board.group(stone, enough=1).liberties}
    for stone in dead - moves - left:
        board.put(stone, 0)
    return EyeSpaces(board, left, {at: color for at, color in owner.items() if at not in moves})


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
