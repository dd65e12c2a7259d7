"""Who will own each point, and so which stones are dead. Importing this imports numba."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.builtin.life import Owners, dead_stones_by, outrun_groups, unsure_groups
from gos_engine.analysis.builtin.reading import Reader
from gos_engine.kernels.search import Search
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

# The network's share of the estimate. Playouts know better whether a large group has two eyes,
# and where they all but agree that it has not, the network must not be able to save it.
_PLANE_SHARE, _GRAPH_SHARE = 0.33, 0.2


class Estimate(NamedTuple):
    owners: NDArray[np.float64]  # by flat index, from 1 for Black to -1 for White
    par: float  # Black's lead in a typical ending


def estimate(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> Estimate:
    search.set_position(position)
    endings = search.endings(playouts, interrupted)
    owners = endings.mean(axis=0)
    share = _PLANE_SHARE if search.on_plane else _GRAPH_SHARE
    owners += share * (search.network_owners() - owners)
    return Estimate(owners, float(owners.sum()))


def dead_at_the_end(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> list[int]:
    """Estimates misjudge capturing races, so the loser of one is lifted for a second look."""
    board, point = position.board, position.topology.point
    owners = _at_rest(search, position, playouts, interrupted)
    reader = Reader(board.copy(), 3, interrupted)
    lost = [it.stones for it in unsure_groups(owners, board) if reader.is_lost(it.stones[0])]
    lost += [it.stones for it in outrun_groups(owners, board, interrupted)]
    if lost:
        lifted = position.copy()
        lifted.push(Setup(tuple((point(stone), 0) for stone in max(lost, key=len))))
        owners = _at_rest(search, lifted, playouts, interrupted)
    return dead_stones_by(owners, board, interrupted)


def _at_rest(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> Owners:
    """Play has stopped, so neither side has the move: each gets it in half of the playouts."""
    owners = np.zeros(position.topology.size)
    for color in Color:
        resumed = position.copy()
        resumed.push(Setup(to_move=color))
        owners += estimate(search, resumed, playouts // 2, interrupted).owners / 2
    return owners
