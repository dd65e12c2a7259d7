"""Who owns the points of a patch, and where a border between the two sides was left open."""

from collections.abc import Iterable, Iterator

from gos_engine.rules.board import Board
from gos_engine.rules.eyes import connected_parts
from gos_engine.rules.fights import OUTSIDE, Patch

_PATCH_POINTS = 2048  # a move costs more as a patch grows, so a larger one is not read
# A space is all but enclosed if a few stones close it: so many, and one more as it grows.
_BLOCKS, _BLOCKS_AROUND_DEAD, _POINTS_A_BLOCK = 2, 4, 16
_ENDING_POINTS = 12  # with fewer enclosed, closing gaps may no more than double them
_STRAY_POINTS = 8  # neutral ones of a finished game that lie in no strip


def patches(board: Board, territory: Iterable[int]) -> Iterator[Patch]:
    """A small board whole. Of a larger one, each cluster of territories with the stones around."""
    topology = board.topology
    if topology.size <= _PATCH_POINTS:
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
        if len(cluster) <= _PATCH_POINTS:
            yield Patch(board, cluster)


def closed(board: Board, dead: set[int]) -> tuple[Board, set[int]]:
    """The board with a stone in each narrow gap of a border, and the dead still on it."""
    if board.topology.size > _PATCH_POINTS:
        return board, dead
    patch = Patch(board, range(board.topology.size))
    shares = before = Shares.of(patch, dead)
    for blocks_of in Shares.around_dead, Shares.around_leaks:
        shares = shares.with_stones({color: blocks_of(shares, color) for color in (1, -1)})
    # A board or a region that would still be open was not finished, and is left as it is.
    still_open, gained = shares.neutral & ~shares.strips(), shares.owned[1] | shares.owned[-1]
    enclosed = before.owned[1] | before.owned[-1]
    is_early = enclosed.bit_count() < min((gained & ~enclosed).bit_count(), _ENDING_POINTS)
    if is_early or still_open.bit_count() > _STRAY_POINTS:
        return board, dead
    finished = sum(
        region
        for region in patch.parts(before.neutral)
        if 2 * (region & still_open).bit_count() <= (region & gained).bit_count()
    )
    board = board.copy()
    for color, living in shares.living.items():
        for index in patch.indices(living & finished):
            board.put(index, color)
    return board, dead.difference(patch.indices(finished & ~shares.dead))


class Shares:
    """The points of a patch, as sets by colour, once the dead stones are lifted."""

    def __init__(self, patch: Patch, dead: int, living: dict[int, int]) -> None:
        self.patch, self.dead, self.living = patch, dead, living
        self._beside = {color: patch.around(stones) for color, stones in self.living.items()}
        self.owned, self.neutral = {1: 0, -1: 0}, 0
        for region in patch.parts(patch.whole & ~(self.living[1] | self.living[-1])):
            reached = [color for color, beside in self._beside.items() if region & beside]
            if len(reached) == 1 and not patch.around(region) & OUTSIDE:
                self.owned[reached[0]] |= region
            else:
                self.neutral |= region

    @classmethod
    def of(cls, patch: Patch, dead: set[int]) -> "Shares":
        gone = patch.points(dead)
        return cls(patch, gone, {color: stones & ~gone for color, stones in patch.stones.items()})

    def with_stones(self, stones: dict[int, int]) -> "Shares":
        """Points that both colours want go to neither."""
        new = {color: stones[color] & ~stones[-color] for color in (1, -1)}
        living = {color: self.living[color] | new[color] for color in (1, -1)}
        return Shares(self.patch, self.dead & ~(new[1] | new[-1]), living)

    def strips(self) -> int:
        """The neutral points that lie within two steps of both colours."""
        around = self.patch.around
        black, white = (self.neutral & self._beside[color] for color in (1, -1))
        return self.neutral & (black | around(black)) & (white | around(white))

    def around_dead(self, color: int) -> int:
        """The neutral points that a colour would fill to shut in the other's dead stones."""
        patch, blocks = self.patch, 0
        gaps = self.neutral & self._beside[-color]
        for space in patch.parts(self.neutral & ~gaps):
            if space & self.dead & patch.stones[-color]:
                blocks |= self._closing(color, space, gaps, _BLOCKS_AROUND_DEAD)
        return blocks

    def around_leaks(self, color: int) -> int:
        """The moves that close what a colour all but encloses, once the other steps in."""
        patch, blocks = self.patch, 0
        gaps = self.neutral & self._beside[-color]
        line = self.neutral & patch.around(gaps) & ~gaps
        for space in patch.parts(self.neutral & ~gaps & ~line):
            closing = self._closing(color, space, line, _BLOCKS)
            if space.bit_count() >= 2 * closing.bit_count():
                blocks |= closing
        return blocks

    def _closing(self, color: int, space: int, line: int, few: int) -> int:
        """The points of a line that close a space, if they are few and extend its wall."""
        blocks, beside = self.patch.around(space) & line, self._beside[color]
        is_narrow = blocks.bit_count() <= few + space.bit_count() // _POINTS_A_BLOCK
        return blocks if is_narrow and space & beside and (blocks & ~beside).bit_count() < 2 else 0

    def open_borders(self) -> int:
        """Where the two sides meet, in each neutral region that is more than a strip."""
        around, strips, found = self.patch.around, self.strips(), 0
        for region in self.patch.parts(self.neutral):
            black, white = (region & self._beside[color] for color in (1, -1))
            if not (black and white and region & ~strips) or around(region) & OUTSIDE:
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
