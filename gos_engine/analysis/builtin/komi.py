"""The komi that gives both colours the same chance in an even game, counted by area.

This module does not import numba.
"""

from typing import NamedTuple

from gos_engine.rules.topology import Box, Topology


class FairKomi(NamedTuple):
    komi: float | None  # None where the first move takes the whole board, so that none is fair
    measured: bool  # by self-play on this very board; otherwise it is an estimate


_BOXES: dict[tuple[int, ...], float | None] = {(9, 9): 7.5, (19, 19): 7.5, (3, 3, 3): None}


def fair_komi(topology: Topology) -> FairKomi | None:
    """None for a board of which nothing is known."""
    if not isinstance(topology, Box):
        return FairKomi(6.5, measured=False)
    sides = tuple(sorted((side for side in topology.shape if side > 1), reverse=True))
    return FairKomi(_BOXES[sides], measured=False) if sides in _BOXES else None
