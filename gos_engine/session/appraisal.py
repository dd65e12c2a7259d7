"""Judging a line: a look at every position, then a deeper one around the moves that seem to lose.

A move is a mistake only if both looks say so. What is judged already is not judged again, so a
review that was cut short goes on where it stopped, and a slower one refines a quicker.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gos_engine.analysis.analyst import Analyst, Limit
from gos_engine.analysis.trust import least_mistake
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.judgements import Judgement, Judgements, stamp

SECONDS = 0.2  # for the first look at each position
DEEPER = 4  # a second look takes this many times as long, and so does a deeper review
# Second looks go to at most this share of the positions, or to so many: 200 moves take 100 s.
_SECOND_SHARE, _SECOND_LOOKS_ANYWAY = 0.35, 70
_SUSPICION = 0.75  # of the least mistake: what the first look, which is noisier, must find lost
_LONGEST_LINE = 8


class Mistake(NamedTuple):
    """`line` is the play that the analyst expects, from `better` on. None in it is a pass."""

    node: Node
    player: Color
    points: float
    win_rate: float
    better: Point | None
    line: tuple[Point | None, ...]


class Account(NamedTuple):
    """What is known of a line. A `rough` one is a graph alone: it names no mistakes."""

    analyst: str
    rough: bool
    judged: list[tuple[Node, Judgement]]  # in the order of play
    mistakes: list[Mistake]  # the worst first
    looks_left: int  # more turn up as the first looks find suspects


class _Step(NamedTuple):
    node: Node
    move: Move
    before: Judgement
    after: Judgement

    def loss(self, lead_before: float, lead_after: float) -> float:
        return round((lead_before - lead_after) * self.move.player, 1)

    @property
    def first_loss(self) -> float:
        return self.loss(_at_first_look(self.before), _at_first_look(self.after))


class Appraisal:
    """It adds to `judgements`, which are all one analyst's."""

    def __init__(self, kifu: Kifu, judgements: Judgements) -> None:
        self._kifu, self.judgements = kifu, judgements

    async def judge(
        self,
        line: list[Node],
        analyst: Analyst,
        seconds: float = SECONDS,
        on_look: Callable[[], None] = lambda: None,
    ) -> None:
        """`line` runs from the root."""
        cursor, judgements = Cursor(self._kifu), self.judgements

        async def look(node: Node, seconds: float) -> Judgement:
            cursor.goto(node)
            before = judgements.get(node.parent) if node.parent else None
            return await judged(analyst, cursor.position.copy(), seconds, before)

        for node in line:
            known = judgements.get(node)
            if known and known.by == analyst.name and known.seconds >= seconds:
                judgements[node] = known.model_copy(update={"pace": max(known.pace, seconds)})
                continue
            found = await look(node, seconds)
            if any(other.by != analyst.name for other in judgements.values()):
                judgements.clear()  # only now, so that an analyst who cannot start loses nothing
            judgements[node] = found
            on_look()
        least = least_mistake(analyst.name, self._kifu.rules.topology)
        for node in self._doubted(line, least) if least else []:
            known = judgements[node]
            found = await look(node, DEEPER * known.pace)
            judgements[node] = found.model_copy(update={"pace": known.pace, "first": known.lead})
            on_look()

    def account(self, line: list[Node], pace: float = 0) -> Account:
        """With a `pace`, the looks that are left include those of a review that slow."""
        known = [(node, it) for node in line if (it := self.judgements.get(node))]
        analyst = known[0][1].by if known else ""
        least = least_mistake(analyst, self._kifu.rules.topology)
        left = len(line) - sum(it.seconds > 0 and it.seconds >= pace for _, it in known)
        if least is None or not all(it.seconds for _, it in known):
            return Account(analyst, True, known, [], left)
        left += len(self._doubted(line, least))
        return Account(analyst, False, known, self._mistakes(line, least), left)

    def _mistakes(self, line: list[Node], least: float) -> list[Mistake]:
        found = []
        for step in self._steps(line):
            node, move, before, after = step
            if before.first is None or after.first is None or move.point == before.best:
                continue
            points, rate = (
                step.loss(before.lead, after.lead),
                (before.win - after.win) * move.player,
            )
            if points >= least and step.loss(before.first, after.first) >= _SUSPICION * least:
                found.append(Mistake(node, move.player, points, rate, before.best, before.line))
        return sorted(found, key=lambda mistake: -mistake.points)

    def _doubted(self, line: list[Node], least: float) -> list[Node]:
        """The positions that still lack a second look, those around the largest losses first."""
        room = max(_SECOND_SHARE * len(line), _SECOND_LOOKS_ANYWAY)
        chosen: dict[Node, Judgement] = {}
        for step in sorted(self._steps(line), key=lambda step: -step.first_loss):
            assert step.node.parent
            if step.first_loss >= _SUSPICION * least and len(chosen) < room:
                chosen |= {step.node.parent: step.before, step.node: step.after}
        return [node for node, it in chosen.items() if it.seconds <= it.pace]

    def _steps(self, line: list[Node]) -> Iterator[_Step]:
        for parent, node in itertools.pairwise(line):
            move, before, after = node.action, *map(self.judgements.get, (parent, node))
            # Where a record has a move out of turn, the better move is the other side's.
            if isinstance(move, Move) and before and after and before.to_move == move.player:
                yield _Step(node, move, before, after)


def _at_first_look(it: Judgement) -> float:
    return it.first if it.first is not None and it.seconds > it.pace else it.lead


async def judged(
    analyst: Analyst, position: Position, seconds: float, before: Judgement | None
) -> Judgement:
    """One look. A game that has ended stands as it stood `before`."""
    win, lead = (before.win, before.lead) if before else (0.5, 0.0)
    line: tuple[Point | None, ...] = ()
    if not position.ended:
        found = await analyst.analyse(position, Limit(seconds), count=1)
        if found.value is None:
            raise GosError("review_too_large", "This board is too large to have win rates.")
        win, lead = round(found.value.black_win_rate, 3), round(found.value.black_lead, 1)
        if found.candidates:
            line = found.candidates[0].line[:_LONGEST_LINE] or (found.candidates[0].point,)
    return Judgement(
        by=analyst.name,
        win=win,
        lead=lead,
        best=line[0] if line else None,
        line=line,
        to_move=int(position.to_move),
        of=stamp(position),
        pace=seconds,
        seconds=seconds,
    )


async def review_line(
    kifu: Kifu,
    line: list[Node],
    analyst: Analyst,
    seconds: float = SECONDS,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Account:
    """A review from scratch. Progress is in looks, whose total grows as suspects are found."""
    appraisal, looks = Appraisal(kifu, {}), itertools.count(1)

    def on_look() -> None:
        done = next(looks)
        on_progress(done, done + appraisal.account(line).looks_left)

    await appraisal.judge(line, analyst, seconds, on_look)
    return appraisal.account(line)
