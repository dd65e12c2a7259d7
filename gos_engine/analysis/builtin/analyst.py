"""Hints, territory estimates and dead stones, on every board."""

import math
import random
from collections.abc import Callable, Collection, Sequence
from threading import Event

from gos_engine.analysis.analyst import Analysis, Candidate, Limit
from gos_engine.analysis.builtin.background import READING_SECONDS, Result, in_background, until
from gos_engine.analysis.builtin.life import dead_stones_by, either_first
from gos_engine.analysis.builtin.local import LocalJudge, local_owners, lost_stones
from gos_engine.analysis.builtin.readiness import search_installed, warm_up
from gos_engine.analysis.builtin.rough import full_look, rough_owners
from gos_engine.analysis.glance.features import Scene
from gos_engine.analysis.trust import BUILTIN
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

_HINT_SECONDS = 1.5
_SURVEY_POINTS = 250_000  # played in all: 700 playouts on 19x19
_MOST_SURVEY_PLAYOUTS = 1500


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

        tree = Search(position.topology, seed=seed)
        owners = estimate(tree, position, _survey_playouts(position), stop.is_set).owners
        return {point_at(index): owner for index, owner in enumerate(owners.tolist())}

    return await _answer(position, read, search)


async def dead_stones(position: Position, *, seed: int | None = None) -> list[Point]:
    """Every stone of the groups that look dead, in row-major order."""
    position = position.copy()

    def read(stop: Event) -> list[int]:
        return lost_stones(position.board, until(stop, READING_SECONDS))

    def glance(stop: Event) -> list[int]:
        rng = random.Random(seed)
        black, white = (
            rough_owners(at, full_look(at, Scene(at), stop.is_set), rng, stop.is_set)
            for at in either_first(position)
        )
        return dead_stones_by((black + white) / 2, position.board, stop.is_set)

    def search(stop: Event) -> list[int]:
        from gos_engine.analysis.builtin.ending import final_owners

        owners = final_owners(position, _survey_playouts(position), seed, stop.is_set)
        return dead_stones_by(owners, position.board, stop.is_set)

    # The editor installs numba in the background, and a short game can end before it has.
    glances = position.topology.size <= SEARCH_POINTS and not search_installed()
    found = await (in_background(glance) if glances else _answer(position, read, search))
    return list(map(position.topology.point, found))


class BuiltinAnalyst:
    """A seed repeats its answers, on one thread and within a number of visits."""

    name = BUILTIN

    def __init__(self, threads: int = 1, seed: int | None = None) -> None:
        self._threads = threads
        self._seed = seed

    def refusal(self, rules: Rules) -> GosError | None:
        return None

    async def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        count: int = 5,
        region: Collection[Point] | None = None,
    ) -> Analysis:
        """The search ends at whichever limit comes first."""
        if position.ended:
            return Analysis(None, [])
        position, topology = position.copy(), position.topology
        seconds = limit.seconds or (math.inf if limit.visits else _HINT_SECONDS)
        seconds = min(seconds, limit.at_most or seconds)
        within = None if region is None else {topology.index(topology.checked(at)) for at in region}

        def read(stop: Event) -> Analysis:
            interrupted = until(stop, min(seconds, READING_SECONDS))
            ranked = LocalJudge(position, 3, random.Random(self._seed), interrupted).ranked(0.1)
            best = [topology.point(at) for _, at in ranked if within is None or at in within]
            points: Sequence[Point | None] = best[:count] if best or within is not None else [None]
            return Analysis(None, [Candidate(at, line=(at,)) for at in points])

        def search(stop: Event) -> Analysis:
            from gos_engine.analysis.builtin.hints import hints
            from gos_engine.kernels.search import Search
            from gos_engine.kernels.tuning import analyst_setting

            interrupted = until(stop, seconds)
            tree = Search(topology, self._threads, self._seed, analyst_setting(topology))
            return hints(tree, position, limit.visits, interrupted, count, within)

        return await _answer(position, read, search)

    async def ownership(self, position: Position) -> dict[Point, float]:
        return await ownership(position, seed=self._seed)

    async def dead_stones(self, position: Position) -> list[Point]:
        """Always seeded, so that a position gets the same proposal each time it is counted."""
        return await dead_stones(position, seed=self._seed or 1)

    async def close(self) -> None:
        pass
