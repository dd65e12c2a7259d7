"""Which stones are dead, given an estimate of who will own each point."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.builtin.seki import cannot_be_captured
from gos_engine.rules.board import Board, Group

Owners = NDArray[np.float64]  # by flat index, from 1 for Black to -1 for White

_DEAD_BELOW = -0.15  # a group's mean ownership, from its own side


def all_groups(board: Board) -> Iterator[Group]:
    walked: set[int] = set()
    for index, _ in board.cells.items():
        if index not in walked:
            group = board.group(index)
            walked.update(group.stones)
            yield group


def doubted_groups(owners: Owners, board: Board) -> list[Group]:
    """The groups that the estimate gives to the other side."""
    return [
        group
        for group in all_groups(board)
        if owners[group.stones].mean() * board.at(group.stones[0]) < _DEAD_BELOW
    ]


def dead_stones_by(owners: Owners, board: Board, interrupted: Callable[[], bool]) -> list[int]:
    """Estimates are poor judges of a seki, so a doubted group is read before it is given up."""
    groups = doubted_groups(owners, board)
    doubted = {stone for group in groups for stone in group.stones}
    return sorted(
        stone
        for group in groups
        if not cannot_be_captured(board, group, doubted, interrupted)
        for stone in group.stones
    )
