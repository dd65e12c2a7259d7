"""Retrying a review's mistakes: at the position before each, a move is judged and not played."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gos_engine.record.places import last_attached
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.topology import Point
from gos_engine.session.jobs import Job
from gos_engine.session.review import Mistake, Review, Verdict

Grade = Literal["best", "good", "better", "played", "alike", "worse"]
_TELLING_POINTS = 1  # a smaller difference is within the error of a short search


class Try(NamedTuple):
    point: Point | None
    verdict: Verdict | None = None  # None while it is being judged


class Retry:
    """Of one side's mistakes on a line, or with None of both sides', in the order of play."""

    activity: Literal["retrying"] = "retrying"

    def __init__(
        self, review: Review, line: list[Node], side: Color | None, on_change: Callable[[], None]
    ) -> None:
        self._review, self.side = review, side
        found = (it for it in review.mistakes(line) if side in (None, it.player))
        self.mistakes = sorted(found, key=lambda mistake: mistake.node.depth)
        self.judging = Job(on_change)
        self.turn_to(0)

    @classmethod
    def at_place(
        cls, review: Review, line: list[Node], place: str, on_change: Callable[[], None]
    ) -> "Retry | None":
        """None if the review no longer has the mistake that `place` names."""
        side, _, depth = place.partition(" ")
        retry = cls(review, line, {str(it): COLORS[it] for it in (1, -1)}.get(side), on_change)
        depths = [str(mistake.node.depth) for mistake in retry.mistakes]
        if depth not in depths:
            return None
        retry.turn_to(depths.index(depth))
        return retry

    @property
    def place(self) -> str:
        return f"{int(self.side or 0)} {self.mistake.node.depth if self.mistake else 0}"

    @property
    def mistake(self) -> Mistake | None:
        """None if that side made none."""
        return self.mistakes[self.at] if self.mistakes else None

    @property
    def posed_at(self) -> Node | None:
        return self.mistake.node.parent if self.mistake else None

    @property
    def stands(self) -> bool:
        """Whether the record still has these moves, and the review its word on them."""
        last = self.mistakes[-1].node if self.mistakes else None
        return self._review.asked and (last is None or last_attached(last.lineage()) is last)

    def turn_to(self, at: int) -> None:
        self.judging.cancel()
        self.at = max(min(at, len(self.mistakes) - 1), 0)
        self.tries: list[Try] = []  # the latest last
        self.answered = False

    def attempt(self, point: Point | None) -> None:
        """Judge a legal move in place of the mistake."""
        assert self.mistake
        node, others = self.mistake.node, [it for it in self.tries if it.verdict]
        others = [it for it in others if it.point != point]

        async def work() -> None:
            try:
                verdict = await self._review.try_move(node, point)
            except Exception:
                self.tries = others
                raise
            self.tries = [*others, Try(point, verdict)]

        self.tries = [*others, Try(point)]
        self.judging.start(work)

    def grade(self, point: Point | None, verdict: Verdict) -> Grade:
        played = self.mistake and self.mistake.node.action
        assert isinstance(played, Move)
        gain = verdict.played_points - verdict.points
        if point == played.point:
            return "played"
        if point == verdict.best:
            return "best"
        if abs(gain) < _TELLING_POINTS:
            return "alike"
        return "worse" if gain < 0 else "good" if verdict.points < _TELLING_POINTS else "better"
