"""From a solved fight to a tree: each right move with the best defence, each wrong one refuted."""

from typing import NamedTuple

from gos_engine.lessons.making.fight import PASS, State
from gos_engine.lessons.making.solver import Capture, Escape, Race, Solver

_MOST_ANSWERS = 2  # at one turn
_REFUTATION_PLIES = 5
_CHASE_MOVES = 5  # how far stones that fail to escape are followed


class Dull(Exception):
    """The position makes no puzzle."""


Past = frozenset[tuple[int, int]]


def reaching(past: Past, state: State) -> Past:
    """The search has only the simple ko, but a file's lines may repeat no position at all."""
    if state[:2] in past:
        raise Dull
    return past | {state[:2]}


class Answer(NamedTuple):
    move: int
    defence: int | None  # None where the puzzle is solved
    then: "Turn | None"


class Turn(NamedTuple):
    """The player is to move. `rank` counts the wrong moves that look better than every answer."""

    state: State
    left: int
    answers: list[Answer]
    rank: int

    @property
    def length(self) -> int:
        return 1 + max(it.then.length if it.then else 0 for it in self.answers)

    def walk(self) -> "list[Turn]":
        return [self, *(turn for it in self.answers if it.then for turn in it.then.walk())]


class Lines:
    def __init__(self, solver: Solver, allowance: int) -> None:
        self.solver, self.fight = solver, solver.fight
        self.chase = Capture(self.fight, allowance)

    def appeal(self, state: State, move: int, after: State, by_player: bool) -> int:
        """How a move looks without reading: it captures, gives atari, is close, and has room."""
        fight, keeps = self.fight, by_player == self.solver.keeps
        own, other = (after.keepers, after.hunters) if keeps else (after.hunters, after.keepers)
        ataris = [halo for _, halo in other if (halo & after.empty).bit_count() == 1]
        room = (own[0][1] & after.empty).bit_count()
        safe = room > 1 or bool(own[0][1] & after.empty & ~fight.playable)
        return (
            6 * bool(after.empty & ~state.empty)
            + 3 * any(halo & move for halo in ataris)
            + 3 * bool(fight.liberties(state) & move)
            + min(3, (fight.around[move] & after.empty).bit_count())
            + 7 * safe
        )

    def by_appeal(self, state: State, by_player: bool) -> list[tuple[int, State]]:
        moves = self.solver.moves(state, by_player)
        return sorted(moves, key=lambda it: -self.appeal(state, it[0], it[1], by_player))

    def turn(self, state: State, left: int) -> Turn:
        moves = self.by_appeal(state, True)
        right = [it for it in moves if self.solver.holds(it[1], left - 1)]
        if not 1 <= len(right) <= _MOST_ANSWERS or self.solver.holds(self.solver.passed(state), 0):
            raise Dull
        best = self.appeal(state, *right[0], True)
        rank = sum(self.appeal(state, *it, True) > best for it in moves)
        answers = [Answer(move, *self._defence(after, left - 1)) for move, after in right]
        answers.sort(key=lambda it: -it.then.length if it.then else 0)
        return Turn(state, left, answers, rank)

    def _defence(self, state: State, left: int) -> tuple[int | None, Turn | None]:
        solver = self.solver
        if solver.reached(state) or not left:
            return None, None
        moves = self.by_appeal(state, False)
        if isinstance(solver, Race):
            moves.append((PASS, solver.passed(state)))
            longest = [it for it in moves if not solver.wins(it[1], left - 1)]
            move, after = min(longest, key=lambda it: len(solver.winning(it[1], left)))
            return move, self.turn(after, left)
        # The group's fate is settled. Go on while there is a threat with only one answer.
        threats = [
            (move, self.turn(after, left))
            for move, after in moves
            if not solver.holds(solver.passed(after), 0) and len(solver.winning(after, left)) == 1
        ]
        worthy = [it for it in threats if left > 1 or it[1].rank]
        return max(worthy, key=lambda it: (it[1].rank, it[1].length), default=(None, None))

    def refutations(self, turn: Turn, past: Past) -> list[list[int]]:
        """A line for each wrong move, starting with it."""
        right = [it.move for it in turn.answers]
        return [
            [move, *self._refutation(after, turn.left - 1, right[0], reaching(past, after))]
            for move, after in self.by_appeal(turn.state, True)
            if move not in right
        ]

    def _refutation(self, state: State, left: int, key_point: int, past: Past) -> list[int]:
        """The reply, and then the player's natural tries for as long as each needs an answer."""
        line: list[int] = []
        most = _REFUTATION_PLIES if isinstance(self.solver, Race) else 3
        while replies := [it for it in self._refuting(state, left) if it[1][:2] not in past]:
            move, state = max(
                replies, key=lambda it: (self._force(it[1], left), it[0] == key_point)
            )
            line.append(move)
            past = reaching(past, state)
            if self.fight.is_taken(state) or len(line) >= most:
                break
            left -= 1
            legal = (it for it in self.by_appeal(state, True) if it[1][:2] not in past)
            tries = (it for it in legal if self._is_try(*it, state, left))
            if not (attempt := next(tries, None)):
                break
            line.append(attempt[0])
            state = attempt[1]
            past = reaching(past, state)
        return line

    def _refuting(self, state: State, left: int) -> list[tuple[int, State]]:
        return [it for it in self.by_appeal(state, False) if not self.solver.wins(it[1], left)]

    def _force(self, state: State, left: int) -> int:
        """How thoroughly a reply refutes: the sooner it captures, or the longer it holds out."""
        solver = self.solver
        if solver.keeps and self.fight.is_taken(state):
            return 99
        for moves in range(1, _CHASE_MOVES) if isinstance(solver, Escape) else ():
            if self.chase.holds(state, moves):
                return 50 - moves
        return solver.needed(state, max(left, 0) + 2) if isinstance(solver, Race) else 0

    def _is_try(self, move: int, after: State, before: State, left: int) -> bool:
        solver = self.solver
        if solver.reached(after) or not self._refuting(after, left):
            return False
        if isinstance(solver, Escape):
            return bool(move & self.fight.liberties(before)) and self.is_doomed(after)
        return solver.wins(solver.passed(after), left)

    def is_doomed(self, state: State) -> bool:
        """Whether the hunter, to move, captures the marked stones soon."""
        return self.chase.needed(state, _CHASE_MOVES) <= _CHASE_MOVES
