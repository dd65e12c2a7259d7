"""Which moves look good to a search that does without a network.

The figures are logits, so each point added makes a move e times as likely to be tried.
"""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, FastBoard
from gos_engine.kernels.jit import inner
from gos_engine.kernels.tactics import a_liberty, ladder_works, liberties_after, weakest_neighbour
from gos_engine.kernels.verdict import Verdict

_CAPTURE = 3.5
_ESCAPE = 3.5
_LADDER = 2.0
_PER_STONE = 0.3
_SELF_ATARI = -3.0
_PRESSURE = 1.5  # divided by the liberties of each group that the move touches
_PER_NEIGHBOUR = 0.35  # a point with more neighbours connects and cuts more
_PER_FRIEND = -0.25  # for each friend beyond the first, which leaves less to gain
_BESIDE_LAST = 0.5
_PASS = -4.0


@inner
def _favour_fight(board: FastBoard, head: int, stack: NDArray[np.void], verdict: Verdict) -> None:
    """Raise the moves that settle a group with one or two liberties."""
    stake = _PER_STONE * min(board.stones[head], 6)
    if board.liberties[head] == 2:
        atari = a_liberty(board, head)
        for _ in range(2):
            if ladder_works(board, head, atari, stack):
                verdict.logit[atari] += _LADDER + stake
            atari ^= board.liberty_xor[head]
    elif board.color[head] != board.to_move:
        verdict.logit[board.liberty_xor[head]] += _CAPTURE + stake
    elif not ladder_works(board, head, NOWHERE, stack):
        weakest = weakest_neighbour(board, head)
        if weakest >= 0 and board.liberties[weakest] == 1:
            verdict.logit[board.liberty_xor[weakest]] += stake + 1
        verdict.logit[board.liberty_xor[head]] += _ESCAPE + stake


@inner
def guess(board: FastBoard, stack: NDArray[np.void], verdict: Verdict) -> None:
    """Fill the logits of `verdict`, for the empty points and the pass."""
    most = 0
    for slot in range(board.empty_count):
        point = board.empties[slot]
        logit, friends = _PER_NEIGHBOUR * board.degree[point], 0
        most = max(most, board.degree[point])
        for side in range(board.degree[point]):
            neighbour = board.neighbours[point, side]
            if board.color[neighbour] != 0:
                logit += _PRESSURE / board.liberties[board.head[neighbour]]
                logit += _BESIDE_LAST * (neighbour == board.last)
                friends += board.color[neighbour] == board.to_move
        logit += _PER_FRIEND * max(friends - 1, 0)
        logit += _SELF_ATARI * (liberties_after(board, point, board.to_move, 2) < 2)
        verdict.logit[point] = logit
    verdict.pass_logit = _PASS + _PER_NEIGHBOUR * most
    for point in range(board.size):
        if board.color[point] != 0 and board.head[point] == point and board.liberties[point] <= 2:
            _favour_fight(board, point, stack, verdict)
