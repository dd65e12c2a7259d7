"""A search of one board shape: its tree, its threads, and its reuse from turn to turn."""

import math
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import NOWHERE, PASS, set_stones
from gos_engine.kernels.network import judge, load_weights, new_verdict
from gos_engine.kernels.playout import sample_endings
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.tree import CHILD_BITS, NODE, REMEMBERED, WORKER, grow
from gos_engine.rules.actions import Action, Move
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position


class Tuning(NamedTuple):
    network_share: float  # of a leaf's value; the playout gives the rest
    score_share: float  # of the value; it keeps play sharp in a game that is won or lost
    score_width: float  # the lead that counts as large, in units of the root of the points
    exploration: float
    untried_penalty: float  # how much worse than its parent an untried move is taken to be
    rave_limit: float  # the most visits that all-moves-as-first figures may count for
    expand_after: float  # visits
    temperature: float  # above 1, flattens the priors


# The network's priors are far better than RAVE's figures, so a plane does without those.
PLANE = Tuning(0.6, 0.25, 0.9, 0.7, 0.1, 0, 1, 1.1)
# Early playouts tell moves apart so poorly that sharp priors do better than following them.
SPACE = Tuning(0.0, 0.5, 0.9, 1.0, 0.0, 100, 6, 0.4)

_SMALLEST_PLANE = 5  # the network has seen no narrower board
# A node takes 40 bytes, and only the part of the pool that is in use is ever touched.
_NODES_PER_THREAD, _MOST_NODES = 3_000_000, 9_000_000
_BOARDS = 10  # the root, the playout, and a stack for ladders
# Points played between looks at the clock and the stop flag: about 10 ms on a plane.
_SLICE_POINTS = 2500


class Line(NamedTuple):
    """A move at the root, and how it fared for the side to move."""

    move: int  # a flat index, or PASS
    visits: int
    value: float  # the win rate blended with the score
    win_rate: float


class _Thread:
    def __init__(self, shape: tuple[int, ...], rng: random.Random) -> None:
        self.boards = search_boards(shape, _BOARDS)
        self.boards["random"] = np.uint64(rng.getrandbits(64))
        self.verdict = new_verdict()
        self.worker: Any = np.zeros(1, WORKER)[0]


class Search:
    """Not safe to share between threads. With one thread, the seed fixes everything."""

    def __init__(self, shape: tuple[int, ...], threads: int = 1, seed: int | None = None) -> None:
        self.shape = shape
        self._size = math.prod(shape)
        sides = [side for side in shape if side > 1]
        self.uses_network = len(sides) == 2 and min(sides) >= _SMALLEST_PLANE
        self.tuning = PLANE if self.uses_network else SPACE
        rng = random.Random(seed)
        self._threads = [_Thread(shape, rng) for _ in range(threads)]
        self._weights = load_weights()
        self._nodes: NDArray[Any] = np.zeros(min(threads * _NODES_PER_THREAD, _MOST_NODES), NODE)
        self._root = 0
        self._root_mover = Color.BLACK
        self._par = 0.0
        self._rooted: tuple[object, list[Action]] | None = None  # the rules and record at the root

    def set_position(self, position: Position) -> None:
        """Load a position for `endings`, `network_owners` and `start`."""
        self._position = position
        colors = position.board.to_array().ravel()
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
            sample_endings(boards[0], boards[1], self._weights["patterns"], heavy, rows)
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

    def start(self, lead: float, *, afresh: bool = False) -> None:
        """Root the tree at the position, keeping what it knows. `lead` is Black's, roughly.

        A kept root lacks the least likely moves. One made `afresh` has them all.
        """
        position = self._position
        scale = self.tuning.score_width * math.sqrt(self._size)
        # Values that were measured against another par would not mix with the new ones.
        kept = None if afresh or abs(lead - self._par) > scale else self._descendant()
        if kept is None:
            self._par = lead
            self._clear()
        self._root, self._root_mover = kept or 0, position.to_move
        self._rooted = (position.rules.komi, position.rules.ko), list(position.actions)
        settings = {
            **self.tuning._asdict(),
            "root": self._root,
            "komi": position.rules.komi,
            "par": self._par,
            "score_scale": scale,
            "superko": position.rules.ko == "superko",
        }
        hashes = _recent_hashes(position)
        for thread in self._threads:
            for name, setting in settings.items():
                thread.worker[name] = setting
            thread.worker["hashes"][:REMEMBERED] = hashes
        if not self._nodes["children"][self._root]:
            self._grow(self._threads[0], 1)
        for child in self._children(self._root)[1:]:
            if not position.is_legal_index(int(child["move"])):
                child["prior"] = -1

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
        if (
            rules != (position.rules.komi, position.rules.ko)
            or position.actions[: len(known)] != known
        ):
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
        return node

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

    def likeliest(self, count: int) -> list[int]:
        """The root moves with the highest priors."""
        children = self._children(self._root)
        return list(map(int, children["move"][np.argsort(-children["prior"])[:count]]))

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
        with ThreadPoolExecutor(max(len(others), 1), "gos-search") as pool:
            running = [pool.submit(work, thread) for thread in others]
            return work(first) + sum(future.result() for future in running)

    def _grow(self, thread: _Thread, playouts: int) -> None:
        grow(self._nodes, thread.boards, self._weights, thread.verdict, thread.worker, playouts)

    def lines(self) -> list[Line]:
        """The legal root moves that were tried, most visited first."""
        children = self._children(self._root)
        tried = children[(children["visits"] > 0) & (children["prior"] >= 0)]
        lines = [
            Line(move, visits, value / visits, min(wins / visits, 1.0))
            for move, visits, value, wins in tried[["move", "visits", "value", "wins"]].tolist()
        ]
        return sorted(lines, key=lambda line: (line.visits, line.value), reverse=True)


def _recent_hashes(position: Position) -> NDArray[np.uint64]:
    past, hashes = position.copy(), np.zeros(REMEMBERED, np.uint64)
    for place in range(REMEMBERED):
        if past.actions:
            past.pop()
        hashes[place] = past.board.hash
    return hashes
