"""The match that a new network must win against the best so far, and when to stop it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gos_engine.analysis.builtin.thinking import think
from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from training.self_play import final_owners, never, opening, play_move

_BETTER = 0.6  # the share of games that the test tells from a half, which is 70 Elo
_ERRORS = 0.1  # the chance of passing an equal network, and of failing one that much better


class Outcome(NamedTuple):
    passed: bool
    wins: int
    games: int


def sequential_test(pairs: Iterable[int]) -> Outcome:
    """Wald's test, on the wins in each pair of games. It fails if the pairs run out first.

    A pair that is split says only that the opening favoured a colour, so it counts for nothing.
    """
    sweeps = _BETTER**2 / (_BETTER**2 + (1 - _BETTER) ** 2)
    evidence = math.log(2 * (1 - sweeps)), 0.0, math.log(2 * sweeps)
    bound, total, wins, games = math.log((1 - _ERRORS) / _ERRORS), 0.0, 0, 0
    for won in pairs:
        total, wins, games = total + evidence[won], wins + won, games + 2
        if abs(total) >= bound:
            break
    return Outcome(total >= bound, wins, games)


def _black_wins(position: Position, black: Search, white: Search, visits: int) -> bool:
    while not position.ended and len(position.actions) < 2 * position.topology.size:
        search = black if position.to_move > 0 else white
        thought = think(search, position, visits, never, clears_dead=True)
        if thought.resign:
            return position.to_move < 0
        play_move(position, thought.move)
    return bool(final_owners(black, position).sum() > position.rules.komi)


def wins_of_two(one: Search, other: Search, visits: int, seed: int) -> int:
    """The first side's wins with each colour, from one opening."""
    start, _ = opening(one, 4, np.random.default_rng(seed))
    as_black = _black_wins(start.copy(), one, other, visits)
    return as_black + (not _black_wins(start.copy(), other, one, visits))
