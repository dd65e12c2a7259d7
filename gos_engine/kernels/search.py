"""A search of one board: its tree, its threads, and its reuse from turn to turn."""

import math
import random
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, PASS, set_stones
from gos_engine.kernels.network import judge
from gos_engine.kernels.playout import sample_endings
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.tree import CHILD_BITS, NODE, REMEMBERED, WORKER, Tuning, grow
from gos_engine.kernels.tuning import best_setting
from gos_engine.kernels.verdict import new_verdict
from gos_engine.kernels.weights import Weights, load_patterns
from gos_engine.rules.actions import Action, Move
from gos_engine.rules.board import Board, stone_key
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology

_WHITE_KEY = stone_key(-1, 0)
# A node takes 48 bytes, and only the part of the pool that is in use is ever touched.
_NODES_PER_THREAD, _MOST_NODES = 2_500_000, 4_000_000
_BOARDS = 10  # the root, the playout, and a stack for ladders
# Points played between looks at the clock and the stop flag: about 10 ms on a plane.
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
        self.boards = search_boards(topology, _BOARDS)
        self.boards["random"] = np.uint64(rng.getrandbits(64))
        self.verdict = new_verdict(topology, plane=bool(weights["plane"]))
        self.worker: Any = np.zeros(1, WORKER)[0]


class Search:
    """Not safe to share between threads. With one thread, the seed fixes everything."""

    def __init__(
        self,
        topology: Topology,
        threads: int = 1,
        seed: int | None = None,
        setting: tuple[Weights, Tuning] | None = None,
    ) -> None:
        self.topology = topology
        self._size = topology.size
        self._weights, self.tuning = setting or best_setting(topology)
        self._patterns = load_patterns()
        rng = random.Random(seed)
        self._threads = [_Thread(topology, self._weights, rng) for _ in range(threads)]
        self._nodes: NDArray[Any] = np.zeros(min(threads * _NODES_PER_THREAD, _MOST_NODES), NODE)
        self._root = 0
        self._root_mover = Color.BLACK
        self._par = 0.0
        self._rooted: tuple[Rules, list[Action]] | None = None  # the record at the root

    @property
    def uses_network(self) -> bool:
        return self.tuning.network_share > 0

    @property
    def on_plane(self) -> bool:
        return bool(self._weights["plane"])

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

    def network_owners(self, looks: int) -> NDArray[np.float64]:
        """The network's ownership for Black, as the mean of several looks."""
        boards, verdict = self._threads[0].boards, self._threads[0].verdict
        owners = np.zeros(self._size)
        for _ in range(looks):
            judge(boards[0], boards[2:], self._weights, verdict)
            owners += verdict["owner"][: self._size]
        return owners * (int(self._position.to_move) / looks)

    def network_lead(self) -> float:
        """Black's lead in area, without komi, by one look of the network."""
        boards, verdict = self._threads[0].boards, self._threads[0].verdict
        judge(boards[0], boards[2:], self._weights, verdict)
        return float(verdict["lead"]) * int(self._position.to_move)

    def start(self, lead: float, *, afresh: bool = False, copied: bool = False) -> None:
        """Root the tree at the position, keeping what it knows. `lead` is Black's in area.

        A kept root lacks the least likely moves. One made `afresh` has them all. If the mover is
        being `copied`, the search expects that to go on.
        """
        position, rules = self._position, self._position.rules
        scale = self.tuning.score_width * math.sqrt(self._size)
        spent = 0 if rules.counts_area else _stones_spent(position)
        # Values that were measured against another par would not mix with the new ones.
        is_stale = afresh or copied or abs(lead - spent - self._par) > scale
        kept = None if is_stale else self._descendant()
        if kept is None:
            self._par = lead - spent
            self._clear()
        self._root, self._root_mover = kept or 0, position.to_move
        self._rooted = rules, list(position.actions)
        white_key = _WHITE_KEY if rules.ko == "situational" else 0
        settings = {
            **self.tuning._asdict(),
            "root": self._root,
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
        if not self._nodes["children"][self._root]:
            self._grow(self._threads[0], 1)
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
        self._nodes[0] = 0
        share = (len(self._nodes) - 1) // len(self._threads)
        for number, thread in enumerate(self._threads):
            thread.worker["next_node"] = 1 + number * share
            thread.worker["node_limit"] = 1 + (number + 1) * share

    def _descendant(self) -> int | None:
        """The node for the position, if the tree has one and has room to grow."""
        position, worker = self._position, self._threads[0].worker
        if self._rooted is None or 2 * worker["next_node"] > worker["node_limit"]:
            return None
        rules, known = self._rooted
        if rules != position.rules or position.actions[: len(known)] != known:
            return None
        node, mover = self._root, self._root_mover
        for action in position.actions[len(known) :]:
            if not isinstance(action, Move) or action.player != mover:
                return None
            mover = mover.opponent
            found = np.flatnonzero(self._children(node)["move"] == self._move_of(action))
            if not len(found):
                return None
            node = (int(self._nodes["children"][node]) >> CHILD_BITS) + int(found[0])
        # The old root may have been confined or steered, so it is not searched twice.
        return None if node == self._root else node

    def _children(self, node: int) -> NDArray[Any]:
        first, count = divmod(int(self._nodes["children"][node]), 1 << CHILD_BITS)
        return self._nodes[first : first + count]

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

    def run(self, playouts: int | None, interrupted: Callable[[], bool]) -> int:
        """Search until the budget is spent or `interrupted`. Returns the playouts made."""
        step = max(_SLICE_POINTS // (self._size + 10), 1)
        budget = math.inf if playouts is None else -(-playouts // len(self._threads))

        def work(thread: _Thread) -> int:
            done = 0
            while done < budget:
                count = int(min(step, budget - done))
                self._grow(thread, count)
                done += count
                if interrupted():
                    break
            return done

        first, *others = self._threads
        if not others:
            return work(first)
        with ThreadPoolExecutor(len(others), "gos-search") as pool:
            running = [pool.submit(work, thread) for thread in others]
            return work(first) + sum(future.result() for future in running)

    def _grow(self, thread: _Thread, visits: int) -> None:
        weights, patterns = self._weights, self._patterns
        grow(self._nodes, thread.boards, weights, patterns, thread.verdict, thread.worker, visits)

    def lines(self) -> list[Line]:
        """The legal root moves that were tried, most visited first."""
        children = self._children(self._root)
        tried = children[(children["visits"] > 0) & (children["prior"] >= 0)]
        totals = tried[["move", "visits", "value", "wins", "lead"]].tolist()
        lines = [
            Line(move, visits, value / visits, min(wins / visits, 1.0), lead / visits)
            for move, visits, value, wins, lead in totals
        ]
        return sorted(lines, key=lambda line: (line.visits, line.value), reverse=True)

    def variation(self, move: int) -> list[int]:
        """A root move, and the most visited answers that follow it."""
        moves, node = [move], self._root
        while True:
            first = int(self._nodes["children"][node]) >> CHILD_BITS
            node = first + int(np.argmax(self._children(node)["move"] == moves[-1]))
            answers = self._children(node)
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
