"""A small residual network for planes: which moves look good, who owns what, and who leads.

Eleven 3x3 convolutions of 32 channels, then five figures a point. It knows nothing of komi or of
the board's size: the lead is a sum over the points, and so is the variance of that lead.
`benchmarks/network_training.py` learns the weights.
"""

import functools
import math
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import FastBoard, Field
from gos_engine.kernels.features import describe
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.lanes import WIDTH, add, add_scaled, load, store_positive
from gos_engine.kernels.limits import PLANE_POINTS, SEARCH_POINTS
from gos_engine.kernels.tactics import random_below

Weights: TypeAlias = Any  # the record that `load_weights` gives
Verdict: TypeAlias = Any  # a record of `new_verdict`

LAYERS = 11
_CELLS = 27 * 27  # the largest plane with a border of zeros
_CACHE_LINE = 64


def _aligned_record(fields: list[Field]) -> Any:
    """A zeroed record that starts a cache line. A vector load across two is twice as slow."""
    kind = np.dtype(fields, align=True)
    memory = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][: kind.itemsize].view(kind)[0]


@functools.cache
def load_weights() -> Weights:
    with np.load(Path(__file__).with_name("weights.npz")) as saved:
        names = "kernels", "biases", "head", "patterns", "head_biases"
        weights = _aligned_record([(name, np.float32, saved[name].shape) for name in names])
        for name in names:
            weights[name] = saved[name]
    return weights


def new_verdict() -> Verdict:
    """Room to judge positions of one shape, and the judgement, all for the side to move."""
    return _aligned_record(
        [
            ("trunk", np.float32, (_CELLS, WIDTH)),
            ("branch", np.float32, (_CELLS, WIDTH)),
            ("cell", np.int64, (PLANE_POINTS,)),  # where each point lies in the two above
            ("features", np.uint32, (PLANE_POINTS,)),
            ("owner", np.float32, (PLANE_POINTS,)),
            ("logit", np.float32, (SEARCH_POINTS,)),
            ("pass_logit", np.float64),
            ("lead", np.float64),  # in points, without komi
            ("spread", np.float64),  # the lead that changes the odds by a factor of e
        ]
    )


@inner
def _convolve(
    board: FastBoard, weights: Weights, verdict: Verdict, layer: int, closing: bool
) -> None:
    """One layer, three points at a time. A closing layer adds to the trunk that it writes."""
    source = verdict.trunk if layer % 2 else verdict.branch
    target = verdict.branch if layer % 2 else verdict.trunk
    last = board.size - 1
    for point in range(0, board.size, 3):
        one = verdict.cell[point] * WIDTH
        two = verdict.cell[point + 1 if point < last else last] * WIDTH
        three = verdict.cell[point + 2 if point + 1 < last else last] * WIDTH
        first = second = third = load(weights.biases, layer * WIDTH)
        if closing:
            first, second = add(first, load(target, one)), add(second, load(target, two))
            third = add(third, load(target, three))
        for row in range(3):
            # The three taps of a row are side by side in memory, in the source and the weights.
            shift = ((row - 1) * (board.columns + 2) - 1) * WIDTH
            start = (layer * 3 + row) * 3 * WIDTH
            for channel in range(3 * WIDTH):
                lanes = load(weights.kernels, (start + channel) * WIDTH)
                first = add_scaled(source, one + shift + channel, lanes, first)
                second = add_scaled(source, two + shift + channel, lanes, second)
                third = add_scaled(source, three + shift + channel, lanes, third)
        store_positive(target, one, first)
        store_positive(target, two, second)
        store_positive(target, three, third)


@inner
def _lay_out(board: FastBoard, verdict: Verdict) -> None:
    """Write the features under a random symmetry, so that the network's quirks average out."""
    symmetry = random_below(board, 8 if board.rows == board.columns else 4)
    for row in range(board.rows):
        for column in range(board.columns):
            down = board.rows - row if symmetry & 1 else row + 1
            across = board.columns - column if symmetry & 2 else column + 1
            if symmetry & 4:
                down, across = across, down
            point, cell = row * board.columns + column, down * (board.columns + 2) + across
            verdict.cell[point] = cell
            bits = verdict.features[point]
            for channel in range(WIDTH):
                verdict.branch[cell, channel] = bits >> channel & 1


@kernel
def judge(board: FastBoard, stack: NDArray[np.void], weights: Weights, verdict: Verdict) -> None:
    describe(board, stack, verdict.features)
    _lay_out(board, verdict)
    for layer in range(LAYERS):
        _convolve(board, weights, verdict, layer, layer > 0 and layer % 2 == 0)
    lead, variance, pass_logit = 0.0, 0.25, 0.0
    for point in range(board.size):
        bias = weights.head_biases
        move, owner, extra, doubt, passing = bias[0], bias[1], bias[2], bias[3], bias[4]
        for channel in range(WIDTH):
            activity = verdict.trunk[verdict.cell[point], channel]
            move += activity * weights.head[0, channel]
            owner += activity * weights.head[1, channel]
            extra += activity * weights.head[2, channel]
            doubt += activity * weights.head[3, channel]
            passing += activity * weights.head[4, channel]
        verdict.logit[point], verdict.owner[point] = move, math.tanh(owner)
        lead += verdict.owner[point] + 0.1 * extra
        variance += doubt * doubt
        pass_logit += passing / board.size
    verdict.lead, verdict.spread, verdict.pass_logit = lead, math.sqrt(variance), pass_logit
