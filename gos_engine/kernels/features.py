"""What a network is told about each point, as the side to move sees it: a bit each.

The plane network reads the lower 32 bits, and the graph network all 64. Changing a bit's meaning
needs a new `weights.VERSION`. Those that depend on the board alone are set in `verdict.py`.
"""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, FastBoard, first_visit
from gos_engine.kernels.jit import inner
from gos_engine.kernels.tactics import a_liberty, ladder_works, liberties_after
from gos_engine.kernels.verdict import Verdict

_OWN_STONE, _ENEMY_STONE = 1 << 1, 1 << 6  # five bits each: 1, 2, 3, 4-5 and more liberties
_OWN_MOVE, _ENEMY_MOVE = 1 << 11, 1 << 15  # four bits each: a stone here has 0 to 3 liberties
_LONE_STONE, _LARGE_GROUP = 1 << 19, 1 << 20
_IN_LADDER, _OWN_LADDER_MOVE, _ENEMY_LADDER_MOVE = 1 << 21, 1 << 22, 1 << 23
_LAST, _BEFORE_LAST, _KO, _KO_SOMEWHERE = 1 << 24, 1 << 25, 1 << 26, 1 << 27

_OWN_SPACE, _ENEMY_SPACE = 1 << 32, 1 << 33  # an empty region that one colour encloses
_SMALL_SPACE = 1 << 34  # four bits: of at most 1, 3, 7 and 15 points
_EYES = 1 << 38  # two bits: the group encloses one such region, and two
_MANY_LIBERTIES = 1 << 40  # three bits: from 7, 9 and 13
_MANY_STONES = 1 << 43  # two bits: from 3 and 10
_JOINS, _CUTS, _CAPTURES, _RESCUES = 1 << 45, 1 << 46, 1 << 47, 1 << 48
_OPEN_SIDES = 1 << 49  # four bits: from 1, 2, 3 and 4 empty neighbours


@inner
def _mark_ladder(
    board: FastBoard, head: int, stack: NDArray[np.void], features: NDArray[np.int64]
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


@inner
def _describe_space(board: FastBoard, start: int, verdict: Verdict) -> None:
    """Walk the empty region of a point that was just marked, and make it a chain."""
    board.queue[0] = start
    walked, found, own, enemy = 0, 1, False, False
    while walked < found:
        point = board.queue[walked]
        walked += 1
        for side in range(board.degree[point]):
            neighbour = board.neighbours[point, side]
            own |= board.color[neighbour] == board.to_move
            enemy |= board.color[neighbour] == -board.to_move
            if board.color[neighbour] == 0 and first_visit(board, neighbour):
                board.queue[found] = neighbour
                found += 1
    bits = _OWN_SPACE * (own > enemy) | _ENEMY_SPACE * (enemy > own)
    bits |= _SMALL_SPACE * ((found < 2) + 2 * (found < 4) + 4 * (found < 8) + 8 * (found < 16))
    for member in range(found):
        point = board.queue[member]
        verdict.features[point] |= bits
        verdict.chain[point], verdict.chain_size[point] = start, found
        for side in range(board.degree[point] * (own != enemy)):
            head = board.head[board.neighbours[point, side]]
            if board.color[board.neighbours[point, side]] and verdict.last_eye[head] != start:
                verdict.last_eye[head] = start
                verdict.eyes[head] += 1


@inner
def _surroundings(board: FastBoard, point: int, verdict: Verdict) -> int:
    bits, open_sides, friend, foe = 0, 0, NOWHERE, NOWHERE
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        head = int(board.head[neighbour])
        if board.color[neighbour] == 0:
            open_sides += open_sides < 4
        elif board.color[neighbour] == board.to_move:
            bits |= _JOINS * (0 <= friend != head) | _RESCUES * (board.liberties[head] == 1)
            friend = head
        else:
            bits |= _CUTS * (0 <= foe != head) | _CAPTURES * (board.liberties[head] == 1)
            foe = head
    if board.color[point]:
        head = int(board.head[point])
        eyes, liberties, stones = verdict.eyes[head], board.liberties[head], board.stones[head]
        verdict.chain[point], verdict.chain_size[point] = head, stones
        bits = _EYES * ((eyes > 0) + 2 * (eyes > 1))
        bits |= _MANY_LIBERTIES * ((liberties > 6) + 2 * (liberties > 8) + 4 * (liberties > 12))
        bits |= _MANY_STONES * ((stones > 2) + 2 * (stones > 9))
    return bits | _OPEN_SIDES * ((1 << open_sides) - 1)


@inner
def describe(board: FastBoard, stack: NDArray[np.void], verdict: Verdict) -> None:
    """Fill the verdict's features and chains. `stack` holds spare boards for reading ladders."""
    for point in range(board.size):
        bits = verdict.fixed[point] | _point_features(board, point)
        bits |= _KO * (point == board.ko) | _KO_SOMEWHERE * (board.ko >= 0)
        bits |= _LAST * (point == board.last) | _BEFORE_LAST * (point == board.before_last)
        verdict.features[point], verdict.eyes[point], verdict.last_eye[point] = bits, 0, NOWHERE
    for point in range(board.size):
        if board.color[point] != 0 and board.head[point] == point and board.liberties[point] <= 2:
            _mark_ladder(board, point, stack, verdict.features)
    if verdict.plane:
        return
    board.stamp += 1
    for slot in range(board.empty_count):
        if first_visit(board, board.empties[slot]):
            _describe_space(board, board.empties[slot], verdict)
    for point in range(board.size):
        verdict.features[point] |= _surroundings(board, point, verdict)
