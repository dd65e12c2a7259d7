"""Counting a finished position: which stones are dead, and what that makes the score."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.builtin import analyst as analysis
from gos_engine.match.jobs import Job
from gos_engine.rules.actions import Count
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.scoring import Score, dead_groups
from gos_engine.rules.topology import Point

_TERRITORY_POINTS = 20_000  # more marks than this could not be told apart on a screen

_log = logging.getLogger(__name__)


class Tally(NamedTuple):
    score: Score
    dead: tuple[Point, ...]
    territory: list[tuple[Point, Color]]


class Counting:
    """The search proposes the dead groups, unless a player starts marking first."""

    def __init__(self, position: Position, on_change: Callable[[], None]) -> None:
        self._position = position.copy()
        ending = position.turn.ending
        self._dead = dead_groups(position.board, ending.dead if isinstance(ending, Count) else ())
        self._tally: Tally | None = None
        self.proposal = Job(on_change)

    def propose(self) -> None:
        async def work() -> None:
            try:
                dead = await analysis.dead_stones(self._position.copy())
            except GosError as error:  # marking by hand still works
                _log.warning("No dead stones were proposed: %s", error)
            else:
                self._dead, self._tally = dead_groups(self._position.board, dead), None

        self.proposal.start(work)

    def toggle(self, point: Point) -> None:
        self._dead ^= dead_groups(self._position.board, [point])
        self._tally = None
        self.proposal.cancel()

    @property
    def tally(self) -> Tally:
        if self._tally is None:
            position = self._position
            dead = tuple(map(position.topology.point, sorted(self._dead)))
            score, _, regions = position.tally(dead)
            territory = list(regions.territory(_TERRITORY_POINTS))
            self._tally = Tally(score, dead, territory)
        return self._tally
