"""What makes a count unsafe to accept: an open border, or a group whose fate hangs on a move."""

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
    unsettled: tuple[Point, ...]  # the stones of such groups


def doubts(board: Board, dead: set[int], counted: Regions) -> Doubts:
    """The open space of a huge board is no open border."""
    owner, claimed = examined(board, areas(board, dead)), set(examined(board, counted))
    spaces = EyeSpaces(board, dead, owner)
    gaps, stones = set[int](), spaces.cramped() | spaces.stranded()
    for patch in patches(board, owner):
        shares = Shares(patch, dead)
        gaps.update(patch.indices(shares.open_borders(patch.points(claimed))))
        for group in _unsettled(shares):
            stones.update(patch.indices(group))
    return Doubts(*(tuple(map(board.topology.point, sorted(it))) for it in (gaps, stones)))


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
