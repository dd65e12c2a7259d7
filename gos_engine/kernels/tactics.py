"""The board that the search uses, and the short-range questions it asks of it."""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import (
    NOWHERE,
    FastBoard,
    board_type,
    clear,
    copy_board,
    first_visit,
    is_legal,
    new_boards,
    play,
)
from gos_engine.kernels.inputs import TALLIES, fixed_features
from gos_engine.kernels.jit import inlined, inner
from gos_engine.kernels.limits import PLANE_POINTS, SEARCH_POINTS, plane_sides
from gos_engine.rules.topology import MAX_DIMENSION, Topology

EDGE = 2  # the colour of the point past the last, which stands for all that is off the board
# Clockwise from the top left, so the even places are the diagonals.
RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))

_LADDER_STEPS = 120

SEARCH_BOARD = board_type(
    SEARCH_POINTS + 1,
    2 * MAX_DIMENSION,
    [
        ("random", np.uint64),
        ("rows", np.int64),  # 0 unless the board is a plane
        ("columns", np.int64),
        ("pick", np.int64),  # the move drawn from those offered so far
        ("offered", np.float64),  # their total weight
        ("ring", np.uint16, (PLANE_POINTS, 8)),
        ("is_graph", np.uint8),  # whether it is described for the graph network
        ("fixed", np.int64, (SEARCH_POINTS,)),  # the features that depend on the board alone
        # The rest is room for `features.py` and `races.py`.
        ("eyes", np.int16, (SEARCH_POINTS,)),  # this and the next hold at a group's head
        ("last_eye", np.int16, (SEARCH_POINTS,)),
        ("unit", np.int16, (SEARCH_POINTS,)),  # each point's chain, and later its army
        ("beside", np.int8, (SEARCH_POINTS,)),
        ("ally", np.int16, (SEARCH_POINTS,)),  # by chain
        ("rival", np.int16, (SEARCH_POINTS,)),  # this and the next by army
        ("totals", np.int16, (SEARCH_POINTS, TALLIES)),
        ("met", np.uint8, (SEARCH_POINTS**2,)),  # by pair; only its start is ever touched
    ],
)


def search_boards(topology: Topology, count: int, *, plane: bool) -> NDArray[np.void]:
    """`plane` is for the plane network, which needs a flat board."""
    boards = new_boards(topology, count, SEARCH_BOARD)
    for board in boards:
        clear(board)
    boards["is_graph"] = not plane
    boards["fixed"][:, : topology.size] = fixed_features(topology, plane=plane)
    if sides := plane_sides(topology):
        rows, columns = sides
        size = rows * columns
        padded = np.pad(np.arange(size).reshape(sides), 1, constant_values=size)
        for place, (down, across) in enumerate(RING):
            shifted = padded[1 + down :, 1 + across :][:rows, :columns]
            boards["ring"][:, :size, place] = shifted.ravel()
        boards["rows"], boards["columns"], boards["color"][:, size] = rows, columns, EDGE
    return boards


@inner
def random_below(board: FastBoard, bound: int) -> int:
    board.random = board.random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64((board.random >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)))


@inner
def liberties_after(board: FastBoard, point: int, color: int, enough: int) -> int:
    """The liberties that a stone on an empty point would have, counted up to `enough`."""
    count = 0
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        count += board.color[neighbour] == 0
        if board.color[neighbour] == color and board.liberties[board.head[neighbour]] > enough:
            return enough
    if count >= enough:
        return enough
    board.stamp += 1
    board.mark[point] = board.stamp
    board.queue[0] = point
    count, walked, found = 0, 0, 1
    while walked < found and count < enough:
        stone = board.queue[walked]
        walked += 1
        for side in range(board.degree[stone]):
            neighbour = board.neighbours[stone, side]
            if not first_visit(board, neighbour):
                continue
            if board.color[neighbour] == color:
                board.queue[found] = neighbour
                found += 1
            elif board.color[neighbour] == 0:
                count += 1
            else:
                head = board.head[neighbour]
                count += board.liberties[head] == 1 and board.liberty_xor[head] == point
    return count if count < enough else enough


@inner
def a_liberty(board: FastBoard, head: int) -> int:
    """One liberty of a group. If it has two, `liberty_xor` then gives the other."""
    stone = head
    for _ in range(board.stones[head]):
        for side in range(board.degree[stone]):
            if board.color[board.neighbours[stone, side]] == 0:
                return int(board.neighbours[stone, side])
        stone = board.next_stone[stone]
    return NOWHERE


@inner
def weakest_neighbour(board: FastBoard, head: int) -> int:
    """The head of the touching enemy group with fewest liberties. A ko is left out."""
    weakest, fewest, stone = NOWHERE, board.size, head
    for _ in range(board.stones[head]):
        for side in range(board.degree[stone]):
            neighbour = board.neighbours[stone, side]
            other = board.head[neighbour]
            if board.color[neighbour] == -board.color[head] and board.liberties[other] < fewest:
                if board.liberties[other] > 1:
                    weakest, fewest = other, board.liberties[other]
                elif board.liberty_xor[other] != board.ko:
                    return int(other)
        stone = board.next_stone[stone]
    return weakest


@inlined
def is_eye(board: FastBoard, point: int, color: int) -> bool:
    """Whether `color` should leave a point unfilled. Only a plane has a test for false eyes."""
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        if board.color[neighbour] != color or board.liberties[board.head[neighbour]] == 1:
            return False
    if not board.rows:
        return True
    hostile = int(board.degree[point] < 4)
    for place in range(0, 8, 2):
        hostile += board.color[board.ring[point, place]] == -color
    return hostile < 2


@inner
def _flee(board: FastBoard, stone: int) -> int:
    """Run from an atari, and return the liberties that result. Three stands for any escape."""
    head = board.head[stone]
    board.to_move = board.color[stone]
    weakest = weakest_neighbour(board, head)
    if weakest >= 0 and board.liberties[weakest] == 1:
        return 3
    if not is_legal(board, board.liberty_xor[head]):
        return 0
    play(board, board.liberty_xor[head])
    return int(board.liberties[board.head[stone]])


@inner
def _press(board: FastBoard, stone: int, atari: int) -> int:
    """Give an atari, unless it is NOWHERE because one stands already, and let the group flee."""
    if atari != NOWHERE:
        board.to_move = -board.color[stone]
        if not is_legal(board, atari):
            return 3
        play(board, atari)
    return _flee(board, stone) if board.liberties[board.head[stone]] == 1 else 3


@inner
def ladder_works(board: FastBoard, stone: int, atari: int, stack: NDArray[np.void]) -> bool:
    """Whether a run of ataris catches a group. See `_press` for the first.

    The defender never has a choice, so the search is a stack of the attacker's open lines.
    """
    copy_board(board, stack[0])
    liberties = _press(stack[0], stone, atari)
    if liberties != 2:
        return liberties < 2
    top = 0
    for _ in range(_LADDER_STEPS):
        if top < 0 or top + 1 == len(stack):
            break
        line: FastBoard = stack[top]
        one = a_liberty(line, line.head[stone])
        other = one ^ line.liberty_xor[line.head[stone]]
        copy_board(line, stack[top + 1])
        after_one, after_other = _press(line, stone, one), _press(stack[top + 1], stone, other)
        if after_one < 2 or after_other < 2:
            return True
        if after_one > 2 and after_other == 2:
            copy_board(stack[top + 1], line)
        top += int(after_one == 2) + int(after_other == 2) - 1
    return False
