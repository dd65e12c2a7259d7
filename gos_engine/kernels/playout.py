"""Playing a position out to the end, quickly and not too stupidly.

Each turn, the answers to the last move are offered with weights, against a weight of 1 for
playing anywhere at random. A light playout makes no offers and avoids only its own eyes.
"""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import (
    NOWHERE,
    PASS,
    FastBoard,
    area,
    copy_board,
    first_visit,
    is_legal,
)
from gos_engine.kernels.copying import copy_by, play_with
from gos_engine.kernels.jit import inlined, inner, kernel
from gos_engine.kernels.tactics import (
    a_liberty,
    is_eye,
    liberties_after,
    random_below,
    weakest_neighbour,
)

# The first four are multiplied by one more than the stones at stake.
_CAPTURE = 5.0
_ESCAPE = 5.0
_LADDER_ESCAPE = 0.7  # running to two liberties mostly ends in a larger capture
_TWO_LIBERTIES = 0.8
_VITAL_POINT = 15.0
_PATTERN = 4.0  # times the pattern's learnt probability

_LARGEST_NAKADE = 6


@inner
def pattern_at(board: FastBoard, point: int) -> int:
    """The eight points around a point of a plane, two bits each, as the side to move sees them."""
    code = 0
    for place in range(8):
        code = code << 2 | (board.color[board.ring[point, place]] * board.to_move) & 3
    return code


@inner
def _is_nakade(board: FastBoard, point: int) -> bool:
    """Whether a stone here makes a group that leaves one eye at most when it is captured."""
    board.stamp += 1
    board.mark[point] = board.stamp
    board.queue[0] = point
    walked, found, most, links, liberty = 0, 1, 0, 0, NOWHERE
    while walked < found <= _LARGEST_NAKADE:
        stone, friends = board.queue[walked], 0
        walked += 1
        for side in range(board.degree[stone]):
            neighbour = board.neighbours[stone, side]
            if board.color[neighbour] == board.to_move or neighbour == point:
                friends += 1
                if first_visit(board, neighbour):
                    board.queue[found] = neighbour
                    found += 1
            elif board.color[neighbour] == 0:
                liberty = neighbour
        most, links = max(most, friends), links + friends
    if found == 1:
        return True
    bulky = most >= found - 1 or (links >= 2 * found and most >= found - 2)
    if found > _LARGEST_NAKADE or not bulky or liberty < 0:
        return False
    # Stones that could get out by their other liberty, or that have an eye there, are no sacrifice.
    return liberties_after(board, liberty, board.to_move, 2) < 2 and not is_eye(
        board, liberty, board.to_move
    )


@inner
def is_sensible(board: FastBoard, point: int) -> bool:
    """Whether a legal move is no self-atari, or one that may kill. This is what keeps a seki."""
    if liberties_after(board, point, board.to_move, 2) > 1:
        return True
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        if board.color[neighbour] == -board.to_move and board.liberties[board.head[neighbour]] == 1:
            return True
    return _is_nakade(board, point)


@inner
def _offer(board: FastBoard, point: int, weight: float) -> None:
    board.offered += weight
    if random_below(board, 1 << 20) * board.offered < weight * (1 << 20):
        board.pick = point


@inner
def _offer_attacks(board: FastBoard, head: int, stake: int) -> None:
    """Capture an enemy group, or give it an atari that it cannot simply run from."""
    if board.liberties[head] == 1:
        _offer(board, board.liberty_xor[head], _CAPTURE * stake)
    elif board.liberties[head] == 2:
        atari = a_liberty(board, head)
        for _ in range(2):
            flight = atari ^ board.liberty_xor[head]
            if (
                liberties_after(board, flight, -board.to_move, 4) < 4
                and liberties_after(board, atari, board.to_move, 2) > 1
            ):
                _offer(board, atari, _TWO_LIBERTIES * stake)
            atari = flight


@inner
def _offer_defences(board: FastBoard, head: int) -> None:
    """Help a group that has one or two liberties."""
    liberties, stake = board.liberties[head], min(board.stones[head], 8) + 1
    weakest = weakest_neighbour(board, head)
    if weakest >= 0 and board.liberties[weakest] <= liberties:
        _offer_attacks(board, weakest, stake)
    point = a_liberty(board, head)
    for _ in range(liberties):
        gained = liberties_after(board, point, board.to_move, 3)
        if gained > liberties:
            urgency = _TWO_LIBERTIES if liberties == 2 else _ESCAPE
            _offer(board, point, stake * (urgency if gained > 2 else _LADDER_ESCAPE))
        point ^= board.liberty_xor[head]


@inner
def _offer_vital_point(board: FastBoard, start: int) -> None:
    """If `start` lies in a small eye space of the enemy, offer the point that keeps it one eye."""
    board.stamp += 1
    board.mark[start] = board.stamp
    board.queue[0] = start
    walked, found, vital, most, tied = 0, 1, start, 0, False
    while walked < found:
        point, open_sides = board.queue[walked], 0
        walked += 1
        for side in range(board.degree[point]):
            neighbour = board.neighbours[point, side]
            if board.color[neighbour] == board.to_move:
                return
            if board.color[neighbour] == 0:
                open_sides += 1
                if first_visit(board, neighbour):
                    board.queue[found] = neighbour
                    found += 1
        if found > _LARGEST_NAKADE:
            return
        if open_sides > most:
            vital, most, tied = point, open_sides, False
        elif open_sides == most:
            tied = True
    if found >= 3 and not tied:
        _offer(board, vital, _VITAL_POINT)


@inner
def _offer_answers(board: FastBoard, patterns: NDArray[np.float32]) -> None:
    last = board.last
    head = board.head[last]
    if board.liberties[head] <= 2:
        _offer_attacks(board, head, min(board.stones[head], 8) + 1)
    helped = NOWHERE
    for side in range(board.degree[last]):
        neighbour = board.neighbours[last, side]
        head = board.head[neighbour]
        if board.color[neighbour] == 0:
            _offer_vital_point(board, neighbour)
        elif board.color[neighbour] == board.to_move and board.liberties[head] <= 2:
            if head != helped:
                _offer_defences(board, head)
            helped = head
    if board.rows:
        for place in range(8):
            point = board.ring[last, place]
            if board.color[point] == 0:
                _offer(board, point, _PATTERN * patterns[pattern_at(board, point)])


@inner
def _offer_follow_ups(board: FastBoard) -> None:
    """Capture what our previous move put in atari, if the enemy left it."""
    for side in range(board.degree[board.before_last]):
        neighbour = board.neighbours[board.before_last, side]
        head = board.head[neighbour]
        if board.color[neighbour] == -board.to_move and board.liberties[head] == 1:
            _offer(board, board.liberty_xor[head], min(float(board.stones[head]), 8.0))


@inlined
def set_aside(board: FastBoard, point: int, last: int) -> None:
    """Have an empty point change places with the one at `last` among the empties."""
    slot, other = board.empty_slot[point], board.empties[last]
    board.empties[slot], board.empty_slot[other] = other, slot
    board.empties[last], board.empty_slot[point] = point, last


@inlined
def random_move(board: FastBoard, heavy: bool) -> int:
    """Draw without replacement, by moving each refused point to the end of the empties."""
    for left in range(board.empty_count, 0, -1):
        point = board.empties[random_below(board, left)]
        playable = not is_eye(board, point, board.to_move) and is_legal(board, point)
        if playable and (not heavy or is_sensible(board, point)):
            return int(point)
        set_aside(board, point, left - 1)
    return PASS


@inner
def heavy_move(board: FastBoard, patterns: NDArray[np.float32]) -> int:
    board.pick, board.offered = NOWHERE, 1.0
    if board.last >= 0:
        _offer_answers(board, patterns)
    if board.before_last >= 0:
        _offer_follow_ups(board)
    point: int = board.pick
    playable = point >= 0 and is_legal(board, point) and not is_eye(board, point, board.to_move)
    return point if playable and is_sensible(board, point) else NOWHERE


@inner
def play_out(board: FastBoard, patterns: NDArray[np.float32], heavy: bool, copier: int) -> None:
    """Play until both pass. The limit on moves ends the cycles that simple ko allows."""
    board.passes = 0
    for _ in range(2 * board.size + 20):
        point = copy_by(board, copier)
        if point == NOWHERE and heavy:
            point = heavy_move(board, patterns)
        if point == NOWHERE:
            point = random_move(board, heavy)
        copier = play_with(board, point, copier)
        if board.passes == 2:
            return


@kernel
def sample_endings(
    start: FastBoard,
    board: FastBoard,
    patterns: NDArray[np.float32],
    heavy: bool,
    endings: NDArray[np.int8],
) -> None:
    """Fill each row of `endings` with the owners of the points after one playout from `start`."""
    for row in range(len(endings)):
        copy_board(start, board)
        play_out(board, patterns, heavy, 0)
        area(board, endings[row])
