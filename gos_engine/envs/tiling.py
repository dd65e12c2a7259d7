"""A board of any dimension as 2-D slices in rows. In each, X runs down and Y across."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.rules.topology import AXIS_NAMES


class Tile(NamedTuple):
    label: str  # such as "Z=1 W=0", and empty up to 2-D
    cells: NDArray[np.generic]


def tiles(cells: NDArray[np.generic]) -> list[list[Tile]]:
    """A 3-D board wraps into a near square. Above that, the later half of the axes run across."""
    if cells.ndim <= 2:
        return [[Tile("", np.atleast_2d(cells))]]
    rest = cells.shape[2:]
    across = math.prod(rest[len(rest) // 2 :]) if len(rest) > 1 else math.ceil(rest[0] ** 0.5)
    flat = [
        Tile(
            " ".join(f"{axis}={at}" for axis, at in zip(AXIS_NAMES[2:], place, strict=False)),
            cells[:, :, *place],
        )
        for place in np.ndindex(rest)
    ]
    return [flat[start : start + across] for start in range(0, len(flat), across)]
