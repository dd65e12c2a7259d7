"""Two small residual networks: which moves look good, who owns what, and who leads.

Both have layers of 32 channels, then five figures a point. The plane network's layers are 3x3
convolutions. The graph network's know nothing of the board's shape: each reads the point itself,
the mean of its neighbours, and in turn the points across a square from it or its whole chain (a
group, or an empty region). Every second one also reads the mean of the board.

Neither knows komi or the board's size: the lead is a sum over the points, and so is its variance.
`training/model.py` is the same in PyTorch, and `analysis/glance` in numpy.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import FastBoard
from gos_engine.kernels.features import describe
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.lanes import add, add_scaled, load, store_positive
from gos_engine.kernels.tactics import random_below
from gos_engine.kernels.verdict import ACROSS, NEAR, Verdict
from gos_engine.kernels.weights import WIDTH, Weights


@inner
def _convolve(board: FastBoard, weights: Weights, verdict: Verdict, layer: int) -> None:
    """One layer, three points at a time. A closing layer adds to the trunk that it writes."""
    source = verdict.trunk if layer % 2 else verdict.branch
    target = verdict.branch if layer % 2 else verdict.trunk
    closing = layer > 0 and layer % 2 == 0
    bias = load(weights.biases, layer * WIDTH)
    for channel in range(WIDTH * (closing and not verdict.plane)):
        lanes = load(weights.overviews, ((layer // 2 - 1) * WIDTH + channel) * WIDTH)
        bias = add_scaled(verdict.overview, channel, lanes, bias)
    rows, last = 3 if verdict.plane else 1, board.size - 1
    for point in range(0, board.size, 3):
        one = verdict.cell[point] * WIDTH
        two = verdict.cell[point + 1 if point < last else last] * WIDTH
        three = verdict.cell[point + 2 if point + 1 < last else last] * WIDTH
        first = second = third = bias
        if closing:
            first, second = add(first, load(target, one)), add(second, load(target, two))
            third = add(third, load(target, three))
        for row in range(rows):
            # The three taps of a row are side by side in memory, in the source and the weights.
            shift = ((row - rows // 2) * (board.columns + 2) - 1) * WIDTH
            start = (layer * rows + row) * 3 * WIDTH
            for channel in range(3 * WIDTH):
                lanes = load(weights.kernels, (start + channel) * WIDTH)
                first = add_scaled(source, one + shift + channel, lanes, first)
                second = add_scaled(source, two + shift + channel, lanes, second)
                third = add_scaled(source, three + shift + channel, lanes, third)
        store_positive(target, one, first)
        store_positive(target, two, second)
        store_positive(target, three, third)


@inner
def _gather(board: FastBoard, verdict: Verdict, layer: int) -> None:
    """Fill the cells on either side of each point of a graph, for a layer to read."""
    cells = verdict.trunk if layer % 2 else verdict.branch
    zeros = load(verdict.zeros, 0)
    for kind in range(NEAR, ACROSS + layer % 2):
        for point in range(board.size):
            total, count = zeros, verdict.link_count[kind, point]
            for link in range(count):
                total = add(total, load(cells, (3 * verdict.links[kind, point, link] + 1) * WIDTH))
            mean = add_scaled(verdict.inverse, count, total, zeros)
            store_positive(cells, (3 * point + 2 * kind) * WIDTH, mean)
    if layer % 2 or not layer:
        return
    total = zeros
    for point in range(board.size):
        store_positive(verdict.pooled, verdict.chain[point] * WIDTH, zeros)
    for point in range(board.size):
        own, chain = load(cells, (3 * point + 1) * WIDTH), verdict.chain[point] * WIDTH
        store_positive(verdict.pooled, chain, add(own, load(verdict.pooled, chain)))
        total = add(total, own)
    store_positive(verdict.overview, 0, add_scaled(verdict.inverse, board.size, total, zeros))
    for point in range(board.size):
        pooled = load(verdict.pooled, verdict.chain[point] * WIDTH)
        pooled = add_scaled(verdict.chain_share, verdict.chain_size[point], pooled, zeros)
        store_positive(cells, (3 * point + 2) * WIDTH, pooled)


@inner
def _lay_out(board: FastBoard, verdict: Verdict) -> None:
    """Write the features. A plane's go under a random symmetry, so that quirks average out."""
    symmetry = random_below(board, 8 if board.rows == board.columns else 4)
    for point in range(board.size):
        if verdict.plane:
            row, column = divmod(point, board.columns)
            down = board.rows - row if symmetry & 1 else row + 1
            across = board.columns - column if symmetry & 2 else column + 1
            if symmetry & 4:
                down, across = across, down
            verdict.cell[point] = down * (board.columns + 2) + across
        for half in range(1 if verdict.plane else 2):
            cell, bits = verdict.cell[point] + half, verdict.features[point] >> half * WIDTH
            for channel in range(WIDTH):
                verdict.branch[cell, channel] = np.int32(bits >> channel & 1)


@kernel
def judge(board: FastBoard, stack: NDArray[np.void], weights: Weights, verdict: Verdict) -> None:
    describe(board, stack, verdict)
    _lay_out(board, verdict)
    for layer in range(weights.layers):
        if not verdict.plane:
            _gather(board, verdict, layer)
        _convolve(board, weights, verdict, layer)
    lead, variance, pass_logit = 0.0, 0.25, 0.0
    for point in range(board.size):
        bias = weights.head_biases
        move, owner, extra, doubt, passing = bias[0], bias[1], bias[2], bias[3], bias[4]
        for channel in range(WIDTH):
            activity = verdict.trunk[verdict.cell[point], channel]
            move += activity * weights.head[channel]
            owner += activity * weights.head[WIDTH + channel]
            extra += activity * weights.head[2 * WIDTH + channel]
            doubt += activity * weights.head[3 * WIDTH + channel]
            passing += activity * weights.head[4 * WIDTH + channel]
        verdict.logit[point], verdict.owner[point] = move, math.tanh(owner)
        lead += verdict.owner[point] + 0.1 * extra
        variance += doubt * doubt
        pass_logit += passing / board.size
    verdict.lead, verdict.spread, verdict.pass_logit = lead, math.sqrt(variance), pass_logit
