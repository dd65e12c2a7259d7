"""Which side may play on each point, ko aside, kept up to date move by move.

A board's `playable` has a bit for each side at each point. That depends only on the neighbours'
colours and on which of them are in atari, so a move changes it at a few points.
"""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import FastBoard, sides_of
from gos_engine.kernels.jit import inlined

_BLACK, _WHITE, _BOTH = 1, 2, 3
BARRED = 4  # a third bit, for a caller to set where superko forbids the next move


@inlined
def _allows(bits: int, color: int) -> bool:
    own = _BLACK if color == 1 else _WHITE
    return bool(np.int8(bits & (own | BARRED)) == np.int8(own))


@inlined
def is_open(board: FastBoard, point: int) -> bool:
    """Whether the side to move may play there, simple ko aside."""
    return _allows(board.playable[point], board.to_move)


@inlined
def write_open(board: FastBoard, mask: NDArray[np.int8]) -> None:
    """`is_open` for every point."""
    to_move = board.to_move
    for point in range(board.size):
        mask[point] = _allows(board.playable[point], to_move)


@inlined
def note_cleared(board: FastBoard) -> None:
    for point in range(board.size):
        board.playable[point] = _BOTH if board.degree[point] else 0


@inlined
def _review(board: FastBoard, point: int) -> None:
    """A stone could live beside an empty point, a friend that is not in atari or a foe that is."""
    bars_black = bars_white = -1  # each stays negative while every side bars that colour
    for side in range(sides_of(board, point)):
        neighbour = board.neighbours[point, side]
        color = board.color[neighbour]
        helps = -color if board.liberties[board.head[neighbour]] == 1 else color
        bars_black &= helps
        bars_white &= -helps
    board.playable[point] = _BLACK * (bars_black >= 0) | _WHITE * (bars_white >= 0)


@inlined
def note_stone(board: FastBoard, point: int) -> None:
    """Call after each stone is played. It reviews its liberties, and those of ataris beside it."""
    board.playable[point] = 0
    if board.captured:
        for slot in range(board.empty_count - board.captured, board.empty_count):
            _review(board, board.empties[slot])
        for slot in range(board.rescued):
            _review(board, board.queue[slot])
    count = 0
    # Without a branch, which would often be mispredicted.
    for side in range(sides_of(board, point)):
        head = board.head[board.neighbours[point, side]]
        board.queue[count] = board.liberty_xor[head]
        count += board.liberties[head] == 1
    for slot in range(count):
        _review(board, board.queue[slot])
