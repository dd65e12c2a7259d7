"""A table's review of the lines on show: made in the background, kept, and tried against."""

from collections.abc import Callable
from typing import NamedTuple

from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point
from gos_engine.session.appraisal import DEEPER, SECONDS, Account, Appraisal, judged
from gos_engine.session.appraisal import Mistake as Mistake
from gos_engine.session.homes import Home
from gos_engine.session.jobs import Job
from gos_engine.session.seating import Staff
from gos_engine.storage.judgements import Judgement, Judgements

_LONGEST_TRY = 4.0  # seconds, since someone is waiting for the grade


class Verdict(NamedTuple):
    """The points that a new try loses, and those that the move played lost."""

    points: float
    played_points: float
    best: Point | None


class Review:
    def __init__(self, home: Home, staff: Staff, on_change: Callable[[], None]) -> None:
        self._home, self._staff = home, staff
        self._on_change = on_change
        self.job = Job(on_change)
        self.judgements: Judgements = home.judgements()
        self.asked = bool(self.judgements)
        self.pace = SECONDS  # of the latest review that was started

    def start(self, line: list[Node], *, deeper: bool = False) -> None:
        """Judge what this analyst has not judged yet, or with `deeper` all of it for longer."""
        kifu, home = self._home.kifu, self._home
        paces = [it.pace for _, it in self.account(line).judged]
        self.pace = DEEPER * max(min(paces, default=0), SECONDS) if deeper else SECONDS

        async def work() -> None:
            analyst = self._staff.analyst(kifu.rules)
            appraisal = Appraisal(kifu, self.judgements)
            try:
                await appraisal.judge(line, analyst, self.pace, self._on_change)
            finally:
                home.keep_judgements(kifu, self.judgements)

        self.asked = True
        self.job.start(work)

    def forget(self) -> None:
        self.job.cancel()
        self.judgements, self.asked = {}, False

    def account(self, line: list[Node]) -> Account:
        pace = self.pace if self.job.running else 0
        return Appraisal(self._home.kifu, self.judgements).account(line, pace)

    def mistakes(self, line: list[Node]) -> list[Mistake]:
        return self.account(line).mistakes

    async def try_move(self, node: Node, point: Point | None) -> Verdict:
        """Judge a move in place of a mistake, by as deep a look. The record is left alone."""
        move, kifu, after = node.action, self._home.kifu, self.judgements.get(node)
        before = self.judgements.get(node.parent) if node.parent else None
        if not (isinstance(move, Move) and node.parent and before and after):
            raise not_a_move()

        def lost(start: Judgement, end: Judgement) -> float:
            return max(round((start.lead - end.lead) * move.player, 1), 0)

        played = lost(before, after)
        if point in (move.point, before.best):
            return Verdict(played if point == move.point else 0, played, before.best)
        analyst, cursor = self._staff.analyst(kifu.rules), Cursor(kifu)
        cursor.goto(node.parent)
        tried, seconds = cursor.position.copy(), min(after.seconds, _LONGEST_TRY)
        tried.push(Move(move.player, point))
        start = before
        if before.by != analyst.name:  # two analysts' leads cannot be subtracted
            start = await judged(analyst, cursor.position.copy(), seconds, None)
        end = await judged(analyst, tried, seconds, start)
        return Verdict(lost(start, end), played, before.best)


def not_a_move() -> GosError:
    return GosError("not_a_move", "There is no move here to play instead of.")
