"""Hints, territory estimates and dead stones, on every board."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.builtin.background import Result, in_background
from gos_engine.players.builtin.local import LocalJudge, local_owners, lost_stones
from gos_engine.players.builtin.local_player import READING_SECONDS, until
from gos_engine.players.builtin.readiness import warm_up
from gos_engine.rules.grid import Point
from gos_engine.rules.position import Position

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
    point_at = position.grid.point
    if seconds is None:
        seconds = _HINT_SECONDS if playouts is None else math.inf

    def read(stop: Event) -> Analysis:
        interrupted = until(stop, min(seconds, READING_SECONDS))
        ranked = LocalJudge(position, 3, random.Random(seed), interrupted).ranked(noise=0.1)
        moves = [Candidate(point_at(index), None, 0) for _, index in ranked[:count]]
        return Analysis(None, moves or [Candidate(None, None, 0)])

    def search(stop: Event) -> Analysis:
        from gos_engine.kernels.search import Search
        from gos_engine.players.builtin.thinking import think

        interrupted = until(stop, seconds)
        tree = Search(position.grid.shape, threads, seed)
        thought = think(tree, position, playouts, interrupted, clears_dead=False, breadth=count)
        lines = sorted(thought.lines, key=lambda line: line.move != thought.move)[:count]
        moves = [
            Candidate(point_at(line.move) if line.move >= 0 else None, line.win_rate, line.visits)
            for line in lines
        ]
        return Analysis(thought.lines[0].win_rate, moves)

    return await _answer(position, read, search)


def _survey_playouts(position: Position) -> int:
    return min(_SURVEY_POINTS // position.grid.size, _MOST_SURVEY_PLAYOUTS)


async def _answer(
    position: Position, read: Callable[[Event], Result], search: Callable[[Event], Result]
) -> Result:
    """Search where the board allows it, and otherwise read around the stones."""
    if position.grid.size > SEARCH_POINTS:
        return await in_background(read)
    await warm_up()
    return await in_background(search)


async def ownership(position: Position, *, seed: int | None = None) -> dict[Point, float]:
    """From 1 for Black to -1 for White. A board too large to search has only points near stones."""
    position = position.copy()
    point_at = position.grid.point

    def read(stop: Event) -> dict[Point, float]:
        owners = local_owners(position, until(stop, READING_SECONDS))
        return {point_at(index): owner for index, owner in owners.items()}

    def search(stop: Event) -> dict[Point, float]:
        from gos_engine.kernels.search import Search
        from gos_engine.players.builtin.survey import estimate

        tree = Search(position.grid.shape, seed=seed)
        owners = estimate(tree, position, _survey_playouts(position), stop.is_set).owners
        return {point_at(index): owner for index, owner in enumerate(owners.tolist())}

    return await _answer(position, read, search)


async def dead_stones(position: Position, *, seed: int | None = None) -> list[Point]:
    """Every stone of the groups that look dead, in row-major order."""
    position = position.copy()

    def read(stop: Event) -> list[int]:
        return lost_stones(position.board, until(stop, READING_SECONDS))

    def search(stop: Event) -> list[int]:
        from gos_engine.kernels.search import Search
        from gos_engine.players.builtin.survey import dead_at_the_end

        tree = Search(position.grid.shape, seed=seed)
        return dead_at_the_end(tree, position, _survey_playouts(position), stop.is_set)

    return list(map(position.grid.point, await _answer(position, read, search)))
