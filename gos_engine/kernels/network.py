"""Two small residual networks: which moves look good, who owns what, and who leads.

The plane network's layers are 3x3 convolutions. The graph network's know nothing of the board's
shape. A block's first layer reads the point itself, the mean of its neighbours, and that of the
points across a square from it. Its second reads the first two of those, the point's chain (a
group, or an empty region) or its army, and the mean of the board.

Neither knows komi or the board's size: the lead is a sum over the points, and so is its variance.
`training/model.py` is the same in PyTorch, and `analysis/glance` in numpy.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels import inputs
from gos_engine.kernels.inputs import SLAB, SYMMETRIES, TALLIES
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.lanes import LANES, add, add_scaled, at_least, load, store, zeros
from gos_engine.kernels.leaves import Leaf, Leaves
from gos_engine.kernels.limits import SEARCH_POINTS, plane_sides
from gos_engine.kernels.weights import Weights
from gos_engine.rules.topology import Topology

Floats: TypeAlias = NDArray[np.float32]  # flat: rows of channels, one after another
Wiring: TypeAlias = Any  # a record of `_WIRING`

_TILE = 6  # rows at a time: with `LANES` channels, their sums just fit sixteen 256-bit registers
_ROWS = SEARCH_POINTS + _TILE
_CACHE_LINE = 64
_NEAR, _ACROSS = 0, 1
_MOST_BLOCKS = 32

# A layer's source is slabs of `rows` rows each. A graph's point reads its own row of each slab,
# and a plane's reads nine rows of one slab, whose last row is zeros.
_WIRING = np.dtype(
    [
        *((name, np.int64) for name in ("size", "rows", "width", "blocks", "plane")),
        ("pools", np.int64, (_MOST_BLOCKS,)),
        ("slabs", np.int32, (_ROWS, 9)),
        ("squares", np.int32, (SYMMETRIES, _ROWS, 9)),
        ("link_count", np.int32, (2, SEARCH_POINTS)),
        ("links", np.uint16, (2, SEARCH_POINTS, inputs.MOST_LINKS)),
        ("inverse", np.float32, (SEARCH_POINTS + 1,)),  # 1 / n
        ("set_share", np.float32, (SEARCH_POINTS + 1,)),  # by the set's size
        ("set_size", np.int32, (SEARCH_POINTS,)),
    ],
    align=True,
)


@inner
def _layer(
    source: Floats,
    reads: NDArray[np.int32],
    shape: tuple[int, int, int, int],
    weights: Floats,
    target: Floats,
    adds: bool,
    floor: float,
) -> int:
    """One layer, whose `shape` is its rows, its taps, the channels of each tap, and its width.

    A row of `reads` names the source's rows that a row of the target reads. `weights` begins with
    the biases and then the matrix. Returns how many those are.
    """
    rows, taps, span, width = shape
    for row in range(0, rows, _TILE):
        for lane in range(0, width, LANES):
            at = row * width + lane
            one = two = three = four = five = six = load(weights, lane)
            if adds:
                one, two = add(one, load(target, at)), add(two, load(target, at + width))
                three = add(three, load(target, at + 2 * width))
                four = add(four, load(target, at + 3 * width))
                five = add(five, load(target, at + 4 * width))
                six = add(six, load(target, at + 5 * width))
            for tap in range(taps):
                first, second = reads[row, tap] * span, reads[row + 1, tap] * span
                third, fourth = reads[row + 2, tap] * span, reads[row + 3, tap] * span
                fifth, sixth = reads[row + 4, tap] * span, reads[row + 5, tap] * span
                for channel in range(span):
                    lanes = load(weights, (1 + tap * span + channel) * width + lane)
                    one = add_scaled(source, first + channel, lanes, one)
                    two = add_scaled(source, second + channel, lanes, two)
                    three = add_scaled(source, third + channel, lanes, three)
                    four = add_scaled(source, fourth + channel, lanes, four)
                    five = add_scaled(source, fifth + channel, lanes, five)
                    six = add_scaled(source, sixth + channel, lanes, six)
            store(target, at, at_least(one, floor))
            store(target, at + width, at_least(two, floor))
            store(target, at + 2 * width, at_least(three, floor))
            store(target, at + 3 * width, at_least(four, floor))
            store(target, at + 4 * width, at_least(five, floor))
            store(target, at + 5 * width, at_least(six, floor))
    return (1 + taps * span) * width


@inner
def _link_means(wiring: Wiring, kind: int, source: Floats, target: Floats, width: int) -> None:
    for point in range(wiring.size):
        count = wiring.link_count[kind, point]
        for lane in range(0, width, LANES):
            total = zeros()
            for link in range(count):
                total = add(total, load(source, wiring.links[kind, point, link] * width + lane))
            store(target, point * width + lane, add_scaled(wiring.inverse, count, total, zeros()))


@inner
def _pool(wiring: Wiring, sets: NDArray[np.int16], source: Floats, target: Floats) -> int:
    """Write a slab of each set's total, and one of the board's mean. Returns the number of sets."""
    width, count = wiring.width, 0
    for point in range(wiring.size):
        wiring.set_size[point] = 0
    for point in range(wiring.size):
        wiring.set_size[sets[point]] += 1
        count = max(count, sets[point] + 1)
    for lane in range(0, width, LANES):
        total = zeros()
        for number in range(count):
            store(target, number * width + lane, total)
        for point in range(wiring.size):
            own, at = load(source, point * width + lane), sets[point] * width + lane
            store(target, at, add(own, load(target, at)))
            total = add(total, own)
        mean = add_scaled(wiring.inverse, wiring.size, total, zeros())
        for number in range(count):
            at, size = number * width + lane, wiring.set_size[number]
            store(target, at, add_scaled(wiring.set_share, size, load(target, at), zeros()))
            store(target, at + wiring.rows * width, mean)
    return count


@inner
def _unpack(leaf: Leaf, size: int, shift: int, target: Floats) -> None:
    for point in range(size):
        bits = np.uint32(leaf.features[point] >> shift & 0xFFFFFFFF)
        for channel in range(SLAB):
            target[np.uint64(point * SLAB + channel)] = bits & np.uint32(1 << channel) != 0


@inner
def _squash(leaf: Leaf, size: int, target: Floats) -> None:
    """`inputs.squashed`."""
    for point in range(size):
        for place in range(TALLIES):
            tally, at = np.float32(leaf.tallies[point, place]), point * SLAB + place
            target[np.uint64(at)] = tally / (abs(tally) + inputs.FEW)
            target[np.uint64(at + TALLIES)] = tally / (abs(tally) + inputs.MANY)


@inner
def _plane_trunk(leaf: Leaf, wiring: Wiring, weights: Floats, cells: Floats) -> int:
    size, width, reads = wiring.size, wiring.width, wiring.squares[leaf.symmetry]
    stem, trunk, branch = cells[0], cells[1][wiring.rows * width :], cells[2]
    _unpack(leaf, size, 0, stem)
    used = _layer(stem, reads, (size, 9, SLAB, width), weights, trunk, False, 0.0)
    for _ in range(wiring.blocks):
        used += _layer(trunk, reads, (size, 9, width, width), weights[used:], branch, False, 0.0)
        used += _layer(branch, reads, (size, 9, width, width), weights[used:], trunk, True, 0.0)
    return used


@inner
def _graph_trunk(leaf: Leaf, wiring: Wiring, weights: Floats, cells: Floats) -> int:
    size, width, reads = wiring.size, wiring.width, wiring.slabs
    stem, opening, closing, pooled = cells[0], cells[1], cells[2], cells[3]
    slab, narrow = wiring.rows * width, wiring.rows * SLAB
    trunk, branch, wide = opening[slab:], closing[slab:], pooled[2 * slab :]
    _unpack(leaf, size, 0, stem[narrow:])
    _unpack(leaf, size, SLAB, stem[2 * narrow :])
    _squash(leaf, size, stem[3 * narrow :])
    _link_means(wiring, _NEAR, stem[narrow:], stem, SLAB)
    used = _layer(stem, reads, (size, 4, SLAB, width), weights, trunk, False, 0.0)
    for block in range(wiring.blocks):
        _link_means(wiring, _NEAR, trunk, opening, width)
        _link_means(wiring, _ACROSS, trunk, opening[2 * slab :], width)
        used += _layer(opening, reads, (size, 3, width, width), weights[used:], branch, False, 0.0)
        sets = leaf.sets[wiring.pools[block]]
        by_set = _pool(wiring, sets, branch, pooled), 2, width, width
        used += _layer(pooled, reads, by_set, weights[used:], wide, False, -math.inf)
        for point in range(size):
            for lane in range(0, width, LANES):
                at = point * width + lane
                store(trunk, at, add(load(trunk, at), load(wide, sets[point] * width + lane)))
        _link_means(wiring, _NEAR, branch, closing, width)
        used += _layer(closing, reads, (size, 2, width, width), weights[used:], trunk, True, 0.0)
    return used


@kernel
def _judge(leaves: Leaves, wirings: NDArray[np.void], weights: Floats, cells: Floats) -> None:
    wiring: Wiring = wirings[0]
    size, trunk, heads = wiring.size, cells[1][wiring.rows * wiring.width :], cells[3]
    for leaf in leaves:
        if wiring.plane:
            used = _plane_trunk(leaf, wiring, weights, cells)
        else:
            used = _graph_trunk(leaf, wiring, weights, cells)
        shape = size, 1, wiring.width, LANES
        _layer(trunk, wiring.slabs, shape, weights[used:], heads, False, -math.inf)
        lead, variance, pass_logit = 0.0, 0.25, 0.0
        for point in range(size):
            at = point * LANES
            owner = 1 - 2 / (1 + math.exp(min(heads[at + 1] + heads[at + 1], np.float32(30))))
            leaf.logit[point], leaf.owner[point] = heads[at], owner
            lead += owner + 0.1 * heads[at + 2]
            variance += heads[at + 3] ** 2
            pass_logit += heads[at + 4]
        leaf.lead, leaf.spread, leaf.pass_logit = lead, math.sqrt(variance), pass_logit / size


def _aligned(count: int) -> Floats:
    """Zeros that start a line of the cache. A vector load across two is twice as slow."""
    memory = np.zeros(4 * count + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][: 4 * count].view(np.float32)


def _packed(weights: Weights) -> Floats:
    """Each layer's biases and matrix, in the order of their use."""
    width = weights.width
    parts = [weights.biases[0], weights.stem]
    for number, (bias, matrix) in enumerate(zip(weights.biases[1:], weights.kernels, strict=True)):
        if number % 2 and not weights.plane:
            parts += [
                np.zeros(width, np.float32),
                matrix[2 * width :],
                weights.overviews[number // 2],
            ]
            matrix = matrix[: 2 * width]
        parts += [bias, matrix]
    heads = np.vstack([weights.head_biases, weights.head.T])
    parts.append(np.pad(heads, [(0, 0), (0, LANES - heads.shape[1])]))
    return np.concatenate(parts, axis=None, out=_aligned(sum(part.size for part in parts)))


def _wired(weights: Weights, topology: Topology) -> NDArray[np.void]:
    wirings, size = np.zeros(1, _WIRING), topology.size
    wiring: Wiring = wirings[0]
    wiring["size"], wiring["rows"], wiring["width"] = size, size + _TILE, weights.width
    wiring["blocks"], wiring["plane"] = len(weights.kernels) // 2, weights.plane
    wiring["slabs"] = np.add.outer(np.arange(_ROWS), wiring["rows"] * np.arange(9))
    if weights.plane and (sides := plane_sides(topology)):
        wiring["squares"][:, :size] = inputs.squares(sides, off_board=wiring["rows"] - 1)
        return wirings
    wiring["pools"][: len(weights.pools)] = weights.pools
    for kind, table in enumerate(inputs.links(topology)):
        for point, others in enumerate(table):
            wiring["link_count"][kind, point] = len(others)
            wiring["links"][kind, point, : len(others)] = others
    counts = np.arange(SEARCH_POINTS + 1).clip(1)
    wiring["inverse"], wiring["set_share"] = 1 / counts, inputs.set_share(counts)
    return wirings


class CompiledNetwork:
    """An `Evaluator` for one board and one thread."""

    def __init__(self, weights: Weights, topology: Topology) -> None:
        if weights.width % LANES or len(weights.kernels) > 2 * _MOST_BLOCKS:
            raise ValueError(
                f"A network needs a width that {LANES} divides, and at most {_MOST_BLOCKS} blocks."
            )
        self._weights, self._wirings = _packed(weights), _wired(weights, topology)
        slabs = 4 * (topology.size + _TILE) * max(weights.width, SLAB)
        self._cells = _aligned(4 * slabs).reshape(4, slabs)

    def __call__(self, leaves: Leaves) -> None:
        _judge(leaves, self._wirings, self._weights, self._cells)
