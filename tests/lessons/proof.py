"""Proves a puzzle's file again with the plain rules. It shares nothing with the solver."""

import sys
from dataclasses import replace

from gos_engine.lessons.problem import moves_after
from gos_engine.lessons.task import ESCAPE_LIBERTIES
from gos_engine.rules.actions import Move
from gos_engine.rules.errors import IllegalMove


class Prover:
    def __init__(self, problem):
        self.problem, self.task, self.player = problem, problem.task, problem.player
        start = problem.position()
        self.position = start.under(replace(start.rules, ko="simple"))
        self.board, self.topology = self.position.board, start.topology
        self.marked = [self.topology.index(point) for point in self.task.marked]
        self.keeper = self.board.at(self.marked[0])
        self.open = [[self.topology.index(point) for point in self.task.region]]
        self.known = {}
        self.positions = 0

    def push(self, index):
        """None is a pass. Two passes end nothing here, as `push` does not enforce the end."""
        point = None if index is None else self.topology.point(index)
        try:
            move = self.position.push(Move(self.position.to_move, point))
        except IllegalMove:
            return False
        emptied = [self.topology.index(it) for it in move.captured]
        self.open.append(self.open[-1] + [it for it in emptied if it not in self.open[-1]])
        self.positions += 1
        return True

    def pop(self):
        self.position.pop()
        self.open.pop()

    def after_each(self, judge):
        """`judge()` after each legal move and after a pass, lazily."""
        empty = [it for it in self.open[-1] if not self.board.at(it)]
        near = self.board.group(self.marked[0]).liberties
        for index in [*sorted(empty, key=lambda it: it not in near), None]:
            if self.push(index):
                verdict = judge()
                self.pop()
                yield index, verdict

    def key(self):
        return self.board.hash, self.position.to_move, self.position.turn.ko_index

    def taken(self):
        return any(self.board.at(index) != self.keeper for index in self.marked)

    def reached(self):
        if self.taken() or self.task.goal == "capture":
            return self.taken() and self.task.goal == "capture"
        stones, liberties = self.board.group(self.marked[0])
        if self.task.goal == "escape":
            return len(liberties) >= ESCAPE_LIBERTIES
        return set(self.marked) <= set(stones)

    def race_is_won(self, left):
        if self.reached():
            return True
        if self.taken() or not left:
            return False
        if self.task.goal == "capture" and len(self.board.group(self.marked[0]).liberties) > left:
            return False  # White need only pass
        key = *self.key(), left
        if key not in self.known:
            own = self.position.to_move == self.player
            verdicts = (won for _, won in self.after_each(lambda: self.race_is_won(left - own)))
            self.known[key] = any(verdicts) if own else all(verdicts)
        return self.known[key]

    def is_dead(self):
        """The least fixed point: sweep until a sweep proves nothing new to be dead."""

        def sweep():
            if self.taken():
                return True
            key = self.key()
            if key in self.known or key in met:
                return self.known.get(key, False)
            met.add(key)
            verdicts = (dead for _, dead in self.after_each(sweep))
            dead = all(verdicts) if self.position.to_move == self.keeper else any(verdicts)
            if dead:
                self.known[key] = True
            return dead

        while True:
            met, before = set(), len(self.known)
            if sweep():
                return True
            if len(self.known) == before:
                self.known.update(dict.fromkeys(met, False))
                return False

    def is_won(self, left):
        if self.task.goal in ("live", "kill"):
            return self.is_dead() == (self.task.goal == "kill")
        return self.race_is_won(left)

    def index(self, node):
        return None if node.action.point is None else self.topology.index(node.action.point)

    def prove(self, node, left):
        """At the player's turn: the file has every legal stone, and accepts just those that win."""
        assert left > 0, "a right line is longer than the stated number of moves"
        verdicts = dict(self.after_each(lambda: self.is_won(left - 1)))
        listed = {self.index(it): it for it in moves_after(node)}
        assert set(listed) == set(verdicts) - {None}, "the moves listed are not the legal moves"
        accepted = {index for index, it in listed.items() if it in self.problem.right}
        winning = {index for index, won in verdicts.items() if won}
        assert accepted and accepted == winning, f"accepted {accepted}, but {winning} win"
        for index, child in listed.items():
            self.push(index)
            if index in accepted and not child.children:
                assert self.is_won(0), "a right line stops short of the goal"
            for reply in child.children:
                assert self.push(self.index(reply)), "a reply is illegal"
                if index in accepted:
                    self.prove(reply, left - 1)
                else:
                    assert not self.is_won(left - 1), "a refutation does not refute"
                self.pop()
            self.pop()


def prove(problem):
    """Raises AssertionError, or says how many positions the proof took."""
    limit, prover = sys.getrecursionlimit(), Prover(problem)
    sys.setrecursionlimit(max(limit, 10_000))
    try:
        if problem.task.goal not in ("live", "kill"):
            assert not prover.race_is_won(problem.task.moves - 1), "it takes fewer moves"
        prover.prove(problem.start, problem.task.moves)
    finally:
        sys.setrecursionlimit(limit)
    return prover.positions
