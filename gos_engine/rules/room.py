"""What the stones played so far make of some neutral points: whose each is, if anyone's."""

from typing import NamedTuple

from gos_engine.rules.fights import Patch, bits

BLOCK_COST = 2  # points, for each block that its side has put off
_SPACE_BEHIND = 4  # points, by which a move is more urgent if it leads into a larger space


class Room(NamedTuple):
    open: int  # the points that still reach both sides
    enclosed: dict[int, int]  # the others, by colour
    blocks: dict[int, int]  # where a colour has yet to close a space behind them
    keys: list[int]  # the open points that bear on territory, the likeliest moves first

    def points(self, color: int) -> int:
        return self.enclosed[color].bit_count() - BLOCK_COST * self.blocks[color].bit_count()


def room_of(patch: Patch, dame: int, living: dict[int, int], owned: dict[int, int]) -> Room:
    """`owned` is each colour's territory with what it all but encloses. The rest is open."""
    stones = living[1] | living[-1]
    free = dame & ~stones
    beyond = ~(stones | free | owned[1] | owned[-1])
    beside, reach = {}, {}
    for color in living:
        sources = living[color] | owned[color] & ~stones | beyond
        beside[color] = sum(point for point in bits(free) if patch.near[point] & sources)
        reach[color] = patch.spread(beside[color], free)
    between = reach[1] & reach[-1]
    blocks = {
        color: patch.around(between | living[-color] & dame) & owned[color] & ~stones
        for color in living
    }
    behind = blocks[1] | blocks[-1]
    stakes = between & ~(beside[1] & beside[-1]) | behind

    def rank(point: int) -> tuple[bool, int]:
        space = patch.spread(patch.near[point] & stakes, stakes & ~point)
        return bool(point & stakes), -space.bit_count() - _SPACE_BEHIND * bool(space & behind)

    keys = sorted((point for point in bits(between) if patch.near[point] & stakes), key=rank)
    return Room(between, {color: reach[color] & ~between for color in living}, blocks, keys)
