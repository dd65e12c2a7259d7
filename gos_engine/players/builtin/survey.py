"""Who will own each point, and so which stones are dead. Importing this imports numba."""

from collections.abc import Callable

import numpy as np

from gos_engine.kernels.board import area, set_stones
from gos_engine.kernels.search import Search
from gos_engine.kernels.tactics import search_boards
from gos_engine.rules.position import Position

_NETWORK_SHARE = 0.4
_DEAD_BELOW = -0.3  # a group's mean ownership, from its own side
_SECURE = 0.7


class Survey:
    """An estimate from playouts. Arrays are flat, with 1 for Black and -1 for White."""

    def __init__(
        self, search: Search, position: Position, playouts: int, interrupted: Callable[[], bool]
    ) -> None:
        search.set_position(position)
        self.colors = position.board.to_array().ravel()
        self.owners = search.endings(playouts, interrupted).mean(axis=0)
        if search.uses_network:
            self.owners += _NETWORK_SHARE * (search.network_owners(4) - self.owners)
        self.dead = self._dead(position)

        board = search_boards(position.grid.shape, 1)[0]
        self.counted = np.zeros_like(self.colors)  # the owners, if the game were counted now
        set_stones(board, self.colors)
        self.uncleared_lead = area(board, self.counted)  # with the dead stones left on the board
        living = self.colors.copy()
        living[self.dead] = 0
        set_stones(board, living)
        self.counted_lead = area(board, self.counted)
        self.secure = self.owners * self.counted > _SECURE

    @property
    def lead(self) -> float:
        """Black's expected lead, without komi."""
        return float(self.owners.sum())

    def _dead(self, position: Position) -> list[int]:
        dead: list[int] = []
        left = set(np.flatnonzero(self.colors).tolist())
        while left:
            stones = position.board.group(left.pop()).stones
            left.difference_update(stones)
            if self.owners[stones].mean() * self.colors[stones[0]] < _DEAD_BELOW:
                dead += stones
        return sorted(dead)
