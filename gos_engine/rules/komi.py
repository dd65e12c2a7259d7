"""The komi that gives both colours the same chance in an even game, counted by area."""

from typing import NamedTuple

from gos_engine.rules.topology import Topology

FULL_BOARD = 81  # points: from here up, a board takes the komi of 19x19


class FairKomi(NamedTuple):
    komi: float | None  # None where the first move takes the whole board, so that none is fair
    measured: bool  # by self-play on this very board; otherwise it is an estimate


# `benchmarks.opponents.komi` measures these. The sides are in falling order.
_BOXES = {
    (9, 9): FairKomi(7.5, measured=True),
    (19, 19): FairKomi(7.5, measured=False),
    (5, 5, 2): FairKomi(4.5, measured=True),
    (4, 4, 4): FairKomi(3.5, measured=True),
    (5, 5, 5): FairKomi(1.5, measured=True),
    (3, 3, 3, 3): FairKomi(1.5, measured=True),
    (3, 3, 3): FairKomi(None, measured=True),
}
_TORI: dict[tuple[int, ...], FairKomi] = {(9, 9): FairKomi(1.5, measured=True)}
# Black's first stone takes a crystal's best point, and that is worth more with each neighbour.
_PLAIN_LEAD, _PLAIN_NEIGHBOURS, _PER_NEIGHBOUR = 6, 5, 2.5
_LARGEST_LEAD = 18


def plain_komi(topology: Topology) -> float:
    """By the number of points alone. It is also the komi of a game folder that states none."""
    return 6.5 if topology.size >= FULL_BOARD else 3.5


def is_planar(topology: Topology) -> bool:
    return topology.boxed and sum(side > 1 for side in topology.shape) <= 2


def fair_komi(topology: Topology) -> FairKomi | None:
    """None for a board of which nothing is known."""
    if not topology.sheet:
        sides = tuple(sorted((side for side in topology.shape if side > 1), reverse=True))
        if topology.boxed:
            return _BOXES.get(sides)
        return _TORI.get(sides) if len(topology.wrap) == len(sides) else None
    most = max(len(topology.neighbours(index)) for index in range(topology.size))
    lead = _PLAIN_LEAD + _PER_NEIGHBOUR * max(most - _PLAIN_NEIGHBOURS, 0)
    return FairKomi(min(int(lead), _LARGEST_LEAD, topology.size // 4) + 0.5, measured=False)
