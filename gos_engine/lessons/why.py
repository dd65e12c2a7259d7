"""Why a proved puzzle is solved: what the board shows, and for life and death, play to the end.

Each reason is worked out from the position, so a file whose GOAL is not met gets none.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from gos_engine.lessons import wording
from gos_engine.lessons.making.fight import PASS, Fight, State, bits
from gos_engine.lessons.making.lines import Lines
from gos_engine.lessons.making.solver import LifeAndDeath, Race, TooLarge, TwoEyes, solver_for
from gos_engine.lessons.problem import Problem
from gos_engine.lessons.task import Task
from gos_engine.lessons.wording import Text
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import IllegalMove
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

_ALLOWANCE = 30_000  # positions, for each search
_LONGEST_KILL = 14  # of Black's moves
_LONGEST_LIFE = 5


class Why(NamedTuple):
    """`circled` are points of the position after the `moves`."""

    text: Text
    moves: tuple[Move, ...] = ()
    circled: tuple[Point, ...] = ()

    @property
    def words(self) -> Text:
        return wording.played_on_text(self.text) if self.moves else self.text


@functools.lru_cache(maxsize=32)
def why_solved(problem: Problem, end: Node) -> Why | None:
    """At the end of a right line."""
    task, cursor = problem.task, Cursor(problem.kifu)
    if task is None or problem.player != Color.BLACK:
        return None
    cursor.goto(end)
    try:
        return _Ending(task, cursor.position, end.depth - problem.start.depth).why()
    except (TooLarge, IllegalMove):
        return None


class _Ending:
    """Plays on from the solution, with White to move, in the position and the fight alike."""

    def __init__(self, task: Task, position: Position, played: int) -> None:
        self._task, self._position, self._topology = task, position, position.topology
        moves = (it for it in position.actions[-played:] if isinstance(it, Move))
        points = {*task.region, *(point for move in moves for point in move.captured)}
        self._region = set(map(self._topology.index, points))
        self._marked = list(map(self._topology.index, task.marked))
        self._moves: list[Move] = []

    def why(self) -> Why | None:
        goal, board = self._task.goal, self._position.board
        keeper = Color.WHITE if goal in ("capture", "kill") else Color.BLACK
        if any(board.at(it) != keeper for it in self._marked):
            return Why(wording.CAPTURED) if keeper == Color.WHITE else None
        self._fight = self._fight_over(self._marked)
        self._state = self._fight.start
        solver = solver_for(goal, self._fight, _ALLOWANCE)
        if not solver.holds(self._state, 0):
            return None
        if isinstance(solver, LifeAndDeath):
            lines = Lines(solver, _ALLOWANCE)
            return self._life(lines) if solver.keeps else self._death(lines)
        stones, liberties = board.group(self._marked[0])
        if goal == "connect":
            return Why(wording.joined_text(len(stones)), circled=self._points(stones))
        return Why(wording.escaped_text(len(liberties)), circled=self._points(liberties))

    def _fight_over(self, marked: list[int]) -> Fight:
        board = self._position.board
        return Fight(board, marked, (it for it in self._region if not board.at(it)))

    def _points(self, indices: Iterable[int]) -> tuple[Point, ...]:
        """A marked stone keeps its triangle."""
        return tuple(map(self._topology.point, sorted(set(indices).difference(self._marked))))

    def _options(self, lines: Lines, player: Color) -> list[tuple[int, State]]:
        """From the most natural to a pass. The rules may forbid more than the fight's simple ko."""
        moves, indices = lines.by_appeal(self._state, player == Color.BLACK), self._fight.indices
        legal = [it for it in moves if self._position.is_legal_index(indices[it[0]])]
        return [*legal, (PASS, lines.solver.passed(self._state))]

    def _play(self, player: Color, move: int, after: State) -> None:
        point = None if move == PASS else self._topology.point(self._fight.indices[move])
        played = self._position.push(Move(player, point))
        assert isinstance(played, Move)
        self._moves.append(played)
        self._region.update(map(self._topology.index, played.captured))
        self._state = after

    def _exchange(self, lines: Lines, race: Race, longest: int) -> bool:
        """White holds out for as long as it can, and Black heads straight for the race's goal."""
        solver = lines.solver

        def resistance(option: tuple[int, State]) -> tuple[int, bool]:
            move, after = option
            threatens = move != PASS and not solver.holds(solver.passed(after), 0)
            return race.needed(after, longest), threatens

        self._play(Color.WHITE, *max(self._options(lines, Color.WHITE), key=resistance))
        left, options = race.needed(self._state, longest), self._options(lines, Color.BLACK)
        quickest = (it for it in options if left <= longest and race.holds(it[1], left - 1))
        quietest = (it for it in reversed(options) if solver.holds(it[1], 0))
        if option := next(quickest, None) or next(quietest, None):
            self._play(Color.BLACK, *option)
        return option is not None

    def _death(self, lines: Lines) -> Why | None:
        for _ in range(_LONGEST_KILL):
            if not self._exchange(lines, lines.chase, _LONGEST_KILL):
                break
            if self._fight.is_taken(self._state):
                return Why(wording.KILLED, tuple(self._moves))
        return None

    def _life(self, lines: Lines) -> Why:
        fight, race = self._fight, TwoEyes(self._fight, _ALLOWANCE)
        for _ in range(_LONGEST_LIFE + 1):
            if eyes := fight.eyes(self._state) & self._state.empty:
                circled = self._points(map(fight.indices.__getitem__, bits(eyes)))
                return Why(wording.TWO_EYES, tuple(self._moves), circled)
            if not race.wins(self._state, _LONGEST_LIFE) and (shared := self._seki()):
                return Why(wording.SEKI, tuple(self._moves), self._points(shared))
            if not self._exchange(lines, race, _LONGEST_LIFE):
                break
        return Why(wording.ALIVE)

    def _seki(self) -> set[int]:
        """The liberties of white stones that are shut in with the group, yet cannot be captured."""
        board, shared = self._position.board, set[int]()
        own = board.group(self._marked[0]).liberties
        beside = {it for liberty in own for it in self._topology.neighbours(liberty)}
        for index in (it for it in beside if board.at(it) == Color.WHITE):
            if (theirs := board.group(index).liberties) <= self._region:
                fight = self._fight_over([index])
                if not LifeAndDeath(fight, _ALLOWANCE, keeps=False).wins(fight.start, 0):
                    shared |= theirs
        return shared
