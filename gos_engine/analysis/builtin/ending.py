"""Who owns each stone where play has ended. Importing this imports numba.

Playouts and the network are believed where they are sure. Each other fight is searched by itself.
"""

from collections.abc import Callable, Iterator

import numpy as np

from gos_engine.analysis.builtin.life import (
    Owners,
    all_groups,
    around,
    doubted_groups,
    either_first,
    life_of,
    stones_of,
)
from gos_engine.analysis.builtin.reading import Reader
from gos_engine.analysis.builtin.survey import estimate
from gos_engine.kernels.search import Search
from gos_engine.kernels.struggle import FREE, Struggles
from gos_engine.rules.board import Board, Group
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

_GIVEN_UP = -0.35  # playouts err towards life, so stones that they leave below this are dead
_SURE = 0.6  # of a point's owner
_SEARCH_SHARE = 0.6  # of the answer for stones that were searched
_WEAK_LIBERTIES = 3  # stones with no more take part in a fight beside them
_SACRIFICE = 3  # stones, whose capture gives no life
_TRIALS_A_POINT, _MOST_TRIALS = 250, 4000
# Limits on the empty points of a fight, and on those and the stones at stake in all the fights.
_MOST_POINTS, _MOST_IN_ALL = 80, 400


def final_owners(
    position: Position, playouts: int, seed: int | None, interrupted: Callable[[], bool]
) -> Owners:
    board, search = position.board, Search(position.topology, seed=seed)
    both = [estimate(search, it, playouts // 2, interrupted) for it in either_first(position)]
    owners, played = np.mean([(it.owners, it.played) for it in both], axis=0)
    reader = Reader(board.copy(), _WEAK_LIBERTIES, interrupted)
    given_up, doubtful = list[Group](), list[Group]()
    for group in all_groups(board):
        stones = group.stones
        if life_of(played, board, group) < _GIVEN_UP:
            owners[stones] = played[stones]
            given_up.append(group)
        elif life_of(owners, board, group) < _SURE or (stones[1:] and reader.is_lost(stones[0])):
            doubtful.append(group)
    beside = around(board, stones_of(doubtful))
    rivals = [it for it in given_up if beside.intersection(it.stones)]
    found = _searched(board, owners, doubtful + rivals, Struggles(board, seed), interrupted)
    # The search too can miss a kill. Stones that were given up come back only by winning a race.
    fallen = stones_of(it for it in doubted_groups(found, board) if len(it.stones) > _SACRIFICE)
    for stones, _ in rivals:
        if not around(board, set(stones)) & fallen & stones_of(doubtful):
            found[stones] = owners[stones]
    return found


def _searched(
    board: Board,
    owners: Owners,
    groups: list[Group],
    struggles: Struggles,
    interrupted: Callable[[], bool],
) -> Owners:
    """Each colour of a fight gets its own search, in which a few stones are not lost among many."""
    dead = (group for group in all_groups(board) if life_of(owners, board, group) < 0)
    unsafe, found, room = stones_of([*groups, *dead]), owners.copy(), _MOST_IN_ALL
    for stones in sorted(_fights(board, groups), key=len, reverse=True):
        arena = _arena(board, owners, stones, unsafe)
        if len(arena) > min(_MOST_POINTS, room - len(stones)):
            continue
        room -= len(arena) + len(stones)
        trials = min(_TRIALS_A_POINT * (len(arena) + 1), _MOST_TRIALS)
        for color in Color:
            stakes = [stone for stone in stones if board.at(stone) == color]
            if stakes and not interrupted():
                ends = [struggles.owners(stakes, arena, mover, trials) for mover in Color]
                found[stakes] += _SEARCH_SHARE * (np.mean(ends, axis=0) - owners[stakes])
    return found


def _fights(board: Board, groups: list[Group]) -> Iterator[list[int]]:
    """The stones of the groups that touch, or share a liberty."""
    waiting = {stone: group for group in groups for stone in group.stones}
    while waiting:
        fight, stakes = [next(iter(waiting))], []
        for stone in fight:
            if group := waiting.get(stone):
                stakes += group.stones
                for member in group.stones:
                    del waiting[member]
                fight += sorted(around(board, group.liberties.union(group.stones)))
        yield stakes


def _arena(board: Board, owners: Owners, stakes: list[int], unsafe: set[int]) -> dict[int, int]:
    """The empty points within two steps, and a rim at which their owner can stop an escape.

    A stone beside a point that no one may fill cannot be captured. So the arena goes on through
    unsafe stones and unowned points, until it meets an owned one. It also follows walls that are
    short of liberties, which may need to capture or connect at their far end.
    """
    near, walls = set(stakes), set[int]()
    for _ in range(2):
        for point in around(board, near) - near:
            if not board.at(point):
                near.add(point)
            elif point in unsafe:
                near.update(*board.group(point))
            elif _has_at_most(board, point, _WEAK_LIBERTIES):
                near.update(board.group(point).liberties)
            if board.at(point) and _has_at_most(board, point, _WEAK_LIBERTIES + 1):
                walls.update(board.group(point).stones)
    arena, reached, seen = dict[int, int](), sorted(near | walls), near | walls
    for point in reached:
        if not board.at(point):
            arena[point] = FREE
        for step in set(board.topology.neighbours(point)) - seen:
            if not board.at(step) and abs(owners[step]) > _SURE:
                arena[step] = int(np.sign(owners[step]))
            elif not board.at(step) or step in unsafe:
                reached.append(step)
            elif point in near and _has_at_most(board, step, 2):
                near.add(step)
                reached.append(step)
            else:
                continue
            seen.add(step)
    return arena


def _has_at_most(board: Board, stone: int, liberties: int) -> bool:
    return len(board.group(stone, enough=liberties + 1).liberties) <= liberties
