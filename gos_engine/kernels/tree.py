"""Monte Carlo tree search. `search.py` owns the memory and the threads.

Read `_simulate` first. It walks down by `_select`, gives the leaf its children in `_expand`,
values it by the network and by a playout, and hands the value back up in `_record`.

A node is the move that leads to it, and its totals are for the player of that move. Threads share
the tree without locks: each takes nodes from its own stretch of the pool, and a visit is counted
on the way down, as a loss until its value arrives, which steers the others elsewhere. A count
lost to a race costs nothing but that playout.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import PASS, FastBoard, area, copy_board, hash_after, is_legal
from gos_engine.kernels.copying import copy_by, play_with
from gos_engine.kernels.jit import inner, kernel
from gos_engine.kernels.lanes import fence
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.kernels.network import judge
from gos_engine.kernels.playout import play_out
from gos_engine.kernels.priors import guess
from gos_engine.kernels.tactics import is_eye
from gos_engine.kernels.verdict import Verdict
from gos_engine.kernels.weights import Weights

Nodes: TypeAlias = Any  # an array of NODE
Worker: TypeAlias = Any  # a record of WORKER
Result: TypeAlias = tuple[float, float, float]  # Black's value, win rate and lead

REMEMBERED = 32  # earlier positions that the tree must not repeat under superko
_DEEPEST = 100
_NEGLIGIBLE = 5e-4  # a move that the network gives less than this share of the best is left out
_COPY_LOGIT = 2.0  # how far an expected copy stands above the best of the other moves
CHILD_BITS = 16


class Tuning(NamedTuple):
    network_share: float  # of a leaf's value; the playout gives the rest
    score_share: float  # of the value; it keeps play sharp in a game that is won or lost
    score_width: float  # the lead that counts as large, in units of the root of the points
    exploration: float
    untried_penalty: float  # how much worse than its parent an untried move is taken to be
    rave_limit: float  # the most visits that all-moves-as-first figures may count for
    expand_after: float  # visits
    temperature: float  # above 1, flattens the priors


NODE = np.dtype(
    [
        ("children", np.int64),  # the first one's index above CHILD_BITS, and their number below
        ("value", np.float64),
        ("lead", np.float64),  # in points, after komi
        ("wins", np.float32),
        ("visits", np.int32),
        ("prior", np.float32),  # negative for a move that the rules forbid
        ("rave_value", np.float32),
        ("rave_visits", np.float32),
        ("move", np.int32),
    ]
)

WORKER = np.dtype(
    [
        ("root", np.int64),
        ("next_node", np.int64),
        ("node_limit", np.int64),
        ("komi", np.float64),  # the lead in area that Black needs for a draw
        ("par", np.float64),  # Black's expected lead in area, around which each point counts most
        ("score_scale", np.float64),
        ("stone_cost", np.float64),  # 1 where territory is counted, which is area less the stones
        ("spent", np.float64),  # what Black's stones on the path have cost, less White's
        *((name, np.float64) for name in Tuning._fields),
        ("copier", np.int64),  # the colour that is expected to copy the other's moves, or 0
        ("still_copier", np.int64),  # the same, or 0 if it has stopped on the path
        ("superko", np.int64),
        ("white_key", np.uint64),  # in the hash when White is to move, if the ko rule minds that
        ("hashes", np.uint64, (REMEMBERED + _DEEPEST + 1,)),  # the game's, then the path's
        ("path", np.int64, (_DEEPEST + 1,)),
        ("owners", np.int8, (SEARCH_POINTS,)),
        ("owned", np.float32, (SEARCH_POINTS,)),  # Black's ownership, summed over `leaves`
        ("leaves", np.int64),
    ],
    align=True,
)


@inner
def _select(nodes: Nodes, parent: int, worker: Worker) -> int:
    """The child with the best mean, as RAVE and the parent's own mean fill it in, plus a bonus."""
    first, count = divmod(nodes[parent].children, 1 << CHILD_BITS)
    visits = max(nodes[parent].visits - 1, 1)
    untried = 1 - nodes[parent].value / visits - worker.untried_penalty
    bonus = worker.exploration * math.sqrt(visits)
    best, best_urgency = first, -math.inf
    for index in range(first, first + count):
        child = nodes[index]
        borrowed = worker.rave_limit / (child.rave_visits + worker.rave_limit + 1e-9)
        total = child.value + borrowed * child.rave_value + 0.01 * untried
        mean = total / (child.visits + borrowed * child.rave_visits + 0.01)
        urgency = mean + bonus * child.prior / (1 + child.visits)
        if urgency > best_urgency and child.prior >= 0:
            best, best_urgency = index, urgency
    return int(best)


@inner
def _add_child(nodes: Nodes, worker: Worker, move: int, prior: float, even: float) -> None:
    child = nodes[worker.next_node]
    worker.next_node += 1
    child.move, child.prior = move, prior
    child.children = child.visits = child.value = child.wins = child.lead = 0
    # RAVE starts from a few imagined playouts, so that one real loss does not bury a move.
    child.rave_visits, child.rave_value = 8, 8 * even


@inner
def _expand(nodes: Nodes, leaf: int, board: FastBoard, verdict: Verdict, worker: Worker) -> None:
    """Add the pass, always as the first child, and the legal moves that fill no eye."""
    best = verdict.pass_logit
    for slot in range(board.empty_count):
        point = board.empties[slot]
        if not is_legal(board, point) or is_eye(board, point, board.to_move):
            verdict.logit[point] = -math.inf
        best = max(best, verdict.logit[point])
    copy = copy_by(board, worker.still_copier)
    if copy >= 0:
        best = verdict.logit[copy] = best + _COPY_LOGIT
    first, even = worker.next_node, 1 - (nodes[leaf].value + 0.5) / nodes[leaf].visits
    total = math.exp((verdict.pass_logit - best) / worker.temperature)
    _add_child(nodes, worker, PASS, total, even)
    least = _NEGLIGIBLE if worker.network_share and leaf != worker.root else 0.0
    for slot in range(board.empty_count):
        prior = math.exp((verdict.logit[board.empties[slot]] - best) / worker.temperature)
        if prior > least:
            _add_child(nodes, worker, board.empties[slot], prior, even)
            total += prior
    for index in range(first, worker.next_node):
        nodes[index].prior /= total
    fence()
    nodes[leaf].children = first << CHILD_BITS | worker.next_node - first


@inner
def _key(stones: np.uint64, to_move: int, worker: Worker) -> np.uint64:
    return stones ^ worker.white_key if to_move < 0 else stones


@inner
def _repeats(board: FastBoard, move: int, worker: Worker, depth: int) -> bool:
    after, found = _key(hash_after(board, move), -board.to_move, worker), False
    for earlier in range(REMEMBERED + depth + 1):
        found |= worker.hashes[earlier] == after
    return found


@inner
def _descend(nodes: Nodes, board: FastBoard, worker: Worker) -> int:
    """Play down to a leaf, and return its depth in `worker.path`."""
    node, depth = worker.root, 0
    worker.path[0], worker.spent, worker.still_copier = node, 0.0, worker.copier
    worker.hashes[REMEMBERED] = _key(board.hash, board.to_move, worker)
    nodes[node].visits += 1
    while nodes[node].children and depth < _DEEPEST and board.passes < 2:
        child = _select(nodes, node, worker)
        move = nodes[child].move
        if move != PASS and worker.superko and _repeats(board, move, worker, depth):
            nodes[child].prior = -1
            continue
        worker.spent += worker.stone_cost * board.to_move * (move != PASS)
        worker.still_copier = play_with(board, move, worker.still_copier)
        node, depth = child, depth + 1
        nodes[node].visits += 1
        worker.path[depth] = node
        worker.hashes[REMEMBERED + depth] = _key(board.hash, board.to_move, worker)
    return depth


@inner
def _record(
    nodes: Nodes, board: FastBoard, worker: Worker, depth: int, mover: int, result: Result
) -> None:
    """Add a result to the path, at whose leaf `mover` was to move."""
    value, win, lead = result
    for level in range(depth, -1, -1):
        node = nodes[worker.path[level]]
        node.value += value if mover < 0 else 1 - value
        node.wins += win if mover < 0 else 1 - win
        node.lead -= mover * lead
        if worker.rave_limit:
            first, count = divmod(node.children, 1 << CHILD_BITS)
            for index in range(first + 1, first + count):
                played = board.first_player[nodes[index].move] == mover
                nodes[index].rave_visits += played
                nodes[index].rave_value += played * (value if mover > 0 else 1 - value)
        mover = -mover
        if node.move >= 0:
            board.first_player[node.move] = mover


@inner
def _logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@inner
def _simulate(
    nodes: Nodes,
    boards: NDArray[np.void],
    weights: Weights,
    patterns: NDArray[np.float32],
    verdict: Verdict,
    worker: Worker,
) -> None:
    board: FastBoard = boards[1]
    copy_board(boards[0], board)
    depth = _descend(nodes, board, worker)
    leaf, mover, share = worker.path[depth], board.to_move, worker.network_share
    # Until the game ends, whoever is to move will on average place half a stone more.
    spent = worker.spent + 0.5 * worker.stone_cost * mover * (board.passes < 2)
    komi, par = worker.komi + spent, worker.par + spent
    win = score = mean_lead = 0.0
    if share:
        judge(board, boards[2:], weights, verdict)
        lead = mover * verdict.lead
        win = share * _logistic((lead - komi) / verdict.spread)
        score = share * _logistic((lead - par) / worker.score_scale)
        mean_lead = share * lead
        for point in range(board.size):
            worker.owned[point] += share * mover * verdict.owner[point]
    has_room = worker.next_node + board.empty_count < worker.node_limit
    is_due = depth == 0 or nodes[leaf].visits >= worker.expand_after
    if has_room and is_due and board.passes < 2 and not nodes[leaf].children:
        if not share:
            guess(board, boards[2:], verdict)
        _expand(nodes, leaf, board, verdict, worker)
    if share < 1:
        play_out(board, patterns, True, worker.still_copier)
        lead = area(board, worker.owners[:])  # as a plain array, or `area` would compile twice
        win += (1 - share) * ((lead > komi) + 0.5 * (lead == komi))
        score += (1 - share) * _logistic((lead - par) / worker.score_scale)
        mean_lead += (1 - share) * lead
        for point in range(board.size):
            worker.owned[point] += (1 - share) * worker.owners[point]
    worker.leaves += 1
    result = win + worker.score_share * (score - win), win, mean_lead - komi
    _record(nodes, board, worker, depth, mover, result)


@kernel
def grow(
    nodes: Nodes,
    boards: NDArray[np.void],
    weights: Weights,
    patterns: NDArray[np.float32],
    verdict: Verdict,
    worker: Worker,
    visits: int,
) -> None:
    """Visit leaves below `boards[0]`. The other boards are overwritten."""
    for _ in range(visits):
        _simulate(nodes, boards, weights, patterns, verdict, worker)
