"""Counting a position where play has ended: which stones are dead, and what that makes the score.

A player's marks are on the record. Until there are any, the analyst's proposal stands in for them.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.builtin.readiness import search_compiled, search_installed
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.scoring import Tally, dead_groups
from gos_engine.rules.topology import Point
from gos_engine.session.jobs import Job
from gos_engine.session.seating import Staff

_TERRITORY_POINTS = 20_000  # more marks than this could not be told apart on a screen
# Stones times axes. Beyond this a count would hold up other requests, and gets a thread.
_PROMPT_WORK = 2_000
_PROMPT_TERRITORY_WORK = 100  # a count by territory also reads the ending out
_LOOK_SECONDS = 0.5  # between looks at whether the search is ready

_log = logging.getLogger(__name__)


class Reckoning(NamedTuple):
    """`territory` is all that the tally counts as such: a dead stone outside it is no point."""

    tally: Tally
    dead: tuple[Point, ...]
    territory: list[tuple[Point, Color]]


def _reckon(position: Position, marked: tuple[Point, ...]) -> Reckoning:
    tally = position.tally(marked)
    dead = tuple(map(position.topology.point, sorted(dead_groups(position.board, marked))))
    _ = tally.doubts  # read out here, where it may have a thread
    return Reckoning(tally, dead, list(tally.regions.territory(_TERRITORY_POINTS)))


class Readings:
    """The stones that the analyst reads as dead where play has ended, once for a whole table."""

    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self.found: dict[Node, tuple[Point, ...]] = {}
        self.rough: dict[Node, Position] = {}  # read before the search was installed
        self._turn = asyncio.Lock()

    def forget(self) -> None:
        self.found.clear()
        self.rough.clear()

    async def read(self, node: Node, position: Position) -> None:
        async with self._turn:
            if node not in self.found:
                is_rough = not search_installed()
                await self._ask(node, position)
                if is_rough:
                    self.rough[node] = position

    async def read_again(self, node: Node) -> None:
        """Replace a rough reading, once the search is ready."""
        while not search_compiled():
            await asyncio.sleep(_LOOK_SECONDS)
        async with self._turn:
            if position := self.rough.get(node):
                await self._ask(node, position)
                self.rough.pop(node, None)

    async def _ask(self, node: Node, position: Position) -> None:
        """It finds no more if the analyst fails: marking by hand still works."""
        try:
            dead = await self._staff.counter(position.rules).dead_stones(position)
            self.found[node] = tuple(dead)
        except Exception as error:
            _log.warning("No dead stones: %s", error, exc_info=not isinstance(error, GosError))
            self.found.setdefault(node, ())


class Counting:
    """`reckoning` is of the position last followed. It is None while `summing` runs."""

    def __init__(
        self, readings: Readings, on_proposal: Callable[[], None], on_sum: Callable[[], None]
    ) -> None:
        self._readings, self._proposals = readings, readings.found
        self._proposing_for: Node | None = None
        self._subject: object = None
        self.proposal = Job(on_proposal)
        self.second_proposal = Job(on_proposal)
        self.summing = Job(on_sum)
        self.reckoning: Reckoning | None = None

    def dead(self, cursor: Cursor) -> tuple[Point, ...]:
        ending, node = cursor.position.turn.ending, cursor.node
        if isinstance(ending, Count):
            return ending.dead
        marked = self._proposals.get(node, ()) if node.marked_dead is None else node.marked_dead
        return tuple(point for point in marked if point in cursor.position.stones)

    def is_proposing(self, node: Node) -> bool:
        return self.proposal.running and self._proposing_for is node and node.marked_dead is None

    def follow(self, cursor: Cursor, *, scoring: bool) -> None:
        position, node = cursor.position, cursor.node
        unmarked = scoring and node.marked_dead is None and node not in self._proposals
        if unmarked and not self.is_proposing(node):
            self._propose(node, position.copy())
        elif self._proposing_for and self._proposing_for.marked_dead is not None:
            self.proposal.cancel()
        if not scoring or node not in self._readings.rough:
            self.second_proposal.cancel()
        else:
            self.second_proposal.start(lambda: self._readings.read_again(node))
        counted = scoring or isinstance(position.turn.ending, Count)
        dead = self.dead(cursor) if counted else ()
        subject = (position.count_subject, dead) if counted else None
        if subject != self._subject:
            self._subject, self.reckoning = subject, None
            self.summing.cancel()
            if counted:
                self._sum(position, dead)

    def cancel(self) -> None:
        self.proposal.cancel()
        self.second_proposal.cancel()
        self.summing.cancel()

    def _sum(self, position: Position, dead: tuple[Point, ...]) -> None:
        limit = _PROMPT_WORK if position.rules.counts_area else _PROMPT_TERRITORY_WORK
        if position.board.stone_count * position.topology.dimension <= limit:
            self.reckoning = _reckon(position, dead)
            return
        position = position.copy()

        async def work() -> None:
            self.reckoning = await asyncio.to_thread(_reckon, position, dead)

        self.summing.start(work)

    def _propose(self, node: Node, position: Position) -> None:
        self._proposing_for = node
        self.proposal.start(lambda: self._readings.read(node, position))
