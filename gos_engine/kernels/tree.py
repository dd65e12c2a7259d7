"""The search's tree, in which orders of moves that reach one position share its node.

`visits.py` walks it, and `search.py` owns the memory and the threads. Nodes are found by their
position's key, so the tree is also the evaluator's cache. A key includes the move number, which
rules out cycles. A node's figures are Black's, and are worked out afresh from its own looks and
from its children, weighted by the visits of the edges to them. A move that superko forbids on
one path to a node is given up on all of them, except at the root.

Threads share the tree without locks: each takes nodes and edges from its own stretch of the pools.
A visit is counted on its edge on the way down, as a loss until the child has it too, which steers
the others elsewhere. A count lost to a race costs nothing but that visit.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import PASS
from gos_engine.kernels.jit import inner
from gos_engine.kernels.lanes import fence
from gos_engine.kernels.leaves import DEEPEST, Leaf
from gos_engine.kernels.limits import SEARCH_POINTS

Node: TypeAlias = Any  # a record of NODE
Pool: TypeAlias = NDArray[Any]  # an array of NODE or of EDGE, whose first item stands for none
Worker: TypeAlias = Any  # a record of WORKER

REMEMBERED = 32  # earlier positions that the tree must not repeat under superko
COUNT_BITS = 16
_COPY_LOGIT = 2.0  # how far an expected copy stands above the best of the other moves
_GROWTH_VISITS = 500


class Tuning(NamedTuple):
    network_share: float  # of a leaf's value; a playout gives the rest
    score_share: float  # of the value; it keeps play sharp in a game that is won or lost
    score_width: float  # the lead that counts as large, in units of the root of the points
    exploration: float
    growth: float  # of the exploration, with the logarithm of a node's visits
    untried_penalty: float  # how much worse than its parent an untried move is taken to be
    temperature: float  # above 1, flattens the priors


NODE = np.dtype(
    [
        ("key", np.uint64),
        ("edges", np.int64),  # the first one's index above COUNT_BITS, and their number below
        ("visits", np.int32),  # its looks, and the visits of its edges
        ("looks", np.int32),  # how often the position itself was evaluated
        ("breadth", np.int32),  # the most moves that it has been promised
        ("value", np.float32),
        ("wins", np.float32),
        ("lead", np.float32),  # in points, after komi
        ("own_value", np.float32),  # these three are sums over the looks
        ("own_wins", np.float32),
        ("own_lead", np.float32),
    ],
    align=True,
)

EDGE = np.dtype(
    [
        ("move", np.int32),
        ("prior", np.float32),  # negative for a move that the rules forbid
        ("visits", np.int32),
        ("child", np.int32),
    ]
)

WORKER = np.dtype(
    [
        ("root", np.int64),
        ("next_node", np.int64),
        ("node_limit", np.int64),
        ("next_edge", np.int64),
        ("edge_limit", np.int64),
        ("size", np.int64),
        ("plane", np.bool_),  # the form of the network
        ("era", np.int64),  # in every key, so that raising it empties the tree
        ("move_number", np.int64),  # of the root
        ("komi", np.float64),  # the lead in area that Black needs for a draw
        ("par", np.float64),  # Black's expected lead in area, around which each point counts most
        ("score_scale", np.float64),
        ("stone_cost", np.float64),  # 1 where territory is counted, which is area less the stones
        *((name, np.float64) for name in Tuning._fields),
        ("copier", np.int64),  # the colour that is expected to copy the other's moves, or 0
        ("still_copier", np.int64),  # the same, or 0 if it has stopped on the path
        ("superko", np.int64),
        ("white_key", np.uint64),  # in the hash when White is to move, if the ko rule minds that
        ("hashes", np.uint64, (REMEMBERED + DEEPEST + 1,)),  # the game's, then the path's
        ("edge_of", np.int32, (SEARCH_POINTS + 1,)),  # by move, in the latest expansion
        ("owners", np.int8, (SEARCH_POINTS,)),
        ("owned", np.float32, (SEARCH_POINTS,)),  # Black's ownership, summed over `leaves`
        ("leaves", np.int64),
    ],
    align=True,
)


@inner
def node_for(nodes: Pool, table: NDArray[np.int32], key: np.uint64, worker: Worker) -> int:
    """The node with a key, which is made if the table has none. A clash only costs a look."""
    slot = int(key >> np.uint64(1)) & len(table) - 1
    index = int(table[slot])
    if nodes[index].key != key:
        index = worker.next_node
        worker.next_node += 1
        node = nodes[index]
        node.edges = node.visits = node.looks = node.breadth = 0
        node.value = node.own_value = node.own_wins = node.own_lead = 0
        node.key = key
        fence()
        table[slot] = index
    return index


@inner
def select(nodes: Pool, edges: Pool, node: Node, mover: int, worker: Worker) -> int:
    """The edge with the best mean for the mover, plus a bonus for its prior."""
    first, count = divmod(node.edges, 1 << COUNT_BITS)
    visits = max(node.visits - 1, 1)
    untried = 0.5 + mover * (node.value - 0.5) - worker.untried_penalty
    growth = worker.growth * math.log1p(visits / _GROWTH_VISITS)
    bonus = (worker.exploration + growth) * math.sqrt(visits)
    best, best_urgency = first, -math.inf
    for index in range(first, first + count):
        edge = edges[index]
        urgency = untried + bonus * edge.prior
        if edge.visits:
            child = nodes[edge.child]
            mean = (0.5 + mover * (child.value - 0.5)) * min(child.visits / edge.visits, 1.0)
            urgency = mean + bonus * edge.prior / (1 + edge.visits)
        if urgency > best_urgency and edge.prior >= 0:
            best, best_urgency = index, urgency
    return int(best)


@inner
def refresh(nodes: Pool, edges: Pool, node: Node) -> None:
    first, count = divmod(node.edges, 1 << COUNT_BITS)
    visits = weight = int(node.looks)
    value, wins, lead = float(node.own_value), float(node.own_wins), float(node.own_lead)
    for index in range(first, first + count):
        edge = edges[index]
        visits += edge.visits
        if edge.visits and edge.prior >= 0:
            child = nodes[edge.child]
            share = min(edge.visits, child.visits)
            weight += share
            value += share * child.value
            wins += share * child.wins
            lead += share * child.lead
    if weight:
        node.value, node.wins, node.lead = value / weight, wins / weight, lead / weight
        node.visits = visits


@inner
def _best_below(leaf: Leaf, size: int, bound: float) -> float:
    best = -math.inf
    for point in range(size):
        logit = leaf.logit[point]
        best = max(best, logit if logit < bound else -math.inf)
    return best


@inner
def _add_edge(edges: Pool, worker: Worker, move: int, prior: float) -> None:
    edge = edges[worker.next_edge]
    edge.move, edge.prior, edge.visits, edge.child = move, prior, 0, 0
    worker.edge_of[move + 1] = worker.next_edge
    worker.next_edge += 1


@inner
def expand(edges: Pool, node: Node, leaf: Leaf, worker: Worker) -> None:
    """Give a node the pass, always first, and its likeliest moves. Those that it had stay."""
    size = worker.size
    for point in range(size):
        if leaf.barred[point]:
            leaf.logit[point] = -math.inf
    best = max(_best_below(leaf, size, math.inf), leaf.pass_logit)
    if leaf.copy >= 0:
        best = leaf.logit[leaf.copy] = best + _COPY_LOGIT
    least = math.inf if leaf.breadth < size else -math.inf
    for _ in range(leaf.breadth * (leaf.breadth < size)):
        least = _best_below(leaf, size, least)
    first, total = worker.next_edge, math.exp((leaf.pass_logit - best) / worker.temperature)
    _add_edge(edges, worker, PASS, total)
    for point in range(size):
        if leaf.logit[point] > -math.inf:
            prior = math.exp((leaf.logit[point] - best) / worker.temperature)
            total += prior
            if leaf.logit[point] >= least:
                _add_edge(edges, worker, point, prior)
    for index in range(first, worker.next_edge):
        edges[index].prior /= total
    earlier, count = divmod(node.edges, 1 << COUNT_BITS)
    for index in range(earlier, earlier + count):
        kept = worker.edge_of[edges[index].move + 1]
        if first <= kept < worker.next_edge and edges[kept].move == edges[index].move:
            edges[kept].visits, edges[kept].child = edges[index].visits, edges[index].child
    fence()
    node.edges = first << COUNT_BITS | worker.next_edge - first
