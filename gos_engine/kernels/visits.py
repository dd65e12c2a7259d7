"""A batch of visits: `gather` walks down to leaves, and `absorb` hands their values back up.

Between the two, an evaluator answers the leaves.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import PASS, FastBoard, area, copy_board, hash_after, is_legal
from gos_engine.kernels.board import stone_key as mixed
from gos_engine.kernels.copying import copy_by, play_with
from gos_engine.kernels.features import describe
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.leaves import DEEPEST, Leaf, Leaves
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.kernels.odds import win_chance
from gos_engine.kernels.playout import play_out
from gos_engine.kernels.tactics import is_eye
from gos_engine.kernels.tree import REMEMBERED, Pool, Worker, expand, node_for, refresh, select

FULL = -1  # from `gather`: the thread's stretch of the pools is used up

# Most nodes are visited a few times at most, so each begins with only its likeliest moves. One
# that has this many visits is looked at again, and gets them all.
_FIRST_BREADTH, _WIDENED_AT = 10, 24


@inner
def _position_key(board: FastBoard, worker: Worker, depth: int, spent: float) -> np.uint64:
    """All that a node's value depends on, but for the history that superko minds."""
    turn = 3 * (3 * (3 * (board.ko + 2) + board.passes) + board.to_move) + worker.still_copier
    place = (worker.era << 20) + worker.move_number + depth
    state = mixed(-(place << 17) - turn - 64, 0)
    key: np.uint64 = board.hash ^ state ^ mixed(int(2 * (worker.komi + spent)) + (1 << 40), 0)
    return key


@inner
def _superko_key(stones: np.uint64, to_move: int, worker: Worker) -> np.uint64:
    return stones ^ worker.white_key if to_move < 0 else stones


@inner
def _repeats(board: FastBoard, move: int, worker: Worker, depth: int) -> bool:
    after, found = _superko_key(hash_after(board, move), -board.to_move, worker), False
    for earlier in range(REMEMBERED + depth + 1):
        found |= worker.hashes[earlier] == after
    return found


@inner
def _descend(
    nodes: Pool, edges: Pool, table: NDArray[np.int32], board: FastBoard, worker: Worker, leaf: Leaf
) -> bool:
    """Play down to a node that needs a look, or to one that another path has visited more.

    Returns whether it needs a look. Until the worker has a root, that is the root.
    """
    leaf.depth, leaf.spent, leaf.breadth, worker.still_copier = 0, 0.0, 0, worker.copier
    if not worker.root:
        leaf.path[0] = worker.root = node_for(
            nodes, table, _position_key(board, worker, 0, 0.0), worker
        )
        nodes[worker.root].breadth = leaf.breadth = SEARCH_POINTS
        return True
    leaf.path[0] = worker.root
    while leaf.depth < DEEPEST and board.passes < 2:
        node = nodes[leaf.path[leaf.depth]]
        breadth = SEARCH_POINTS if node.visits >= _WIDENED_AT else _FIRST_BREADTH
        if node.breadth < breadth:
            node.breadth = leaf.breadth = breadth
        if leaf.breadth or not node.edges:
            break
        worker.hashes[REMEMBERED + leaf.depth] = _superko_key(board.hash, board.to_move, worker)
        edge = edges[select(nodes, edges, node, board.to_move, worker)]
        if edge.move != PASS and worker.superko and _repeats(board, edge.move, worker, leaf.depth):
            edge.prior = -1
            continue
        leaf.spent += worker.stone_cost * board.to_move * (edge.move != PASS)
        worker.still_copier = play_with(board, edge.move, worker.still_copier)
        leaf.depth += 1
        if not edge.child:
            key = _position_key(board, worker, leaf.depth, leaf.spent)
            edge.child = node_for(nodes, table, key, worker)
        leaf.path[leaf.depth] = edge.child
        edge.visits += 1
        if nodes[edge.child].visits >= edge.visits:
            return False
    return True


@inner
def _hand_up(nodes: Pool, edges: Pool, leaf: Leaf) -> None:
    for level in range(leaf.depth, -1, -1):
        refresh(nodes, edges, nodes[leaf.path[level]])


@inner
def _prepare(
    boards: NDArray[np.void], patterns: NDArray[np.float32], worker: Worker, leaf: Leaf
) -> None:
    """Note all that is needed of the leaf's board, and then play it out."""
    board: FastBoard = boards[1]
    describe(board, boards[2:], leaf)
    leaf.mover, leaf.copy = board.to_move, copy_by(board, worker.still_copier)
    # Until the game ends, whoever is to move will on average place half a stone more.
    leaf.spent += 0.5 * worker.stone_cost * board.to_move * (board.passes < 2)
    for point in range(board.size):
        leaf.barred[point] = not is_legal(board, point) or is_eye(board, point, board.to_move)
    if worker.network_share < 1:
        play_out(board, patterns, True, worker.still_copier)
        # As a plain array, or `area` would compile twice.
        leaf.playout_lead = area(board, worker.owners[:])
        for point in range(board.size):
            worker.owned[point] += (1 - worker.network_share) * worker.owners[point]


@kernel
def gather(
    nodes: Pool,
    edges: Pool,
    table: NDArray[np.int32],
    boards: NDArray[np.void],
    patterns: NDArray[np.float32],
    workers: NDArray[np.void],
    leaves: Leaves,
) -> int:
    """Begin a visit for each leaf, below `boards[0]`. The other boards are overwritten.

    Returns how many of the leaves it filled. The other visits needed no look, and are done.
    """
    worker: Worker = workers[0]
    most_edges = len(leaves) * (worker.size + 1)
    if worker.next_edge + most_edges > worker.edge_limit:
        return FULL
    if worker.next_node + len(leaves) * DEEPEST > worker.node_limit:
        return FULL
    filled = 0
    for _ in range(len(leaves)):
        copy_board(boards[0], boards[1])
        if _descend(nodes, edges, table, boards[1], worker, leaves[filled]):
            _prepare(boards, patterns, worker, leaves[filled])
            filled += 1
        else:
            _hand_up(nodes, edges, leaves[filled])
    return filled


_win_chance = inner(win_chance)


@inner
def _logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@kernel
def absorb(nodes: Pool, edges: Pool, workers: NDArray[np.void], leaves: Leaves) -> None:
    """Finish the visits whose leaves have been answered."""
    worker: Worker = workers[0]
    share = worker.network_share
    for leaf in leaves:
        komi, par = worker.komi + leaf.spent, worker.par + leaf.spent
        judged, played = leaf.mover * leaf.lead, leaf.playout_lead
        win = share * _win_chance(judged - komi, leaf.spread, worker.plane)
        win += (1 - share) * ((played > komi) + 0.5 * (played == komi))
        score = share * _logistic((judged - par) / worker.score_scale)
        score += (1 - share) * _logistic((played - par) / worker.score_scale)
        node = nodes[leaf.path[leaf.depth]]
        node.own_value += win + worker.score_share * (score - win)
        node.own_wins += win
        node.own_lead += share * judged + (1 - share) * played - komi
        node.looks += 1
        for point in range(worker.size):
            worker.owned[point] += share * leaf.mover * leaf.owner[point]
        worker.leaves += 1
        _hand_up(nodes, edges, leaf)
        if leaf.breadth:
            expand(edges, node, leaf, worker)
