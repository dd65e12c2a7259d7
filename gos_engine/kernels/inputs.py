"""What a network is told about each point, as the side to move sees it: bits, and tallies.

The plane network reads the lower 32 bits, and the graph network all 64 and the tallies. Changing
a meaning needs a new `weights.VERSION`. This module does not import numba.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.limits import plane_sides
from gos_engine.rules.topology import Topology

SLAB = 32  # channels: half of the bits, or the tallies at two scales
SYMMETRIES = 8
MOST_LINKS = 64  # of one kind at a point; the centre of 3^6 has 60 squares around it

OWN_STONE, ENEMY_STONE = 1 << 1, 1 << 6  # five bits each: 1, 2, 3, 4-5 and more liberties
OWN_MOVE, ENEMY_MOVE = 1 << 11, 1 << 15  # four bits each: a stone here has 0 to 3 liberties
LONE_STONE, LARGE_GROUP = 1 << 19, 1 << 20
IN_LADDER, OWN_LADDER_MOVE, ENEMY_LADDER_MOVE = 1 << 21, 1 << 22, 1 << 23
LAST, BEFORE_LAST, KO, KO_SOMEWHERE = 1 << 24, 1 << 25, 1 << 26, 1 << 27

OWN_SPACE, ENEMY_SPACE = 1 << 32, 1 << 33  # an empty region that one colour encloses
SMALL_SPACE = 1 << 34  # four bits: of at most 1, 3, 7 and 15 points
EYES = 1 << 38  # two bits: the group encloses one such region, and two
MANY_LIBERTIES = 1 << 40  # three bits: from 7, 9 and 13
MANY_STONES = 1 << 43  # two bits: from 3 and 10
JOINS, CUTS, CAPTURES, RESCUES = 1 << 45, 1 << 46, 1 << 47, 1 << 48
OPEN_SIDES = 1 << 49  # four bits: from 1, 2, 3 and 4 empty neighbours

# A stone's tallies are those of its army, but for the first. `races.py` says what an army is.
GROUP_LIBERTIES, STONES, LIBERTIES = 0, 1, 2
PRIVATE, ENCLOSED = 3, 4  # its liberties beside no enemy, and in regions that touch none
EYE_SPACES, RIVAL_EYE_SPACES = 5, 6  # how many such regions it touches, and its rival does
SHARED, MARGIN = 7, 8  # the liberties that its rival has too, and how many more it has in all
ATTACK, DEFENCE = 9, 10  # the margin if it must fill the shared ones, and if its rival must
OWN_GAIN, ENEMY_GAIN = 11, 12  # at an empty point: the liberties that would be new to that side
OPEN, NEIGHBOURS = 13, 14  # any point's empty neighbours, and all of them
PARITY = 15  # of the number of empty points beside both colours
TALLIES, MOST = 16, 127
FEW, MANY = np.float32(2), np.float32(12)  # the tallies that a network reads as a half

# These depend on the board alone.
_ON_BOARD = 1
_THIRD_LINE, _FOURTH_LINE, _SMALL_PLANE, _LARGE_PLANE = 1 << 28, 1 << 29, 1 << 30, 1 << 31
_SIDES = 1 << 53  # six bits: from 3 to 8 neighbours
_DENSE = 1 << 59  # two bits: the board's points have over 4 and over 5 on average


@functools.lru_cache(maxsize=16)
def links(topology: Topology) -> tuple[list[list[int]], list[list[int]]]:
    """For each point its neighbours, and the points across a square from it."""
    near = [list(topology.neighbours(point)) for point in range(topology.size)]
    around = [set(each) for each in near]
    across = [
        sorted({far for one, other in pairs for far in around[one] & around[other]} - {point})
        for point, pairs in enumerate(itertools.combinations(each, 2) for each in near)
    ]
    return near, [each[:MOST_LINKS] for each in across]


def squares(sides: tuple[int, int], off_board: int) -> NDArray[np.intp]:
    """The 3x3 points around each point of a plane, under every symmetry."""
    framed = np.pad(np.arange(sides[0] * sides[1]).reshape(sides), 1, constant_values=off_board)
    around = np.lib.stride_tricks.sliding_window_view(framed, (3, 3)).reshape(-1, 3, 3)
    return np.array(
        [
            turned[:, ::down, ::across].reshape(-1, 9)
            for turned in (around, around.swapaxes(1, 2))
            for down, across in itertools.product((1, -1), repeat=2)
        ]
    )


def _plane_features(rows: int, columns: int) -> NDArray[np.int64]:
    row, column = np.indices((rows, columns)).reshape(2, -1)
    line = np.min([row, column, rows - 1 - row, columns - 1 - column], axis=0)
    size = _SMALL_PLANE * (rows * columns < 100) | _LARGE_PLANE * (rows * columns > 250)
    return np.asarray(size | _THIRD_LINE * (line == 2) | _FOURTH_LINE * (line == 3))


def _graph_features(degrees: NDArray[np.int64]) -> NDArray[np.int64]:
    dense = int(degrees.mean() > 4) + 2 * int(degrees.mean() > 5)
    return np.asarray(_DENSE * dense | _SIDES * ((1 << (degrees.clip(2, 8) - 2)) - 1))


def fixed_features(topology: Topology, *, plane: bool) -> NDArray[np.int64]:
    if plane and (sides := plane_sides(topology)):
        return _ON_BOARD | _plane_features(*sides)
    return _ON_BOARD | _graph_features(np.array([len(near) for near in links(topology)[0]]))


def squashed(tallies: NDArray[np.integer]) -> NDArray[np.float32]:
    """Each row of tallies within -1 and 1, twice: to tell small ones apart, and large ones."""
    exact = tallies.astype(np.float32)
    return np.hstack([exact / (np.abs(exact) + half) for half in (FEW, MANY)])


def set_share(sizes: NDArray[np.integer]) -> NDArray[np.float64]:
    """What a set's total is scaled by: less than a mean dilutes, yet bounded for a huge one."""
    return np.asarray(1 / np.maximum(np.sqrt(sizes), sizes / 4))
