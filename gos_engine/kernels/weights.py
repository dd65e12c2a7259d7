"""The networks' weights, as `training/` saves them and as the kernels read them.

This module does not import numba.
"""

import functools
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.limits import plane_sides
from gos_engine.rules.topology import Topology

Weights: TypeAlias = Any  # the record that `load_weights` gives

SHIPPED = Path(__file__).with_name("networks")
VERSION = 1  # of the features and the layers, which a file of weights must share
MOST_LAYERS = 11
WIDTH = 32
HEADS = 5
_CACHE_LINE = 64
_SMALLEST_PLANE = 5  # the plane network has seen no narrower board


def aligned_record(fields: list[tuple[Any, ...]]) -> Any:
    """A zeroed record that starts a cache line. A vector load across two is twice as slow."""
    kind = np.dtype(fields, align=True)
    memory = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][: kind.itemsize].view(kind)[0]


def load_weights(path: Path | IO[bytes]) -> Weights:
    """Both forms of network share one type of record, so that the kernels are compiled once."""
    arrays: list[tuple[Any, ...]] = [
        ("kernels", np.float32, (MOST_LAYERS * 9 * WIDTH * WIDTH,)),
        ("overviews", np.float32, (MOST_LAYERS * WIDTH * WIDTH,)),
        ("biases", np.float32, (MOST_LAYERS * WIDTH,)),
        ("head", np.float32, (HEADS * WIDTH,)),
        ("head_biases", np.float32, (HEADS,)),
    ]
    weights = aligned_record([*arrays, ("layers", np.int64), ("plane", np.int64)])
    with np.load(path) as saved:
        if saved["version"] != VERSION:
            raise ValueError(f"{path} holds weights of version {saved['version']}, not {VERSION}")
        weights["layers"], weights["plane"] = len(saved["biases"]), saved["form"] == "plane"
        for name in {field[0] for field in arrays}.intersection(saved):
            values = saved[name].ravel()
            weights[name][: len(values)] = values
    return weights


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
