"""What the tree and an evaluator hand each other. This module does not import numba."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.inputs import TALLIES
from gos_engine.kernels.limits import SEARCH_POINTS

Leaf: TypeAlias = Any  # a record of LEAF
Leaves: TypeAlias = NDArray[Any]  # a batch of them, from one board
Evaluator: TypeAlias = Callable[[Leaves], None]

DEEPEST = 100
CHAINS, ARMIES = 0, 1
ANSWERS = "logit", "owner", "pass_logit", "lead", "spread"

_POINTS = (SEARCH_POINTS,)
LEAF = np.dtype(
    [
        # An evaluator reads these, which are as the side to move sees them.
        ("features", np.int64, _POINTS),
        ("tallies", np.int8, (SEARCH_POINTS, TALLIES)),
        ("sets", np.int16, (2, SEARCH_POINTS)),  # each point's chain and army, numbered from 0
        ("symmetry", np.int64),  # under which to look at a plane, so that quirks average out
        # It writes these, for the side to move.
        ("logit", np.float32, _POINTS),
        ("owner", np.float32, _POINTS),
        ("pass_logit", np.float64),
        ("lead", np.float64),  # in area, without komi
        ("spread", np.float64),  # of the lead, for `odds.win_chance`
        # The tree keeps these until the answer comes.
        ("path", np.int32, (DEEPEST + 1,)),
        ("depth", np.int64),
        ("mover", np.int64),
        ("spent", np.float64),  # what Black's stones on the path have cost, less White's
        ("playout_lead", np.float64),  # Black's, in area
        ("breadth", np.int64),  # how many moves its node is to be given, besides the pass
        ("barred", np.uint8, _POINTS),
        ("copy", np.int64),  # the move that is expected as a copy of the last, or NOWHERE
    ],
    align=True,
)
