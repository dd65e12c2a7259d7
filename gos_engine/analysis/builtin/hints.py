"""The search's best moves as an analyst reports them. Importing this imports numba."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.analysis.builtin.thinking import survey_for_search, think
from gos_engine.kernels.search import Line, Search
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

_LONGEST_LINE = 16


def hints(
    search: Search,
    position: Position,
    visits: int | None,
    interrupted: Callable[[], bool],
    count: int,
    region: Collection[int] | None,
) -> Analysis:
    if region is None:
        thought = think(search, position, visits, interrupted, clears_dead=False, breadth=count)
        lines = sorted(thought.lines, key=lambda line: line.move != thought.move)
        offered = count
    else:
        search.start(survey_for_search(search, position, interrupted).par, afresh=True)
        offered = count if search.confine(region) else 0
        search.favour(search.likeliest(count), 0.3)
        search.run(visits and max(visits, 1), interrupted)
        lines = search.lines()
    lines = lines[: max(count, 1)]
    values = _values(lines, position.to_move)
    candidates = []
    for line, value in zip(lines[:offered], values, strict=False):
        moves = search.variation(line.move)[:_LONGEST_LINE]
        played = _legal_start(position, moves)
        points = tuple(position.topology.point(move) if move >= 0 else None for move in played)
        candidates.append(Candidate(points[0], value, line.visits, points))
    return Analysis(values[0], candidates)


def _legal_start(position: Position, moves: list[int]) -> list[int]:
    """A line may have been searched after other moves, so the rules have the last word on it."""
    ahead = position.copy()
    for count, move in enumerate(moves):
        if ahead.ended or (move >= 0 and not ahead.is_legal_index(move)):
            return moves[:count]
        ahead.play(position.topology.point(move) if move >= 0 else None)
    return moves


def _values(lines: Sequence[Line], color: Color) -> list[Value]:
    weights = [line.visits for line in lines]
    rates = never_rising([line.win_rate for line in lines], weights)
    leads = never_rising([line.lead for line in lines], weights)
    return [
        Value(rate if color == Color.BLACK else 1 - rate, lead * color)
        for rate, lead in zip(rates, leads, strict=True)
    ]


class _Pool(NamedTuple):
    mean: float
    weight: int
    size: int


def never_rising(figures: Sequence[float], weights: Sequence[int]) -> list[float]:
    """The closest figures that agree with their order (isotonic regression).

    A move with few visits can look better by chance than one that the search prefers. The two then
    share their mean, weighted by visits.
    """
    pools: list[_Pool] = []
    for figure, weight in zip(figures, weights, strict=True):
        pool = _Pool(figure, weight, 1)
        while pools and pools[-1].mean < pool.mean:
            before = pools.pop()
            total = before.weight + pool.weight
            mean = (before.mean * before.weight + pool.mean * pool.weight) / total
            pool = _Pool(mean, total, before.size + pool.size)
        pools.append(pool)
    return [pool.mean for pool in pools for _ in range(pool.size)]
