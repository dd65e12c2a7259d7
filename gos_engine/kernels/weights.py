"""The networks' weights, as `training/` saves them. This module does not import numba."""

import functools
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.limits import plane_sides
from gos_engine.rules.topology import Topology

SHIPPED = Path(__file__).with_name("networks")
VERSION = 2  # of the features and the layers, which a file of weights must share
HEADS = 5
_SMALLEST_PLANE = 5  # the plane network has seen no narrower board


class Weights(NamedTuple):
    """A matrix has a row for each channel of each tap."""

    plane: bool
    pools: tuple[int, ...]  # for each block of a graph network, `leaves.CHAINS` or `ARMIES`
    stem: NDArray[np.float32]
    kernels: NDArray[np.float32]  # two a block
    overviews: NDArray[np.float32]  # one a block, for the mean of a graph
    biases: NDArray[np.float32]  # the stem's, then the kernels'
    head: NDArray[np.float32]
    head_biases: NDArray[np.float32]

    @property
    def width(self) -> int:
        return int(self.stem.shape[1])


def load_weights(path: Path | IO[bytes]) -> Weights:
    with np.load(path) as saved:
        if saved["version"] != VERSION:
            raise ValueError(f"{path} holds weights of version {saved['version']}, not {VERSION}")
        arrays = (saved[name].astype(np.float32) for name in Weights._fields[2:])
        return Weights(bool(saved["form"] == "plane"), tuple(saved["pools"].tolist()), *arrays)


@functools.cache
def shipped_weights(form: str) -> Weights:
    return load_weights(SHIPPED / f"{form}.npz")


def weights_for(topology: Topology) -> Weights:
    is_plane = min(plane_sides(topology) or [0]) >= _SMALLEST_PLANE
    return shipped_weights("plane" if is_plane else "graph")


@functools.cache
def load_patterns() -> NDArray[np.float32]:
    """For playouts on a plane: the chance of a move beside the last, by its 3x3 pattern."""
    with np.load(SHIPPED / "plane.npz") as saved:
        return np.asarray(saved["patterns"], np.float32)
