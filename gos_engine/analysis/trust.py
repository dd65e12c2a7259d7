"""How large a loss each analyst can be believed about. `benchmarks.reviews` measures it."""

from gos_engine.rules.topology import Topology

BUILTIN = "GOs"

_KATAGO_POINTS = 3.0


def least_mistake(analyst: str, topology: Topology) -> float | None:
    """The points that two looks must each find lost. None where the analyst is only rough."""
    if analyst != BUILTIN:
        return _KATAGO_POINTS
    return 4.0 if topology.shape == (9, 9) else None
