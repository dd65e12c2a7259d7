"""Who owns the points of a patch, and where a border between the two sides was left open."""

from collections.abc import Iterable, Iterator

from gos_engine.rules.board import Board
from gos_engine.rules.eyes import connected_parts
from gos_engine.rules.fights import OUTSIDE, Patch

PATCH_POINTS = 2048  # a move costs more as a patch grows, so a larger one is not read
# A space is all but enclosed if few points lead into it: so many, and one more as it grows.
_WAYS_IN, _WAYS_TO_DEAD, _POINTS_A_WAY = 3, 5, 8


def patches(board: Board, territory: Iterable[int]) -> Iterator[Patch]:
    """A small board whole. Of a larger one, each cluster of territories with the stones around."""
    topology = board.topology
    if topology.size <= PATCH_POINTS:
        yield Patch(board, range(topology.size))
        return

    def beside(indices: set[int]) -> set[int]:
        return {near for index in indices for near in topology.neighbours(index)}

    def groups(indices: set[int]) -> set[int]:
        found: set[int] = set()
        for index in indices:
            if index not in found and board.at(index):
                found.update(board.group(index).stones)
        return found

    def is_shared(index: int) -> bool:
        return not board.at(index) and {1, -1} <= set(map(board.at, topology.neighbours(index)))

    owned = set(territory)
    walls = groups(beside(owned))
    rim = beside(walls)
    dame = set(filter(is_shared, rim - owned))
    for cluster in connected_parts(topology, owned | walls | dame | groups(rim | beside(dame))):
        if len(cluster) <= PATCH_POINTS:
            yield Patch(board, cluster)


class Shares:
    """The points of a patch, as sets by colour, once the dead stones are lifted."""

    def __init__(self, patch: Patch, dead: set[int]) -> None:
        self.patch, self.dead = patch, patch.points(dead)
        self.living = {color: stones & ~self.dead for color, stones in patch.stones.items()}
        self._beside = {color: patch.around(stones) for color, stones in self.living.items()}
        self.owned, self.neutral = {1: 0, -1: 0}, 0
        for region in patch.parts(patch.whole & ~(self.living[1] | self.living[-1])):
            reached = [color for color, beside in self._beside.items() if region & beside]
            if len(reached) == 1 and not patch.around(region) & OUTSIDE:
                self.owned[reached[0]] |= region
            else:
                self.neutral |= region

    def strips(self) -> int:
        """The neutral points that lie within two steps of both colours."""
        around = self.patch.around
        black, white = (self.neutral & self._beside[color] for color in (1, -1))
        return self.neutral & (black | around(black)) & (white | around(white))

    def disputed(self) -> int:
        """The neutral points that one side may yet enclose, since the other is not beside them."""
        return self.neutral & ~(self._beside[1] & self._beside[-1])

    def all_but_enclosed(self, color: int) -> int:
        """The neutral spaces behind the strips that only this colour borders, with few ways in."""
        patch, strips, found = self.patch, self.strips(), 0
        for space in patch.parts(self.neutral & ~strips):
            ways = patch.around(space) & strips
            few = _WAYS_TO_DEAD if (space | ways) & self.dead else _WAYS_IN
            is_narrow = ways.bit_count() <= few + space.bit_count() // _POINTS_A_WAY
            if is_narrow and space & self._beside[color] and not space & self._beside[-color]:
                found |= space
        return found

    def open_borders(self, claimed: int) -> int:
        """Where the two sides meet, in a neutral region that is no mere strip or is counted in."""
        around, strips, found = self.patch.around, self.strips(), 0
        for region in self.patch.parts(self.neutral):
            black, white = (region & self._beside[color] for color in (1, -1))
            if not (black and white and region & (~strips | claimed)) or around(region) & OUTSIDE:
                continue
            # Both spread at one pace, and go no further where they have met.
            while fresh := around(black ^ white) & region & ~(black | white):
                black, white = (
                    black | around(black & ~white) & fresh,
                    white | around(white & ~black) & fresh,
                )
            found |= black & white
            black, white = black & ~white, white & ~black
            found |= black & around(white) | white & around(black)
        return found
