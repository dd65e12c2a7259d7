"""The room in which a network judges the positions of one board, and its judgement."""

from typing import Any, TypeAlias

import numpy as np

from gos_engine.kernels.inputs import MOST_LINKS, chain_share, fixed_features, links
from gos_engine.kernels.limits import SEARCH_POINTS, plane_sides
from gos_engine.kernels.weights import WIDTH, aligned_record
from gos_engine.rules.topology import Topology

Verdict: TypeAlias = Any  # a record of `new_verdict`

NEAR, ACROSS = 0, 1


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
            ("links", np.uint16, (2, SEARCH_POINTS, MOST_LINKS)),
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
    verdict["fixed"][: topology.size] = fixed_features(topology, plane=plane)
    if plane and plane_sides(topology):
        verdict["plane"] = True
        return verdict
    for kind, table in enumerate(links(topology)):
        for point, others in enumerate(table):
            verdict["link_count"][kind, point] = len(others)
            verdict["links"][kind, point, : len(others)] = others
    counts = np.arange(SEARCH_POINTS + 1).clip(1)
    verdict["inverse"], verdict["chain_share"] = 1 / counts, chain_share(counts)
    verdict["cell"] = 3 * np.arange(SEARCH_POINTS) + 1
    return verdict
