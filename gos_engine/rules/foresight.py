"""A network that knows the last moves of a game on a flat board. `training/ending` teaches it.

Its products are of small whole numbers, whose sums float32 holds exactly in any order. So every
machine gets the same answers, as a count must.
"""

import functools
from importlib import resources
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_LIBERTIES, MOST_LIBERTIES_AFTER = 6, 5  # that are told apart: of a group, and after a move
LEVELS, EXACT_BELOW = 511, 1 << 24  # the largest activation, and the bound of a sum
OWNER_SCALE, EXTRA_SCALE = 0.25, 0.25  # of the two outputs that make a point's share of the lead

# A point's code. Stones come first, by side and liberties: living, dead, and then not yet judged.
STONE_CODES = 2 * MOST_LIBERTIES
LIVING, DEAD, UNJUDGED = range(3)
_EMPTY = 3 * STONE_CODES
_KO = _EMPTY + (MOST_LIBERTIES_AFTER + 1) ** 2
CODES = _KO + 1


class Sight(NamedTuple):
    """By row and column, for the side to move."""

    moves: NDArray[np.float32]  # the logit of playing there rather than passing
    owners: NDArray[np.float32]  # and of owning the point
    shares: NDArray[np.float32]  # of the lead, in which each stone on the board is a point


def point_codes(
    stones: NDArray[Any],
    own_after: NDArray[Any],
    other_after: NDArray[Any],
    ko: NDArray[np.bool_],
    status: NDArray[Any],
) -> NDArray[np.uint8]:
    """`stones` holds liberties, negative for the opponent's. The next two hold those that each
    side's stone would have on an empty point.
    """
    stone = stones + MOST_LIBERTIES - (stones > 0) + status * np.int8(STONE_CODES)
    empty = _EMPTY + own_after * (MOST_LIBERTIES_AFTER + 1) + other_after
    return np.where(ko, _KO, np.where(stones, stone, empty)).astype(np.uint8)


@functools.cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with resources.files(__package__).joinpath("ending.npz").open("rb") as file:
        arrays = np.load(file)
        return {name: arrays[name].astype(np.float32) for name in arrays if name != "recipe"}


def foresee(codes: NDArray[np.uint8], weights: dict[str, Any] | None = None) -> Sight:
    weights = weights or _weights()
    gains, shifts, units = weights["gains"], weights["shifts"], weights["units"]
    rows, columns = codes.shape
    trunk = weights["table"][codes]
    padded = np.zeros((rows + 2, columns + 2, trunk.shape[2]), np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1))
    windows = windows.transpose(0, 1, 3, 4, 2)

    def activated(planes: NDArray[np.float32], layer: int) -> Any:
        return np.rint(planes * gains[layer] + shifts[layer]).clip(0, LEVELS)

    planes = trunk
    for layer, kernel in enumerate(weights["kernels"]):
        padded[1:-1, 1:-1] = activated(planes, layer)
        planes = (windows.reshape(codes.size, -1) @ kernel * units[layer]).reshape(trunk.shape)
        if layer % 2:
            planes = trunk = trunk + planes
    sums = activated(trunk, -1) @ weights["head"]
    moves, owners, extra = np.moveaxis(sums * weights["head_units"] + weights["head_shifts"], 2, 0)
    return Sight(moves, owners, (owners * OWNER_SCALE).clip(-1, 1) + extra * EXTRA_SCALE)
