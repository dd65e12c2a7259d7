"""Which stones are dead, given an estimate of who will own each point."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.builtin.seki import cannot_be_captured, is_doomed
from gos_engine.rules.actions import Setup
from gos_engine.rules.board import Board, Group
from gos_engine.rules.color import Color
from gos_engine.rules.eyes import connected_parts
from gos_engine.rules.position import Position

Owners = NDArray[np.float64]  # by flat index, from 1 for Black to -1 for White

_DEAD_BELOW = -0.15  # a group's mean ownership, from its own side
_SURE = 0.5  # nearer to zero than this, the estimate gives way to other evidence
_EVEN = -_DEAD_BELOW  # nearer to zero than this, the odds are even


def either_first(position: Position) -> Iterator[Position]:
    """Play has stopped, so neither side has the move: each gets it in one of two estimates."""
    for color in Color:
        resumed = position.copy()
        resumed.push(Setup(tuple(position.stones.items()), color))
        yield resumed


def all_groups(board: Board) -> Iterator[Group]:
    walked: set[int] = set()
    for index, _ in board.cells.items():
        if index not in walked:
            group = board.group(index)
            walked.update(group.stones)
            yield group


def stones_of(groups: Iterable[Group]) -> set[int]:
    return {stone for group in groups for stone in group.stones}


def doubted_groups(owners: Owners, board: Board) -> list[Group]:
    """The groups that the estimate gives to the other side."""
    return [group for group in all_groups(board) if life_of(owners, board, group) < _DEAD_BELOW]


def _unsure_groups(owners: Owners, board: Board, below: float) -> list[Group]:
    """The groups that the estimate leaves alive without being sure of it."""
    return [it for it in all_groups(board) if _DEAD_BELOW <= life_of(owners, board, it) < below]


def life_of(owners: Owners, board: Board, group: Group) -> float:
    return float(owners[group.stones].mean() * board.at(group.stones[0]))


def dead_stones_by(owners: Owners, board: Board, interrupted: Callable[[], bool]) -> list[int]:
    """Estimates are poor judges of a seki, so a doubted group is read before it is given up."""
    groups = doubted_groups(owners, board) + _cut_off(owners, board)
    doubted = stones_of(groups)
    dead = stones_of(it for it in groups if not cannot_be_captured(board, it, doubted, interrupted))
    for group, inside in _besieged(board):
        if group.stones[0] not in dead and is_doomed(board, group, dead - inside, interrupted):
            dead = dead.union(group.stones) - inside
    return sorted(_with_companions(owners, board, dead - _in_walls(board, dead)))


def _cut_off(owners: Owners, board: Board) -> list[Group]:
    """The groups at even odds with no room and no safer friend to join, among safer enemies.

    Playouts give a dead group chances that no player would, and a network overlooks its eyes.
    """
    life = {at: life_of(owners, board, it) for it in all_groups(board) for at in it.stones}
    found: list[Group] = []
    for group in _unsure_groups(owners, board, _EVEN):
        color, odds = board.at(group.stones[0]), life[group.stones[0]]
        friends = [life[at] for at in around(board, group.liberties) if board.at(at) == color]
        enemies = [life[at] for at in around(board, set(group.stones)) if board.at(at) == -color]
        if (
            enemies
            and odds < min(enemies)
            and max(friends, default=odds) < _EVEN
            and max(enemies) >= _SURE
        ):
            found.append(group)
    return [group for group in found if not _has_room(board, group)]


def _has_room(board: Board, group: Group) -> bool:
    """Whether it borders a space of its own colour that could be two eyes."""
    color, empty = board.at(group.stones[0]), set(range(board.topology.size))
    empty.difference_update(stone for stone, _ in board.cells.items())
    return any(
        len(space) > 2 and all(board.at(at) != -color for at in around(board, space))
        for space in connected_parts(board.topology, empty)
        if space & group.liberties
    )


def _besieged(board: Board) -> Iterator[tuple[Group, set[int]]]:
    """What an estimate takes for a seki: a group, and enemy stones that it alone walls in."""
    for stones, liberties in all_groups(board):
        if len(stones) > 2 and len(liberties) == 2:
            space = liberties.union(stones)
            wall = around(board, space) - space
            if wall and all(board.at(at) == -board.at(stones[0]) for at in wall):
                group = board.group(min(wall))
                if wall.issubset(group.stones):
                    yield group, set(stones)


def _in_walls(board: Board, dead: set[int]) -> set[int]:
    """The doubted stones that close a territory of living ones, which needs them."""
    found: set[int] = set()
    for color in 1, -1:
        spaces = {at for at in range(board.topology.size) if not board.at(at)}
        spaces.update(stone for stone in dead if board.at(stone) != color)
        for space in connected_parts(board.topology, spaces):
            wall = around(board, space) - space
            if all(board.at(at) == color for at in wall) and 2 * len(wall & dead) < len(wall):
                found.update(*(board.group(stone).stones for stone in wall & dead))
    return found


def _with_companions(owners: Owners, board: Board, dead: set[int]) -> set[int]:
    """An unsure group dies too if it breathes only in the enemy's space, beside dead friends."""
    free = dead.union(at for at in range(board.topology.size) if not board.at(at))
    spaces = connected_parts(board.topology, free)
    found = set(dead)
    for stones, liberties in _unsure_groups(owners, board, _SURE / 2):
        color = board.at(stones[0])
        if any(board.at(stone) == color for stone in around(board, liberties) & dead):
            space = next((list(it) for it in spaces if liberties <= it), None)
            if space and owners[space].mean() * color < _DEAD_BELOW:
                found.update(stones)
    return found


def around(board: Board, indices: set[int]) -> set[int]:
    return {near for index in indices for near in board.topology.neighbours(index)}
