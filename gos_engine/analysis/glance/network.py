"""What `kernels/network.py` computes, in numpy."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.inputs import chain_share, fixed_features, links
from gos_engine.kernels.limits import plane_sides
from gos_engine.kernels.weights import HEADS, WIDTH, weights_for
from gos_engine.rules.topology import Topology

Cells = NDArray[np.float32]  # a row a point, and then at least one row of zeros

# BLAS would share a product of more rows among threads, which spin and so slow a busy machine.
_BLOCK = 28
SYMMETRIES = 8


class Look(NamedTuple):
    """For the side to move."""

    logits: NDArray[np.float32]
    pass_logit: float
    owners: NDArray[np.float32]
    lead: float  # in area, without komi
    spread: float  # the lead that changes the odds by a factor of e


class Network:
    """The shipped network of one board."""

    def __init__(self, topology: Topology) -> None:
        weights, self._size = weights_for(topology), topology.size
        self.plane = bool(weights["plane"])
        layers, taps = int(weights["layers"]), 9 if self.plane else 3
        self._kernels = weights["kernels"].reshape(-1, taps * WIDTH, WIDTH)[:layers]
        self._overviews = weights["overviews"].reshape(-1, WIDTH, WIDTH)
        self._head = weights["head"].reshape(HEADS, WIDTH), weights["head_biases"][:, None]
        self._rows = (self._size // _BLOCK + 1) * _BLOCK
        self._biases = np.zeros((layers, self._rows, WIDTH), np.float32)
        self._biases[:, : self._size] = weights["biases"].reshape(-1, 1, WIDTH)[:layers]
        self._fixed = fixed_features(topology, plane=self.plane)
        if self.plane and (sides := plane_sides(topology)):
            self._tables = self._squares(sides)
        else:
            self._tables = [self._table(each) for each in links(topology)]
            counts = ((table < self._size).sum(axis=1, keepdims=True) for table in self._tables)
            self._shares = [1 / count.clip(1).astype(np.float32) for count in counts]

    def _table(self, lists: Sequence[Sequence[int]]) -> NDArray[np.intp]:
        table = np.full((self._rows, max(map(len, lists))), self._size)
        for row, others in zip(table, lists, strict=False):
            row[: len(others)] = others
        return table

    def _squares(self, sides: tuple[int, int]) -> list[NDArray[np.intp]]:
        """The 3x3 points around each, under every symmetry."""
        framed = np.pad(np.arange(self._size).reshape(sides), 1, constant_values=self._size)
        squares = np.lib.stride_tricks.sliding_window_view(framed, (3, 3)).reshape(-1, 3, 3)
        return [
            self._table(turned[:, ::down, ::across].reshape(-1, 9).tolist())
            for turned in (squares, squares.swapaxes(1, 2))
            for down, across in itertools.product((1, -1), repeat=2)
        ]

    def look(self, features: list[int], chains: Sequence[list[int]], turns: Sequence[int]) -> Look:
        """On a plane, the mean of a look under each of these symmetries."""
        words = np.zeros(self._rows, "<i8")
        words[: self._size] = self._fixed | features
        octets = words.view(np.uint8).reshape(-1, 8)[:, : 4 if self.plane else 8]
        cells = np.unpackbits(octets, axis=1, bitorder="little").astype(np.float32)
        trunk = self._turned(cells, turns) if self.plane else self._graph(cells, chains)
        logits, owned, extra, doubt, passing = self._head[0] @ trunk[: self._size].T + self._head[1]
        owners = np.tanh(owned)
        lead, spread = owners.sum() + 0.1 * extra.sum(), math.sqrt(0.25 + doubt @ doubt)
        return Look(logits, float(passing.sum()) / self._size, owners, float(lead), spread)

    def _layer(self, number: int, taps: Cells, added: Cells | None = None) -> Cells:
        kernel = self._kernels[number]
        cells: Cells = (taps.reshape(-1, _BLOCK, len(kernel)) @ kernel).reshape(-1, WIDTH)
        cells += self._biases[number]
        if added is not None:
            cells += added
        return np.maximum(cells, 0, out=cells)

    def _turned(self, cells: Cells, turns: Sequence[int]) -> Cells:
        trunk, *others = (self._plane(cells, symmetry) for symmetry in turns)
        for other in others:
            trunk += other
        trunk /= len(turns)
        return trunk

    def _plane(self, cells: Cells, symmetry: int) -> Cells:
        squares = self._tables[symmetry]
        trunk = self._layer(0, cells.take(squares, axis=0))
        for opening in range(1, len(self._kernels), 2):
            branch = self._layer(opening, trunk.take(squares, axis=0))
            trunk = self._layer(opening + 1, branch.take(squares, axis=0), trunk)
        return trunk

    def _graph(self, cells: Cells, chains: Sequence[list[int]]) -> Cells:
        def mean(kind: int, source: Cells) -> Cells:
            total: Cells = source.take(self._tables[kind].T, axis=0).sum(axis=0)
            total *= self._shares[kind]
            return total

        size, sizes = self._size, np.array([len(chain) for chain in chains])
        order, starts = np.concatenate(chains), sizes.cumsum() - sizes
        shares = chain_share(sizes).astype(np.float32)[:, None]
        trunk = self._layer(0, np.hstack([mean(0, cells[:, :WIDTH]), cells]))
        for opening in range(1, len(self._kernels), 2):
            branch = self._layer(opening, np.hstack([mean(0, trunk), trunk, mean(1, trunk)]))
            pooled = np.zeros_like(branch)
            pooled[order] = (np.add.reduceat(branch[order], starts) * shares).repeat(sizes, axis=0)
            trunk[:size] += branch[:size].mean(axis=0) @ self._overviews[opening // 2]
            trunk = self._layer(opening + 1, np.hstack([mean(0, branch), branch, pooled]), trunk)
        return trunk


network_for = functools.lru_cache(maxsize=16)(Network)
