"""Which network a board is searched with, and how. Matches chose all of it."""

from gos_engine.kernels.tree import Tuning
from gos_engine.kernels.weights import Weights, shipped_weights, weights_for
from gos_engine.rules.topology import Topology

PLANE = Tuning(0.6, 0.25, 0.9, 0.7, 0, 0.1, 1.1)
# The network misjudges large groups, which playouts then kill. A short search gains from being
# narrow, and a long one does not.
GRAPH = Tuning(0.6, 0.12, 0.9, 0.35, 0.15, 0.1, 1.2)
# Points. A playout still helps on 13x13, but on 19x19 its result is mostly chance.
_LARGEST_PLAYED_OUT = 250


def tuning_for(weights: Weights, topology: Topology) -> Tuning:
    if not weights.plane:
        return GRAPH
    return PLANE if topology.size <= _LARGEST_PLAYED_OUT else PLANE._replace(network_share=1.0)


def best_setting(topology: Topology) -> tuple[Weights, Tuning]:
    weights = weights_for(topology)
    return weights, tuning_for(weights, topology)


def analyst_setting(topology: Topology) -> tuple[Weights, Tuning]:
    """For figures that people read. A playout's lead is noisy, and leans to whoever is to move."""
    weights, tuning = best_setting(topology)
    own = shipped_weights("analyst") if weights.plane else weights
    return own, tuning._replace(network_share=1.0)
