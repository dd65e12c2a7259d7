"""What the network is told about each point of a plane, as the side to move sees it: a bit each."""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, FastBoard
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.tactics import a_liberty, ladder_works, liberties_after

_ON_BOARD = 1
_OWN_STONE, _ENEMY_STONE = 1 << 1, 1 << 6  # five bits each: 1, 2, 3, 4-5 and more liberties
_OWN_MOVE, _ENEMY_MOVE = 1 << 11, 1 << 15  # four bits each: a stone here has 0 to 3 liberties
_LONE_STONE, _LARGE_GROUP = 1 << 19, 1 << 20
_IN_LADDER, _OWN_LADDER_MOVE, _ENEMY_LADDER_MOVE = 1 << 21, 1 << 22, 1 << 23
_LAST, _BEFORE_LAST, _KO, _KO_SOMEWHERE = 1 << 24, 1 << 25, 1 << 26, 1 << 27
_THIRD_LINE = 1 << 28  # and the next bit for the fourth
_SMALL_BOARD, _LARGE_BOARD = 1 << 30, 1 << 31


@inner
def _mark_ladder(
    board: FastBoard, head: int, stack: NDArray[np.void], features: NDArray[np.uint32]
) -> None:
    caught = False
    atari = NOWHERE if board.liberties[head] == 1 else a_liberty(board, head)
    for _ in range(board.liberties[head]):
        if ladder_works(board, head, atari, stack):
            caught = True
            if atari >= 0:
                own = board.color[head] == board.to_move
                features[atari] |= _ENEMY_LADDER_MOVE if own else _OWN_LADDER_MOVE
        atari ^= board.liberty_xor[head]
    stone = head
    for _ in range(board.stones[head] * caught):
        features[stone] |= _IN_LADDER
        stone = board.next_stone[stone]


@inner
def _point_features(board: FastBoard, point: int) -> int:
    if board.color[point] == 0:
        own = liberties_after(board, point, board.to_move, 4)
        enemy = liberties_after(board, point, -board.to_move, 4)
        return (_OWN_MOVE << own) * (own < 4) | (_ENEMY_MOVE << enemy) * (enemy < 4)
    liberties, stones = board.liberties[board.head[point]], board.stones[board.head[point]]
    first = _OWN_STONE if board.color[point] == board.to_move else _ENEMY_STONE
    bits: int = first << (liberties - 1 if liberties < 5 else 3 + (liberties > 5))
    return bits | _LONE_STONE * int(stones == 1) | _LARGE_GROUP * int(stones > 4)


@kernel
def describe(board: FastBoard, stack: NDArray[np.void], features: NDArray[np.uint32]) -> None:
    """Fill `features`. `stack` holds spare boards for reading ladders."""
    everywhere = _ON_BOARD | _KO_SOMEWHERE * (board.ko >= 0)
    everywhere |= _SMALL_BOARD * (board.size < 100) | _LARGE_BOARD * (board.size > 250)
    for row in range(board.rows):
        for column in range(board.columns):
            point = row * board.columns + column
            line = min(row, column, board.rows - 1 - row, board.columns - 1 - column)
            bits = everywhere | _point_features(board, point) | _KO * (point == board.ko)
            bits |= _LAST * (point == board.last) | _BEFORE_LAST * (point == board.before_last)
            features[point] = bits | (_THIRD_LINE << line - 2 if 2 <= line <= 3 else 0)
    for point in range(board.size):
        if board.color[point] != 0 and board.head[point] == point and board.liberties[point] <= 2:
            _mark_ladder(board, point, stack, features)
