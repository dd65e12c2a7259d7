"""What makes a count unsafe to accept: an open border, an unsettled group, or a close reading."""

from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.borders import Shares, patches
from gos_engine.rules.eye_spaces import EyeSpaces
from gos_engine.rules.fights import Reader, bits
from gos_engine.rules.territory import examined
from gos_engine.rules.topology import Point


class Doubts(NamedTuple):
    """Each in row-major order."""

    open_borders: tuple[Point, ...]  # the empty points, or dead stones, where the sides would meet
    unsettled: tuple[Point, ...]  # the stones of the groups whose fate hangs on a move
    unfilled: tuple[Point, ...]  # the neutral points, where a misread defence changes the winner


def doubts(board: Board, dead: set[int], counted: Regions, is_close: bool) -> Doubts:
    """The open space of a huge board is no open border."""
    owner, claimed = examined(board, areas(board, dead)), set(examined(board, counted))
    spaces = EyeSpaces(board, dead, owner)
    gaps, dame, stones = set[int](), set[int](), spaces.cramped() | spaces.stranded()
    for patch in patches(board, owner):
        shares = Shares(patch, dead)
        gaps.update(patch.indices(shares.open_borders(patch.points(claimed))))
        for group in _unsettled(shares):
            stones.update(patch.indices(group))
        if is_close:
            dame.update(patch.indices(_fillable(shares)))
    found = gaps, stones, dame - gaps
    return Doubts(*(tuple(map(board.topology.point, sorted(it))) for it in found))


def _fillable(shares: Shares) -> int:
    """The neutral points beside a group that lacks two eyes of its own, but for those of a seki."""
    patch, reader, found = shares.patch, Reader(shares.patch), 0
    stand = patch.stand(patch.stones[1], patch.stones[-1])
    rims = [patch.around(it) & ~it for it in patch.parts(shares.owned[1] | shares.owned[-1])]
    exposed = 0
    for stones, around in stand.own + stand.other:
        if sum(not rim & ~stones for rim in rims) < 2:
            exposed |= around
    for point in bits(exposed & shares.neutral & ~shares.disputed() & stand.empty):
        played = filter(None, (patch.play(it, point) for it in (stand, stand.passed())))
        if any(not reader.attack(after, after.other[-1][0], 0) for after in played):
            found |= point
    return found


def _unsettled(shares: Shares) -> Iterator[int]:
    """The living groups that can be captured, and the dead ones that can join living stones."""
    patch, reader = shares.patch, Reader(shares.patch)
    for color, living in shares.living.items():
        stand = patch.stand(patch.stones[color], patch.stones[-color])
        for stones, around in stand.own:
            if stones & living:
                if reader.is_weak(stand, around) and reader.attack(stand.passed(), stones, 0):
                    yield stones
                continue
            links = (
                at for at in bits(around & stand.empty & patch.whole) if patch.near[at] & living
            )
            joined = filter(None, (patch.play(stand, link) for link in links))
            if any(not reader.attack(after, after.other[-1][0], 0) for after in joined):
                yield stones
