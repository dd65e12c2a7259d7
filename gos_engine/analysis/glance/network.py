"""What `kernels/network.py` computes, in numpy."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.glance.features import Scene
from gos_engine.analysis.glance.races import Races
from gos_engine.kernels.inputs import SLAB, fixed_features, links, set_share, squares, squashed
from gos_engine.kernels.limits import plane_sides
from gos_engine.kernels.weights import weights_for
from gos_engine.rules.topology import Topology

Cells = NDArray[np.float32]  # a row a point, and then at least one row of zeros

# BLAS would share a product of more rows among threads, which spin and so slow a busy machine.
_BLOCK = 28


class Look(NamedTuple):
    """For the side to move."""

    logits: NDArray[np.float32]
    pass_logit: float
    owners: NDArray[np.float32]
    lead: float  # in area, without komi
    spread: float  # of the lead, for `odds.win_chance`


class Network:
    """The shipped network of one board."""

    def __init__(self, topology: Topology) -> None:
        self._weights = weights = weights_for(topology)
        self._size, self.plane = topology.size, weights.plane
        self._kernels = [weights.stem, *weights.kernels]
        self._rows = (self._size // _BLOCK + 1) * _BLOCK
        self._biases = np.zeros((len(self._kernels), self._rows, weights.width), np.float32)
        self._biases[:, : self._size] = weights.biases[:, None]
        self._fixed = fixed_features(topology, plane=self.plane)
        if self.plane and (sides := plane_sides(topology)):
            self._tables = [self._table(each.tolist()) for each in squares(sides, self._size)]
        else:
            self._tables = [self._table(each) for each in links(topology)]
            counts = ((table < self._size).sum(axis=1, keepdims=True) for table in self._tables)
            self._shares = [1 / count.clip(1).astype(np.float32) for count in counts]

    def _table(self, lists: Sequence[Sequence[int]]) -> NDArray[np.intp]:
        table = np.full((self._rows, max(map(len, lists))), self._size)
        for row, others in zip(table, lists, strict=False):
            row[: len(others)] = others
        return table

    def look(self, scene: Scene, features: list[int], turns: Sequence[int]) -> Look:
        """On a plane, the mean of a look under each of these symmetries."""
        words = np.zeros(self._rows, "<i8")
        words[: self._size] = self._fixed | features
        octets = words.view(np.uint8).reshape(-1, 8)[:, : 4 if self.plane else 8]
        cells = np.unpackbits(octets, axis=1, bitorder="little").astype(np.float32)
        trunk = (
            self._turned(cells, turns) if self.plane else self._graph(cells, Races(scene, features))
        )
        heads = self._weights.head @ trunk[: self._size].T + self._weights.head_biases[:, None]
        logits, owned, extra, doubt, passing = heads
        owners = np.tanh(owned)
        lead, spread = owners.sum() + 0.1 * extra.sum(), math.sqrt(0.25 + doubt @ doubt)
        return Look(logits, float(passing.sum()) / self._size, owners, float(lead), spread)

    def _layer(self, number: int, taps: Cells, added: Cells | None = None) -> Cells:
        kernel = self._kernels[number]
        cells: Cells = (taps.reshape(-1, _BLOCK, len(kernel)) @ kernel).reshape(self._rows, -1)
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
        around = self._tables[symmetry]
        trunk = self._layer(0, cells.take(around, axis=0))
        for opening in range(1, len(self._kernels), 2):
            branch = self._layer(opening, trunk.take(around, axis=0))
            trunk = self._layer(opening + 1, branch.take(around, axis=0), trunk)
        return trunk

    def _graph(self, cells: Cells, races: Races) -> Cells:
        def mean(kind: int, source: Cells) -> Cells:
            total: Cells = source.take(self._tables[kind].T, axis=0).sum(axis=0)
            total *= self._shares[kind]
            return total

        size, weights = self._size, self._weights
        tallies = np.pad(squashed(races.tallies), [(0, self._rows - size), (0, 0)])
        trunk = self._layer(0, np.hstack([mean(0, cells[:, :SLAB]), cells, tallies]))
        for block, (pool, overview) in enumerate(
            zip(weights.pools, weights.overviews, strict=True)
        ):
            branch = self._layer(2 * block + 1, np.hstack([mean(0, trunk), trunk, mean(1, trunk)]))
            sets, pooled = races.sets[pool], np.zeros_like(branch)
            sizes = np.bincount(sets)
            totals = np.add.reduceat(branch[sets.argsort(kind="stable")], sizes.cumsum() - sizes)
            pooled[:size] = (totals * set_share(sizes)[:, None])[sets]
            trunk[:size] += branch[:size].mean(axis=0) @ overview
            trunk = self._layer(2 * block + 2, np.hstack([mean(0, branch), branch, pooled]), trunk)
        return trunk


network_for = functools.lru_cache(maxsize=16)(Network)
