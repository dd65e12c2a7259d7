"""A search of one board: its tree, its threads, and its reuse from turn to turn."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, PASS, set_stones
from gos_engine.kernels.features import describe
from gos_engine.kernels.inputs import SYMMETRIES
from gos_engine.kernels.leaves import ANSWERS, LEAF, Evaluator, Leaves
from gos_engine.kernels.network import CompiledNetwork
from gos_engine.kernels.playout import sample_endings
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.tree import COUNT_BITS, EDGE, NODE, REMEMBERED, WORKER, Tuning
from gos_engine.kernels.tuning import best_setting
from gos_engine.kernels.visits import FULL, absorb, gather
from gos_engine.kernels.weights import Weights, load_patterns
from gos_engine.rules.actions import Action, Move
from gos_engine.rules.board import Board, stone_key
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology

_WHITE_KEY = stone_key(-1, 0)
# With its edges a node takes some 300 bytes. Only the part of a pool that is in use is touched.
_MOST_NODES, _EDGES_A_NODE = 600_000, 16
_VISITS_A_LEAF, _LARGEST_BATCH = 64, 8  # a small tree has no room for many visits at once
_BOARDS = 10  # the root, the playout, and a stack for ladders
# Points played before a look at the clock and the stop flag: about 10 ms on a plane.
_SLICE_POINTS = 2500


class Line(NamedTuple):
    """A move at the root, and how it fared for the side to move."""

    move: int  # a flat index, or PASS
    visits: int
    value: float  # the win rate blended with the score
    win_rate: float
    lead: float  # in points by the game's rules, after komi


class _Thread:
    def __init__(self, topology: Topology, weights: Weights, rng: random.Random) -> None:
        self.boards = search_boards(topology, _BOARDS, plane=weights.plane)
        self.boards["random"] = np.uint64(rng.getrandbits(64))
        self.evaluate: Evaluator = CompiledNetwork(weights, topology)
        self.leaves: Leaves = np.zeros(_LARGEST_BATCH, LEAF)
        self.workers = np.zeros(1, WORKER)  # a kernel takes an array sooner than a record
        self.worker: Any = self.workers[0]
        self.visits = 0


class Search:
    """Not safe to share between threads. With one thread, the seed fixes everything.

    `start` and `run` use the compiled network. `starting` and `running` do the same on one thread,
    but yield each batch of leaves for the caller to answer.
    """

    def __init__(
        self,
        topology: Topology,
        threads: int = 1,
        seed: int | None = None,
        setting: tuple[Weights, Tuning] | None = None,
        most_nodes: int = _MOST_NODES,
    ) -> None:
        self.topology = topology
        self._size = topology.size
        self._weights, self.tuning = setting or best_setting(topology)
        self._patterns = load_patterns()
        rng = random.Random(seed)
        self._threads = [_Thread(topology, self._weights, rng) for _ in range(threads)]
        self._nodes: NDArray[Any] = np.zeros(most_nodes, NODE)
        self._edges: NDArray[Any] = np.zeros(most_nodes * _EDGES_A_NODE, EDGE)
        self._table = np.zeros(1 << most_nodes.bit_length(), np.int32)
        self._root = 0
        self._root_mover = Color.BLACK
        self._par = 0.0
        self._rooted: tuple[Rules, list[Action]] | None = None  # the record at the root

    @property
    def on_plane(self) -> bool:
        return self._weights.plane

    def set_position(self, position: Position) -> None:
        """Load a position for `endings`, `network_owners` and `start`."""
        self._position = position
        colors = flat_colors(position.board)
        latest = [self._move_of(action) for action in position.actions[-2:]]
        before_last, last = [NOWHERE, NOWHERE, *latest][-2:]
        ko = position.turn.ko_index
        for thread in self._threads:
            board = thread.boards[0]
            set_stones(board, colors)
            board["to_move"], board["ko"] = position.to_move, NOWHERE if ko is None else ko
            board["passes"] = min(position.turn.passes, 1)
            # A record may hold a suicide, which leaves no stone where it was played.
            board["last"] = last if last < 0 or colors[last] else NOWHERE
            board["before_last"] = before_last

    def _move_of(self, action: Action) -> int:
        if not isinstance(action, Move):
            return NOWHERE
        return PASS if action.point is None else self._position.topology.index(action.point)

    def endings(
        self, count: int, interrupted: Callable[[], bool], *, heavy: bool = True
    ) -> NDArray[np.int8]:
        """The owner of each point after each of `count` playouts, or fewer if interrupted."""
        boards = self._threads[0].boards
        endings = np.zeros((count, self._size), np.int8)
        step = max(4 * _SLICE_POINTS // self._size, 1)
        for start in range(0, count, step):
            rows = endings[start : start + step]
            sample_endings(boards[0], boards[1], self._patterns, heavy, rows)
            if interrupted():
                return endings[: start + step]
        return endings

    def _looks(self, count: int) -> Leaves:
        thread = self._threads[0]
        leaves = thread.leaves[:count]
        for leaf in leaves:
            describe(thread.boards[0], thread.boards[2:], leaf)
        thread.evaluate(leaves)
        return leaves

    def network_owners(self) -> NDArray[np.float64]:
        """The network's ownership for Black. On a plane it is the mean of several looks."""
        owners = self._looks(4 if self.on_plane else 1)["owner"][:, : self._size]
        return np.asarray(owners.mean(axis=0, dtype=float) * int(self._position.to_move))

    def network_lead(self) -> float:
        """Black's lead in area, without komi, by one look of the network."""
        return float(self._looks(1)["lead"][0]) * int(self._position.to_move)

    def start(self, lead: float, *, afresh: bool = False, copied: bool = False) -> None:
        """Root the tree at the position, keeping what it knows. `lead` is Black's in area.

        If the mover is being `copied`, the search expects that to go on.
        """
        for leaves in self.starting(lead, afresh=afresh, copied=copied):
            self._look_from_every_side(leaves)

    def _look_from_every_side(self, root: Leaves) -> None:
        """A short search is little more than the root's priors, so those are worth eight looks."""
        looks = root.repeat(SYMMETRIES if self.on_plane else 1)
        looks["symmetry"] = range(len(looks))
        self._threads[0].evaluate(looks)
        for name in ANSWERS:
            root[name] = looks[name].mean(axis=0)

    def starting(
        self, lead: float, *, afresh: bool = False, copied: bool = False
    ) -> Iterator[Leaves]:
        position, rules = self._position, self._position.rules
        scale = self.tuning.score_width * math.sqrt(self._size)
        spent = 0 if rules.counts_area else _stones_spent(position)
        # Values that were measured against another par would not mix with the new ones.
        if afresh or copied or abs(lead - spent - self._par) > scale or not self._goes_on():
            self._par = lead - spent
            self._clear()
        self._root_mover = position.to_move
        self._rooted = rules, list(position.actions)
        white_key = _WHITE_KEY if rules.ko == "situational" else 0
        settings = {
            **self.tuning._asdict(),
            "root": 0,
            "size": self._size,
            "plane": self.on_plane,
            "move_number": len(position.actions),
            "komi": rules.white_bonus + spent,
            "par": self._par + spent,
            "score_scale": scale,
            "stone_cost": not rules.counts_area,
            "copier": position.to_move.opponent if copied else 0,
            "superko": rules.ko != "simple",
            "white_key": white_key,
            "owned": 0,
            "leaves": 0,
        }
        hashes = 0 if rules.ko == "simple" else _recent_hashes(position, white_key)
        for thread in self._threads:
            for name, setting in settings.items():
                thread.worker[name] = setting
            thread.worker["hashes"][:REMEMBERED] = hashes
        yield from self._batches(self._threads[0], 1, lambda: False)
        self._root = int(self._threads[0].worker["root"])
        for thread in self._threads:
            thread.worker["root"] = self._root
        if rules.ko != "simple":  # the kernels know simple ko, and only the latest positions
            children = self._children(self._root)[1:]
            legal = np.fromiter(map(position.is_legal_index, children["move"].tolist()), bool)
            children["prior"][~legal] = -1

    def confine(self, moves: Collection[int]) -> bool:
        """Try only these moves at the root, unless none can be tried. Returns whether one can."""
        children = self._children(self._root)
        allowed = np.isin(children["move"], list(moves)) & (children["prior"] >= 0)
        if allowed.any():
            priors = children["prior"].astype(float) + 1e-12
            children["prior"] = np.where(allowed, priors / priors[allowed].sum(), -1)
        return bool(allowed.any())

    def _clear(self) -> None:
        for number, thread in enumerate(self._threads):
            thread.worker["era"] += 1
            for name, pool in ("node", self._nodes), ("edge", self._edges):
                share = (len(pool) - 1) // len(self._threads)
                thread.worker[f"next_{name}"] = 1 + number * share
                thread.worker[f"{name}_limit"] = 1 + (number + 1) * share

    def _goes_on(self) -> bool:
        """Whether the position follows from the root's, and the tree has room to grow."""
        position, worker = self._position, self._threads[0].worker
        if self._rooted is None or 2 * worker["next_node"] > worker["node_limit"]:
            return False
        rules, known = self._rooted
        follows = len(position.actions) > len(known) and position.actions[: len(known)] == known
        return (
            follows and rules == position.rules and 2 * worker["next_edge"] < worker["edge_limit"]
        )

    def _children(self, node: int) -> NDArray[Any]:
        first, count = divmod(int(self._nodes["edges"][node]), 1 << COUNT_BITS)
        return self._edges[first : first + count]

    def favour(self, moves: list[int], share: float) -> None:
        """Give these root moves a share of the priors between them, so that they are tried."""
        children = self._children(self._root)
        chosen = np.isin(children["move"], moves) & (children["prior"] >= 0)
        if chosen.any():
            children["prior"] *= 1 - share
            children["prior"][chosen] += share / chosen.sum()

    def priors(self) -> dict[int, float]:
        """The moves that the root may try."""
        children = self._children(self._root)
        return dict(children[children["prior"] >= 0][["move", "prior"]].tolist())

    def likeliest(self, count: int) -> list[int]:
        """The root moves with the highest priors."""
        priors = self.priors()
        return sorted(priors, key=priors.__getitem__, reverse=True)[:count]

    def limit_pass(self, prior: float) -> None:
        """Cap the prior of passing at the root, and give the rest to the other moves."""
        priors = self._children(self._root)["prior"]
        if priors[0] > prior and (others := priors[1:].clip(0).sum(dtype=float)) > 1e-30:
            priors[1:] = np.where(priors[1:] < 0, -1, priors[1:] * ((1 - prior) / others))
            priors[0] = prior

    def run(self, visits: int | None, interrupted: Callable[[], bool]) -> int:
        """Search until the visits are made, the tree is full or `interrupted`. Returns how many."""
        budget = math.inf if visits is None else -(-visits // len(self._threads))

        def work(thread: _Thread) -> int:
            for leaves in self._batches(thread, budget, interrupted):
                thread.evaluate(leaves)
            return thread.visits

        first, *others = self._threads
        if not others:
            return work(first)
        with ThreadPoolExecutor(len(others), "gos-search") as pool:
            running = [pool.submit(work, thread) for thread in others]
            return work(first) + sum(future.result() for future in running)

    def running(self, visits: int) -> Iterator[Leaves]:
        return self._batches(self._threads[0], visits, lambda: False)

    def _batches(
        self, thread: _Thread, visits: float, interrupted: Callable[[], bool]
    ) -> Iterator[Leaves]:
        nodes, edges, workers = self._nodes, self._edges, thread.workers
        thread.visits = 0
        while thread.visits < visits:
            count = min(1 + thread.visits // _VISITS_A_LEAF, _LARGEST_BATCH, visits - thread.visits)
            leaves = thread.leaves[: int(count)]
            filled = gather(
                nodes, edges, self._table, thread.boards, self._patterns, workers, leaves
            )
            if filled == FULL:
                return
            thread.visits += len(leaves)
            if filled:
                yield (leaves := leaves[:filled])
                absorb(nodes, edges, workers, leaves)
            if thread.visits >= _SLICE_POINTS // (self._size + 10) and interrupted():
                return

    def lines(self) -> list[Line]:
        """The legal root moves that were tried, most visited first."""
        children = self._children(self._root)
        tried = children[(children["visits"] > 0) & (children["prior"] >= 0)]
        figures = self._nodes[tried["child"]][["value", "wins", "lead"]].tolist()
        side = int(self._root_mover)
        lines = [
            Line(move, visits, 0.5 + side * (value - 0.5), 0.5 + side * (wins - 0.5), side * lead)
            for (move, _, visits, _), (value, wins, lead) in zip(
                tried.tolist(), figures, strict=True
            )
        ]
        return sorted(lines, key=lambda line: (line.visits, line.value), reverse=True)

    def variation(self, move: int) -> list[int]:
        """A root move, and the most visited answers that follow it."""
        moves, answers = [move], self._children(self._root)
        while True:
            answers = self._children(answers["child"][np.argmax(answers["move"] == moves[-1])])
            visits = answers["visits"] * (answers["prior"] >= 0)
            if not visits.any():
                return moves
            moves.append(int(answers["move"][np.argmax(visits)]))

    def owners(self) -> NDArray[np.float64]:
        """Black's ownership of each point, as the mean of the leaves visited since `start`."""
        workers = [thread.worker for thread in self._threads]
        owned = np.sum([worker["owned"][: self._size] for worker in workers], axis=0, dtype=float)
        return np.asarray(owned / max(sum(int(worker["leaves"]) for worker in workers), 1))


def flat_colors(board: Board) -> NDArray[np.int8]:
    """The colour of each point, by its index."""
    size = board.topology.size
    return np.fromiter(map(board.at, range(size)), np.int8, size)


def _stones_spent(position: Position) -> int:
    """How many more stones Black has put down than White, the captured ones included."""
    standing = sum(color for _, color in position.board.cells.items())
    return standing + position.turn.white_captures - position.turn.black_captures


def _recent_hashes(position: Position, white_key: int) -> NDArray[np.uint64]:
    past, hashes = position.copy(), np.zeros(REMEMBERED, np.uint64)
    for place in range(REMEMBERED):
        if past.actions:
            past.pop()
        hashes[place] = past.board.hash ^ white_key * (past.to_move < 0)
    return hashes
