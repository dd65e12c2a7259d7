"""Hints, territory estimates and dead stones, on every board."""

import math
import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from threading import Event

from gos_engine.analysis import analyst as interface
from gos_engine.analysis.builtin.background import READING_SECONDS, Result, in_background, until
from gos_engine.analysis.builtin.local import LocalJudge, local_owners, lost_stones
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

_HINT_SECONDS = 1.5
_SURVEY_POINTS = 250_000  # played in all: 700 playouts on 19x19
_MOST_SURVEY_PLAYOUTS = 1500


@dataclass(frozen=True, slots=True)
class Candidate:
    point: Point | None  # None is a pass
    win_rate: float | None
    visits: int


@dataclass(frozen=True, slots=True)
class Analysis:
    """Win rates are for the side to move, and None where the board is too large to search."""

    win_rate: float | None
    candidates: list[Candidate]


async def analyse(
    position: Position,
    *,
    count: int = 5,
    playouts: int | None = None,
    seconds: float | None = None,
    threads: int = 1,
    seed: int | None = None,
) -> Analysis:
    """Up to `count` legal moves, best first. The search ends at whichever limit comes first.

    A game that has ended has no moves, and so no candidates.
    """
    if position.ended:
        return Analysis(None, [])
    position = position.copy()
    point_at = position.topology.point
    if seconds is None:
        seconds = _HINT_SECONDS if playouts is None else math.inf

    def read(stop: Event) -> Analysis:
        interrupted = until(stop, min(seconds, READING_SECONDS))
        ranked = LocalJudge(position, 3, random.Random(seed), interrupted).ranked(noise=0.1)
        moves = [Candidate(point_at(index), None, 0) for _, index in ranked[:count]]
        return Analysis(None, moves or [Candidate(None, None, 0)])

    def search(stop: Event) -> Analysis:
        from gos_engine.analysis.builtin.thinking import think
        from gos_engine.kernels.search import Search

        interrupted = until(stop, seconds)
        tree = Search(position.topology.shape, threads, seed)
        thought = think(tree, position, playouts, interrupted, clears_dead=False, breadth=count)
        lines = sorted(thought.lines, key=lambda line: line.move != thought.move)[:count]
        moves = [
            Candidate(point_at(line.move) if line.move >= 0 else None, line.win_rate, line.visits)
            for line in lines
        ]
        return Analysis(thought.lines[0].win_rate, moves)

    return await _answer(position, read, search)


def _survey_playouts(position: Position) -> int:
    return min(_SURVEY_POINTS // position.topology.size, _MOST_SURVEY_PLAYOUTS)


async def _answer(
    position: Position, read: Callable[[Event], Result], search: Callable[[Event], Result]
) -> Result:
    """Search where the board allows it, and otherwise read around the stones."""
    if position.topology.size > SEARCH_POINTS:
        return await in_background(read)
    await warm_up()
    return await in_background(search)


async def ownership(position: Position, *, seed: int | None = None) -> dict[Point, float]:
    """From 1 for Black to -1 for White. A board too large to search has only points near stones."""
    position = position.copy()
    point_at = position.topology.point

    def read(stop: Event) -> dict[Point, float]:
        owners = local_owners(position, until(stop, READING_SECONDS))
        return {point_at(index): owner for index, owner in owners.items()}

    def search(stop: Event) -> dict[Point, float]:
        from gos_engine.analysis.builtin.survey import estimate
        from gos_engine.kernels.search import Search

        tree = Search(position.topology.shape, seed=seed)
        owners = estimate(tree, position, _survey_playouts(position), stop.is_set).owners
        return {point_at(index): owner for index, owner in enumerate(owners.tolist())}

    return await _answer(position, read, search)


async def dead_stones(position: Position, *, seed: int | None = None) -> list[Point]:
    """Every stone of the groups that look dead, in row-major order."""
    position = position.copy()

    def read(stop: Event) -> list[int]:
        return lost_stones(position.board, until(stop, READING_SECONDS))

    def search(stop: Event) -> list[int]:
        from gos_engine.analysis.builtin.survey import dead_at_the_end
        from gos_engine.kernels.search import Search

        tree = Search(position.topology.shape, seed=seed)
        return dead_at_the_end(tree, position, _survey_playouts(position), stop.is_set)

    return list(map(position.topology.point, await _answer(position, read, search)))


class BuiltinAnalyst:
    """A seed repeats its answers, on one thread and within a number of visits."""

    name = "GOs"

    def __init__(self, threads: int = 1, seed: int | None = None) -> None:
        self._threads = threads
        self._seed = seed

    def refusal(self, rules: Rules) -> GosError | None:
        return None

    async def analyse(
        self,
        position: Position,
        limit: interface.Limit,
        *,
        count: int = 5,
        region: Collection[Point] | None = None,
    ) -> interface.Analysis:
        def value(rate: float | None) -> interface.Value | None:
            if rate is None:
                return None
            return interface.Value(rate if position.to_move > 0 else 1 - rate, 0.0)

        found = await analyse(
            position,
            count=count,
            playouts=limit.visits,
            seconds=limit.seconds,
            threads=self._threads,
            seed=self._seed,
        )
        moves = [
            interface.Candidate(it.point, value(it.win_rate), it.visits, (it.point,))
            for it in found.candidates
            if region is None or it.point in region
        ]
        return interface.Analysis(value(found.win_rate), moves)

    async def ownership(self, position: Position) -> dict[Point, float]:
        return await ownership(position, seed=self._seed)

    async def dead_stones(self, position: Position) -> list[Point]:
        """Always seeded, so that a position gets the same proposal each time it is counted."""
        return await dead_stones(position, seed=self._seed or 1)

    async def close(self) -> None:
        pass
