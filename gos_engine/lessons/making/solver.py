"""Exact solvers. They try every move of the region, and prune only by bounds that always hold.

The player is the side that has the task, and `left` counts the moves that the player still has.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from gos_engine.lessons.making.fight import PASS, Fight, State, bits
from gos_engine.lessons.task import ESCAPE_LIBERTIES, Goal

_LONGEST_LINE = 300  # plies, well within Python's stack

Key = tuple[int, ...]


class TooLarge(Exception):
    """The search has used up its allowance of positions. That does not depend on the machine."""


class Solver(ABC):
    keeps: bool  # whether the player owns the marked stones

    def __init__(self, fight: Fight, allowance: int) -> None:
        self.fight = fight
        self._allowance = allowance

    @abstractmethod
    def wins(self, state: State, left: int) -> bool:
        """With the player to move."""

    @abstractmethod
    def holds(self, state: State, left: int) -> bool:
        """With the player having just moved: whether it wins against every defence."""

    def reached(self, state: State) -> bool:
        """Whether the goal is plainly met on the board."""
        return not self.keeps and self.fight.is_taken(state)

    def moves(self, state: State, by_player: bool) -> Iterator[tuple[int, State]]:
        """Every legal stone, with the state that it leads to."""
        for move in bits(state.empty & self.fight.playable):
            if after := self.fight.play(state, move, by_player == self.keeps):
                yield move, after

    def passed(self, state: State) -> State:
        return state._replace(ko=0)

    def winning(self, state: State, left: int) -> list[int]:
        return [move for move, after in self.moves(state, True) if self.holds(after, left - 1)]

    def _spend(self) -> None:
        self._allowance -= 1
        if self._allowance < 0:
            raise TooLarge


class Race(Solver):
    """A goal that must be on the board by the player's last move."""

    def __init__(self, fight: Fight, allowance: int) -> None:
        super().__init__(fight, allowance)
        self._known: dict[Key, bool] = {}
        self._last_win: dict[int, int] = {}  # by `left`, the move to try first
        self._last_defence: dict[int, int] = {}

    @abstractmethod
    def candidates(self, state: State, left: int) -> int:
        """Points that include every move that could win."""

    def needed(self, state: State, most: int) -> int:
        """The fewest moves in which the player wins, or one more than `most`."""
        return next((left for left in range(1, most + 1) if self.wins(state, left)), most + 1)

    def wins(self, state: State, left: int) -> bool:
        fight = self.fight
        if left < 1 or fight.is_taken(state):
            return False
        points = self.candidates(state, left) & state.empty & fight.playable
        if not points:
            return False
        key = state[0], state[1], state[2], left
        if (won := self._known.get(key)) is None:
            self._spend()
            won = False
            for move in self._ordered(state, points, self._last_win.get(left, 0)):
                after = fight.play(state, move, self.keeps)
                if after and self.holds(after, left - 1):
                    self._last_win[left], won = move, True
                    break
            self._known[key] = won
        return won

    def holds(self, state: State, left: int) -> bool:
        if self.reached(state):
            return True
        if left < 1 or not self.candidates(state, left):
            return False
        fight, points = self.fight, state.empty & self.fight.playable
        for move in self._ordered(state, points, self._last_defence.get(left, 0)):
            after = fight.play(state, move, not self.keeps)
            if after and not self.wins(after, left):
                self._last_defence[left] = move
                return False
        return self.wins(self.passed(state), left)

    def _ordered(self, state: State, points: int, first: int) -> Iterator[int]:
        if first & points:
            points ^= first
            yield first
        near = points & self.fight.liberties(state)
        yield from bits(near)
        yield from bits(points ^ near)


class Capture(Race):
    keeps = False

    def candidates(self, state: State, left: int) -> int:
        # A move takes one liberty at most, and the keeper may always pass.
        liberties = self.fight.liberties(state)
        count = liberties.bit_count()
        if count > left or liberties & ~self.fight.playable:
            return 0
        return liberties if count == left else self.fight.playable


class Escape(Race):
    keeps = True

    def reached(self, state: State) -> bool:
        fight = self.fight
        return not fight.is_taken(state) and fight.liberties(state).bit_count() >= ESCAPE_LIBERTIES

    def candidates(self, state: State, left: int) -> int:
        if left > 1:
            return self.fight.playable
        # The last move must touch the group, or capture.
        points = self.fight.liberties(state)
        for _, halo in state.hunters:
            if (liberties := halo & state.empty).bit_count() == 1:
                points |= liberties
        return points


class Connect(Race):
    keeps = True

    def reached(self, state: State) -> bool:
        fight = self.fight
        return not fight.is_taken(state) and not fight.marked & ~fight.target(state)[0]

    def candidates(self, state: State, left: int) -> int:
        fight = self.fight
        if left == 1:
            return fight.liberties(state)
        # Each move brings the group one point further at most, even through captured stones.
        stones, reach = fight.target(state)
        walked = state.kept
        for _ in range(left):
            step = reach & fight.playable & ~walked
            walked |= step
            for point in bits(step):
                reach |= fight.around[point]
            for other, halo in state.keepers:
                if halo & step:
                    stones, reach = stones | other, reach | halo
            if not fight.marked & ~stones:
                return fight.playable
        return 0


class TwoEyes(Race):
    keeps = True

    def reached(self, state: State) -> bool:
        return not self.fight.is_taken(state) and bool(self.fight.eyes(state))

    def candidates(self, state: State, left: int) -> int:
        return self.fight.playable


class LifeAndDeath(Solver):
    """Whether the hunter can force a capture at all. Play that can go on for ever is life.

    A position met again on the line being searched is taken as safe. If one then proves to be
    lost, what was concluded from it is forgotten and the search runs again.
    """

    def __init__(self, fight: Fight, allowance: int, keeps: bool) -> None:
        super().__init__(fight, allowance)
        self.keeps = keeps
        self._known: dict[Key, bool] = {}
        self._unproved: set[Key] = set()
        self._assumed: set[Key] = set()
        self._misled = False

    def wins(self, state: State, left: int) -> bool:
        return self._is_dead(state, self.keeps) != self.keeps

    def holds(self, state: State, left: int) -> bool:
        return self._is_dead(state, not self.keeps) != self.keeps

    def _is_dead(self, state: State, keepers_turn: bool) -> bool:
        while True:
            self._unproved, self._assumed, self._misled = set(), set(), False
            if self._dies(state, keepers_turn, 0):
                return True
            if not self._misled:
                self._known.update(dict.fromkeys(self._unproved, False))
                return False

    def _dies(self, state: State, keepers_turn: bool, depth: int) -> bool:
        fight = self.fight
        if fight.is_taken(state):
            return True
        key = state[0], state[1], state[2], keepers_turn
        if (known := self._known.get(key)) is not None:
            return known
        if key in self._unproved:
            self._assumed.add(key)
            return False
        stones, halo = fight.target(state)
        liberties = halo & state.empty
        if liberties & ~fight.playable or self._has_two_eyes(state, stones, liberties):
            return False
        self._spend()
        if depth > _LONGEST_LINE:
            raise TooLarge
        self._unproved.add(key)
        # The hunter never gains by passing, since the keeper could pass too.
        moves = [*bits(liberties), *bits(state.empty & fight.playable & ~liberties)]
        dead = keepers_turn
        for move in [*moves, PASS] if keepers_turn else moves:
            after = fight.play(state, move, keepers_turn)
            if after and self._dies(after, not keepers_turn, depth + 1) != keepers_turn:
                dead = not keepers_turn
                break
        if dead:
            self._unproved.remove(key)
            self._known[key] = True
            self._misled |= key in self._assumed
        return dead

    def _has_two_eyes(self, state: State, stones: int, liberties: int) -> bool:
        for _, halo in state.hunters:
            liberties &= ~halo
        around = self.fight.around
        return sum(not around[point] & ~stones for point in bits(liberties)) >= 2


def solver_for(goal: Goal, fight: Fight, allowance: int) -> Solver:
    if goal in ("live", "kill"):
        return LifeAndDeath(fight, allowance, keeps=goal == "live")
    races: dict[Goal, type[Race]] = {"capture": Capture, "escape": Escape, "connect": Connect}
    return races[goal](fight, allowance)
