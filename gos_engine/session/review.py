"""The analyst's account of a line: how it stood after each move, and what each move cost."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.analyst import Analyst, Limit
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.session.jobs import Job
from gos_engine.session.table import Table
from gos_engine.storage.judgements import Judgement, Judgements

_SECONDS = 0.4  # for each position
_MISTAKES = 6  # of each side
# Two short searches of one position differ by nearly this much, so a smaller drop says nothing.
_LEAST_POINTS, _LEAST_WIN_RATE = 2.0, 0.08


class Mistake(NamedTuple):
    node: Node
    player: Color
    points: float
    win_rate: float
    better: Point | None


class Verdict(NamedTuple):
    """The points that a new try loses, and those that the move played lost."""

    points: float
    played_points: float
    best: Point | None


class Review:
    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self._table = table
        self._on_change = on_change
        self.job = Job(on_change)
        self.judgements: Judgements = table.home.judgements()
        self.asked = bool(self.judgements)

    def start(self, line: list[Node]) -> None:
        """Judge what this analyst has not judged yet."""
        kifu, home = self._table.kifu, self._table.home

        async def work() -> None:
            analyst, cursor = self._table.staff.analyst(kifu.rules), Cursor(kifu)
            try:
                for node in line:
                    cursor.goto(node)
                    await self._judged(analyst, cursor)
                    self._on_change()
            finally:
                home.keep_judgements(kifu, self.judgements)

        self.asked = True
        self.job.start(work)

    def forget(self) -> None:
        self.job.cancel()
        self.judgements, self.asked = {}, False

    def mistakes(self, line: list[Node]) -> list[Mistake]:
        """The moves of each side that lost most points, the worst first."""
        costs = filter(None, (self._cost(node) for node in line if node in self.judgements))
        large = sorted(filter(_is_large, costs), key=lambda mistake: -mistake.points)
        worst = ([it for it in large if it.player == color][:_MISTAKES] for color in Color)
        return sorted(itertools.chain(*worst), key=lambda mistake: -mistake.points)

    async def try_move(self, node: Node, point: Point | None) -> Verdict:
        """Judge a move in place of this node's. The record is left alone."""
        move, kifu = node.action, self._table.kifu
        if not isinstance(move, Move) or node.parent is None:
            raise not_a_move()
        analyst, cursor = self._table.staff.analyst(kifu.rules), Cursor(kifu)
        cursor.goto(node.parent)
        tried = cursor.position.copy()
        tried.push(Move(move.player, point))
        before = await self._judged(analyst, cursor)
        cursor.goto(node)
        played = await self._judged(analyst, cursor)

        def lost(at: Point | None, after: Judgement) -> float:
            return 0 if at == before.best else max((before.lead - after.lead) * move.player, 0)

        after = played if point == move.point else await _judge(analyst, tried, before)
        return Verdict(lost(point, after), lost(move.point, played), before.best)

    async def _judged(self, analyst: Analyst, cursor: Cursor) -> Judgement:
        node = cursor.node
        if node not in self.judgements or self.judgements[node].by != analyst.name:
            before = self.judgements.get(node.parent) if node.parent else None
            self.judgements[node] = await _judge(analyst, cursor.position.copy(), before)
        return self.judgements[node]

    def _cost(self, node: Node) -> Mistake | None:
        move, after = node.action, self.judgements[node]
        before = self.judgements.get(node.parent) if node.parent else None
        if not (isinstance(move, Move) and before and before.by == after.by):
            return None
        if move.point == before.best:
            return None
        points, rate = (before.lead - after.lead, before.win - after.win)
        return Mistake(node, move.player, points * move.player, rate * move.player, before.best)


def _is_large(cost: Mistake) -> bool:
    return cost.points >= _LEAST_POINTS or (cost.points > 0 and cost.win_rate >= _LEAST_WIN_RATE)


async def _judge(analyst: Analyst, position: Position, before: Judgement | None) -> Judgement:
    if position.ended:  # it stands as it stood
        return before.model_copy(update={"best": None}) if before else _even(analyst)
    found = await analyst.analyse(position, Limit(_SECONDS), count=1)
    if found.value is None:
        raise GosError("review_too_large", "This board is too large to have win rates.")
    return Judgement(
        by=analyst.name,
        win=round(found.value.black_win_rate, 3),
        lead=round(found.value.black_lead, 1),
        best=found.candidates[0].point if found.candidates else None,
    )


def _even(analyst: Analyst) -> Judgement:
    return Judgement(by=analyst.name, win=0.5, lead=0)


def not_a_move() -> GosError:
    return GosError("not_a_move", "There is no move here to play instead of.")
