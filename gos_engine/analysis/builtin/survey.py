"""Who will own each point, and so which stones are dead. Importing this imports numba."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import area, set_stones
from gos_engine.kernels.search import Search, flat_colors
from gos_engine.kernels.tactics import search_boards
from gos_engine.rules.actions import Setup
from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

_NETWORK_SHARE = 0.4
_DEAD_BELOW = -0.15  # a group's mean ownership, from its own side
_SECURE = 0.7


class Estimate(NamedTuple):
    owners: NDArray[np.float64]  # by flat index, from 1 for Black to -1 for White
    par: float  # Black's lead in a typical ending


def estimate(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> Estimate:
    search.set_position(position)
    endings = search.endings(playouts, interrupted)
    owners = endings.mean(axis=0)
    if not search.uses_network:
        # In 3-D a third of the playouts wipe one side out, which throws the mean about.
        return Estimate(owners, float(np.median(endings.sum(axis=1))))
    owners += _NETWORK_SHARE * (search.network_owners(4) - owners)
    return Estimate(owners, float(owners.sum()))


def dead_by(owners: NDArray[np.float64], board: Board) -> list[int]:
    dead: list[int] = []
    left = {index for index, _ in board.cells.items()}
    while left:
        stones = board.group(left.pop()).stones
        left.difference_update(stones)
        if owners[stones].mean() * board.at(stones[0]) < _DEAD_BELOW:
            dead += stones
    return sorted(dead)


def dead_at_the_end(
    search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
) -> list[int]:
    """Play has stopped, so neither side has the move: each gets it in half of the playouts."""
    owners = np.zeros(position.topology.size)
    for color in Color:
        resumed = position.copy()
        resumed.push(Setup(to_move=color))
        owners += estimate(search, resumed, playouts // 2, interrupted).owners / 2
    return dead_by(owners, position.board)


class Survey:
    """The estimate, beside what a count would give now. Leads are Black's, without komi."""

    def __init__(
        self, search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
    ) -> None:
        self.owners, self.par = estimate(search, position, playouts, interrupted)
        self.lead = float(self.owners.sum())
        self.dead = dead_by(self.owners, position.board)

        colors = flat_colors(position.board)
        board = search_boards(position.topology, 1)[0]
        set_stones(board, colors)
        self.counted = np.zeros_like(colors)  # the owners, if the game were counted now
        self.uncleared_lead = area(board, self.counted)  # with the dead stones left on the board
        colors[self.dead] = 0
        set_stones(board, colors)
        self.counted_lead = area(board, self.counted)
        self.secure = self.owners * self.counted > _SECURE
