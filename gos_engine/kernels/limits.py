"""Which boards the search takes. This module does not import numba."""

from gos_engine.rules.topology import Topology

# Beyond this, a turn buys fewer playouts than there are moves to try. 11^3 and 6^4 are within it.
SEARCH_POINTS = 1400
PLANE_POINTS = 25 * 25


def plane_sides(topology: Topology) -> tuple[int, int] | None:
    """The rows and columns of a board that is a whole rectangle."""
    sides = [side for side in topology.shape if side > 1]
    return (sides[0], sides[1]) if topology.boxed and len(sides) == 2 else None
