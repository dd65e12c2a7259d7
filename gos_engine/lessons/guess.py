"""Replaying a game by guessing one side's moves. It is tried in the same way as a problem."""

import random

from gos_engine.lessons import wording
from gos_engine.lessons.attempt import Verdict, attempt_over
from gos_engine.lessons.wording import Text
from gos_engine.record.cursor import Cursor
from gos_engine.record.marks import Mark
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point, Topology

_TRIES = 3


def _steps(topology: Topology, start: Point, end: Point) -> int:
    """Along the lines. On a crystal the way may have to go round closed points."""
    reached, goal = {topology.index(start)}, topology.index(end)
    for steps in range(topology.size) if not topology.whole else ():
        if goal in reached:
            return steps
        reached |= {it for index in reached for it in topology.neighbours(index)}
    return sum(topology.gaps(start, end))


class Guessing:
    """From the cursor to the end of its line, or at the end, from the start of the game."""

    region = why = None
    slips = 0  # guesses are not kept in a person's progress

    def __init__(self, cursor: Cursor, player: Color | None = None) -> None:
        line = [node.action for node in [*cursor.path[1:], *list(cursor.node.line())[1:]]]
        moves = ((at, it) for at, it in enumerate(line) if isinstance(it, Move))
        stones = [at for at, it in moves if it.point is not None and player in (None, it.player)]
        if not stones:
            raise GosError("nothing_to_guess", "This game has no moves to guess.")
        self._first = next((at for at in stones if at >= cursor.node.depth), stones[0])
        self._line, first = line, line[self._first]
        assert isinstance(first, Move)
        self.player = first.player
        self.position = Cursor(cursor.kifu).position
        self.prompt = wording.GUESS[self.player]
        self.restart()

    @property
    def marks(self) -> list[Mark]:
        hints = [Mark("square", point) for point in self.hinted if point is not None]
        return [*hints, *(Mark("cross", point) for point in self._missed)]

    def marks_at(self, depth: int) -> list[Mark]:
        return self.marks if depth == len(self.position.actions) else []

    def retry(self) -> None:
        """A guess cannot be taken back. At the end, start again."""
        if self.verdict != "open":
            self.restart()

    def restart(self) -> None:
        while self.position.actions:
            self.position.pop()
        for action in self._line[: self._first]:
            self.position.push(action, force=True)
        self.verdict: Verdict = "open"
        self.feedback = Text()
        self.hinted: list[Point | None] = []
        self._missed: list[Point] = []
        self.asked = self.guessed = 0

    def play(self, point: Point | None) -> Verdict:
        wanted = self._wanted()
        if wanted is None:
            raise attempt_over()
        if point is not None:
            point = self.position.topology.checked(point)
        if point == wanted:
            self._move_on(wording.GUESSED, credit=not self._missed and not self.hinted)
        elif point is None:
            self.feedback = wording.NO_PASS
        else:
            self.position.push(Move(self.player, point))  # an illegal guess is refused
            self.position.pop()
            self._missed = [*dict.fromkeys([*self._missed, point])]
            self.feedback = wording.missed_text(_steps(self.position.topology, point, wanted))
            if len(self._missed) == _TRIES:
                self.reveal()
        return self.verdict

    def hint(self) -> None:
        """The move among some of the empty points near it, and when asked again, alone."""
        if (wanted := self._wanted()) is None:
            raise attempt_over()
        board, topology = self.position.board, self.position.topology
        near = topology.neighbours(topology.index(wanted))
        around = {topology.point(it) for at in near for it in (at, *topology.neighbours(at))}
        empty = sorted(it for it in around - {wanted} if not board.at(topology.index(it)))
        decoys = random.sample(empty, 0 if self.hinted else min(2, len(empty)))
        self.hinted = [*sorted([wanted, *decoys])]

    def reveal(self) -> None:
        if self._wanted() is not None:
            self._move_on(wording.NOT_GUESSED, credit=False)

    def go_on(self) -> bool:
        return False

    def _wanted(self) -> Point | None:
        ahead = self._line[len(self.position.actions) :][:1]
        own = [it.point for it in ahead if isinstance(it, Move) and it.player == self.player]
        return own[0] if own else None

    def _move_on(self, said: Text, *, credit: bool) -> None:
        self.asked, self.guessed = self.asked + 1, self.guessed + credit
        self.hinted, self._missed = [], []
        self.feedback = wording.tally_text(said, self.guessed, self.asked)
        for action in self._line[len(self.position.actions) :]:
            self.position.push(action, force=True)
            if self._wanted() is not None:
                return
        self.verdict = "solved"
