"""Who will own each point. Importing this imports numba."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position

# The network's share of the estimate. Playouts know better whether a large group has two eyes,
# and where they all but agree that it has not, the network must not be able to save it.
_PLANE_SHARE, _GRAPH_SHARE = 0.33, 0.2


class Estimate(NamedTuple):
    owners: NDArray[np.float64]  # by flat index, from 1 for Black to -1 for White
    par: float  # Black's lead in a typical ending
    played: NDArray[np.float64]  # the owners by the playouts alone


def estimate(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> Estimate:
    search.set_position(position)
    played = search.endings(playouts, interrupted).mean(axis=0)
    share = _PLANE_SHARE if search.on_plane else _GRAPH_SHARE
    owners = played + share * (search.network_owners() - played)
    return Estimate(owners, float(owners.sum()), played)
