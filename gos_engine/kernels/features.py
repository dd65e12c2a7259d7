"""Working out the `inputs` that depend on the stones, on the fast board."""

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels import inputs
from gos_engine.kernels.board import NOWHERE, FastBoard, first_visit
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.leaves import CHAINS, Leaf
from gos_engine.kernels.races import tally
from gos_engine.kernels.tactics import a_liberty, ladder_works, liberties_after, random_below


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
                features[atari] |= inputs.ENEMY_LADDER_MOVE if own else inputs.OWN_LADDER_MOVE
        atari ^= board.liberty_xor[head]
    stone = head
    for _ in range(board.stones[head] * caught):
        features[stone] |= inputs.IN_LADDER
        stone = board.next_stone[stone]


@inner
def _point_features(board: FastBoard, point: int) -> int:
    if board.color[point] == 0:
        own = liberties_after(board, point, board.to_move, 4)
        enemy = liberties_after(board, point, -board.to_move, 4)
        return (inputs.OWN_MOVE << own) * (own < 4) | (inputs.ENEMY_MOVE << enemy) * (enemy < 4)
    liberties, stones = board.liberties[board.head[point]], board.stones[board.head[point]]
    first = inputs.OWN_STONE if board.color[point] == board.to_move else inputs.ENEMY_STONE
    bits: int = first << (liberties - 1 if liberties < 5 else 3 + (liberties > 5))
    return bits | inputs.LONE_STONE * int(stones == 1) | inputs.LARGE_GROUP * int(stones > 4)


@inner
def _describe_space(board: FastBoard, start: int, chain: int, leaf: Leaf) -> None:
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
    bits = inputs.OWN_SPACE * (own > enemy) | inputs.ENEMY_SPACE * (enemy > own)
    bits |= inputs.SMALL_SPACE * (
        (found < 2) + 2 * (found < 4) + 4 * (found < 8) + 8 * (found < 16)
    )
    for member in range(found):
        point = board.queue[member]
        leaf.features[point] |= bits
        leaf.sets[CHAINS, point] = chain
        for side in range(board.degree[point] * (own != enemy)):
            head = board.head[board.neighbours[point, side]]
            if board.color[board.neighbours[point, side]] and board.last_eye[head] != start:
                board.last_eye[head] = start
                board.eyes[head] += 1


@inner
def _surroundings(board: FastBoard, point: int) -> int:
    bits, open_sides, friend, foe = 0, 0, NOWHERE, NOWHERE
    for side in range(board.degree[point]):
        neighbour = board.neighbours[point, side]
        head = int(board.head[neighbour])
        if board.color[neighbour] == 0:
            open_sides += open_sides < 4
        elif board.color[neighbour] == board.to_move:
            bits |= inputs.JOINS * (0 <= friend != head) | inputs.RESCUES * (
                board.liberties[head] == 1
            )
            friend = head
        else:
            bits |= inputs.CUTS * (0 <= foe != head) | inputs.CAPTURES * (
                board.liberties[head] == 1
            )
            foe = head
    if board.color[point]:
        head = int(board.head[point])
        eyes, liberties, stones = board.eyes[head], board.liberties[head], board.stones[head]
        bits = inputs.EYES * ((eyes > 0) + 2 * (eyes > 1))
        bits |= inputs.MANY_LIBERTIES * (
            (liberties > 6) + 2 * (liberties > 8) + 4 * (liberties > 12)
        )
        bits |= inputs.MANY_STONES * ((stones > 2) + 2 * (stones > 9))
    return bits | inputs.OPEN_SIDES * ((1 << open_sides) - 1)


@inner
def _number_chains(board: FastBoard, leaf: Leaf) -> int:
    """In the order of their first points. Returns how many there are."""
    board.stamp += 1
    count = 0
    for point in range(board.size):
        head = board.head[point]
        if first_visit(board, head):
            leaf.sets[CHAINS, head] = count
            if board.color[point] == 0:
                _describe_space(board, point, count, leaf)
            count += 1
        leaf.sets[CHAINS, point] = leaf.sets[CHAINS, head]
    return count


@kernel
def describe(board: FastBoard, stack: NDArray[np.void], leaf: Leaf) -> None:
    """Fill what an evaluator reads of a leaf. `stack` holds spare boards for reading ladders."""
    for point in range(board.size):
        bits = board.fixed[point] | _point_features(board, point)
        bits |= inputs.KO * (point == board.ko) | inputs.KO_SOMEWHERE * (board.ko >= 0)
        bits |= inputs.LAST * (point == board.last)
        bits |= inputs.BEFORE_LAST * (point == board.before_last)
        leaf.features[point], board.eyes[point], board.last_eye[point] = bits, 0, NOWHERE
    for point in range(board.size):
        if board.color[point] != 0 and board.head[point] == point and board.liberties[point] <= 2:
            _mark_ladder(board, point, stack, leaf.features)
    leaf.symmetry = random_below(board, inputs.SYMMETRIES)
    if board.is_graph:
        chains = _number_chains(board, leaf)
        for point in range(board.size):
            leaf.features[point] |= _surroundings(board, point)
        tally(board, leaf, chains)
