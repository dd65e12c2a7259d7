"""How large a loss each analyst can be believed about. `benchmarks.reviews` measures it."""

from gos_engine.kernels.limits import plane_sides
from gos_engine.rules.topology import Topology

BUILTIN = "GOs"

_KATAGO = 4.0
_SMALL_PLANE, _LARGE_PLANE, _SLAB, _CRYSTAL = 7.0, 10.0, 5.0, 7.0
_CRYSTAL_POINTS = 81


def least_mistake(analyst: str, topology: Topology) -> float | None:
    """The points that a second look must find lost. None where the analyst is only rough.

    The built-in one is rough but on the boards that were measured, and flat ones between them.
    """
    if analyst != BUILTIN:
        return _KATAGO
    if topology.sheet:
        return _CRYSTAL if topology.size <= _CRYSTAL_POINTS else None
    if (sides := plane_sides(topology)) and all(9 <= side <= 19 for side in sides):
        return _SMALL_PLANE if sides == (9, 9) else _LARGE_PLANE
    return _SLAB if topology.boxed and sorted(topology.shape) == [2, 5, 5] else None
