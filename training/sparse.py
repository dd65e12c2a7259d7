"""Sums over the links of a batch of boards, as sparse products that PyTorch can differentiate.

`embedding_bag` is by far its fastest sparse product on a processor. Its own gradient is slow, so
each product here carries its transpose.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from gos_engine.kernels.inputs import links
from gos_engine.rules.topology import Topology
from training.samples import Positions

_Bags = tuple[torch.Tensor, torch.Tensor, torch.Tensor]  # columns, where each row starts, weights


def _bags(columns: NDArray[Any], counts: NDArray[Any], weights: NDArray[Any]) -> _Bags:
    return (
        torch.from_numpy(columns),
        torch.from_numpy(counts.cumsum() - counts),
        torch.from_numpy(weights.astype(np.float32)),
    )


def _sparse(matrix: _Bags, transpose: _Bags, device: torch.device) -> "Sparse":
    return Sparse(*(tuple(part.to(device) for part in bags) for bags in (matrix, transpose)))


def _product(bags: _Bags, rows: torch.Tensor) -> torch.Tensor:
    columns, starts, weights = bags
    return functional.embedding_bag(
        columns, rows.detach().contiguous(), starts, mode="sum", per_sample_weights=weights
    )


class Sparse(NamedTuple):
    matrix: _Bags
    transpose: _Bags

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        return _Product.apply(rows, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, sparse: Sparse) -> torch.Tensor:
        context.transpose = sparse.transpose
        return _product(sparse.matrix, rows)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return _product(context.transpose, gradient), None


@functools.lru_cache(maxsize=1024)
def _flat_links(topology: Topology, kind: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    table = links(topology)[kind]
    return np.fromiter(itertools.chain(*table), np.int64), np.array(list(map(len, table)))


def link_means(batch: Sequence[Positions], kind: int, device: torch.device) -> Sparse:
    """For each point, the mean of those that it is linked to. Links go both ways."""
    each_columns, each_counts, first = [], [], 0
    for positions in batch:
        targets, degrees = _flat_links(positions.topology, kind)
        starts = first + positions.topology.size * np.arange(len(positions.features))
        each_columns.append((starts[:, None] + targets).ravel())
        each_counts.append(np.tile(degrees, len(starts)))
        first += positions.features.size
    columns, counts = np.concatenate(each_columns), np.concatenate(each_counts)
    shares = 1 / counts.clip(1)
    matrix = _bags(columns, counts, shares.repeat(counts))
    return _sparse(matrix, _bags(columns, counts, shares[columns]), device)


def pooling(
    sets: NDArray[np.int64], shares: NDArray[Any], device: torch.device
) -> tuple[Sparse, Sparse]:
    """From points to their sets' totals, each scaled by its share, and from sets to points."""
    members, sizes = np.argsort(sets, kind="stable"), np.bincount(sets)
    ones = np.ones(len(sets), np.int64)
    return (
        _sparse(
            _bags(members, sizes, shares.repeat(sizes)), _bags(sets, ones, shares[sets]), device
        ),
        _sparse(_bags(sets, ones, ones), _bags(members, sizes, ones), device),
    )
