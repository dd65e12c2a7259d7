"""The room in which a network judges the positions of one board, and its judgement."""

import functools
import itertools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.lanes import WIDTH
from gos_engine.kernels.limits import SEARCH_POINTS, plane_sides
from gos_engine.kernels.weights import aligned_record
from gos_engine.rules.topology import Topology

Verdict: TypeAlias = Any  # a record of `new_verdict`

NEAR, ACROSS = 0, 1
_MOST_LINKS = 64  # of one kind at a point; the centre of 3^6 has 60 squares around it

# The features that depend on the board alone. `features.py` has the rest.
_ON_BOARD = 1
_THIRD_LINE, _FOURTH_LINE, _SMALL_PLANE, _LARGE_PLANE = 1 << 28, 1 << 29, 1 << 30, 1 << 31
_SIDES = 1 << 53  # six bits: from 3 to 8 neighbours
_DENSE = 1 << 59  # two bits: the board's points have over 4 and over 5 on average


@functools.lru_cache(maxsize=16)
def links(topology: Topology) -> tuple[list[list[int]], list[list[int]]]:
    """For each point its neighbours, and the points across a square from it."""
    near = [list(topology.neighbours(point)) for point in range(topology.size)]
    around = [set(each) for each in near]
    across = [
        sorted({far for one, other in pairs for far in around[one] & around[other]} - {point})
        for point, pairs in enumerate(itertools.combinations(each, 2) for each in near)
    ]
    return near, [each[:_MOST_LINKS] for each in across]


def _plane_features(rows: int, columns: int) -> NDArray[np.int64]:
    row, column = np.indices((rows, columns)).reshape(2, -1)
    line = np.min([row, column, rows - 1 - row, columns - 1 - column], axis=0)
    size = _SMALL_PLANE * (rows * columns < 100) | _LARGE_PLANE * (rows * columns > 250)
    return np.asarray(size | _THIRD_LINE * (line == 2) | _FOURTH_LINE * (line == 3))


def _graph_features(degrees: NDArray[np.int64]) -> NDArray[np.int64]:
    dense = int(degrees.mean() > 4) + 2 * int(degrees.mean() > 5)
    return np.asarray(_DENSE * dense | _SIDES * ((1 << (degrees.clip(2, 8) - 2)) - 1))


def new_verdict(topology: Topology, *, plane: bool) -> Verdict:
    """`plane` is for the plane network, which needs a flat board. All is for the side to move."""
    points = (SEARCH_POINTS,)
    verdict = aligned_record(
        [
            # A layer reads three cells side by side. A plane has a cell a point, and a border of
            # zeros. A graph has three: the mean of the neighbours, the point, and a wider view.
            ("trunk", np.float32, (3 * SEARCH_POINTS, WIDTH)),
            ("branch", np.float32, (3 * SEARCH_POINTS, WIDTH)),
            ("pooled", np.float32, (SEARCH_POINTS, WIDTH)),  # each chain's total, at its first
            ("overview", np.float32, (WIDTH,)),  # the mean of the whole board
            ("zeros", np.float32, (WIDTH,)),
            ("cell", np.int64, points),  # where each point lies in the trunk and the branch
            ("fixed", np.int64, points),
            ("features", np.int64, points),
            ("chain", np.int64, points),  # the same point for all of a group or an empty region
            ("chain_size", np.int64, points),
            ("eyes", np.int64, points),  # this and the next hold at a group's head
            ("last_eye", np.int64, points),
            ("link_count", np.int64, (2, SEARCH_POINTS)),
            ("links", np.uint16, (2, SEARCH_POINTS, _MOST_LINKS)),
            ("inverse", np.float32, (SEARCH_POINTS + 1,)),  # 1 / n
            ("chain_share", np.float32, (SEARCH_POINTS + 1,)),  # by the chain's size
            ("owner", np.float32, points),
            ("logit", np.float32, points),
            ("pass_logit", np.float64),
            ("lead", np.float64),  # in area, without komi
            ("spread", np.float64),  # the lead that changes the odds by a factor of e
            ("plane", np.int64),
        ]
    )
    size = topology.size
    if plane and (sides := plane_sides(topology)):
        verdict["plane"], verdict["fixed"][:size] = True, _ON_BOARD | _plane_features(*sides)
        return verdict
    for kind, table in enumerate(links(topology)):
        for point, others in enumerate(table):
            verdict["link_count"][kind, point] = len(others)
            verdict["links"][kind, point, : len(others)] = others
    counts = np.arange(SEARCH_POINTS + 1).clip(1)
    verdict["inverse"], verdict["chain_share"] = 1 / counts, chain_share(counts)
    verdict["cell"] = 3 * np.arange(SEARCH_POINTS) + 1
    verdict["fixed"][:size] = _ON_BOARD | _graph_features(verdict["link_count"][NEAR, :size])
    return verdict


def chain_share(sizes: NDArray[np.integer]) -> NDArray[np.float64]:
    """What a chain's total is scaled by: less than a mean dilutes, yet bounded for a huge one."""
    return np.asarray(1 / np.maximum(np.sqrt(sizes), sizes / 4))
