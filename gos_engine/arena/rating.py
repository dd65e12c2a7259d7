"""Elo ratings by maximum likelihood (the Bradley-Terry model), with some players held fixed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_ELO = 400 / math.log(10)  # in one unit of log-odds, in which everything below is worked out
_DROP = NormalDist().inv_cdf(0.975) ** 2 / 2  # of the log-likelihood, at a 95% interval's ends
_REACH = 40.0  # an interval that has not ended so far from its rating never does
_TRACE = 1e-7  # of a game: it keeps a fit finite and changes no figure that is shown


@dataclass(frozen=True)
class Rating:
    """An end of the interval is None where the games set no bound, and `elo` if neither is set."""

    elo: int | None
    interval: tuple[int | None, int | None]
    fixed: bool = False


def ratings(points: Floats, fixed: Mapping[int, float]) -> list[Rating]:
    """`points[a, b]` is what player a won from b, a draw being half a point to each.

    The intervals are of the profile likelihood, which unlike a standard error stays honest after a
    clean sweep. The rating itself would then be infinite, so each player is given one more game, a
    draw, shared among its opponents.
    """
    met = (points + points.T) > 0
    share = met / np.maximum(met.sum(axis=1, keepdims=True), 1)
    free = np.array([player not in fixed for player in range(len(points))])
    start = np.full(len(points), np.mean(list(fixed.values())) / _ELO)
    start[list(fixed)] = np.array(list(fixed.values())) / _ELO
    extra = share * free[:, None] / 2
    steadied, _ = _fit(points + np.maximum(extra, extra.T), start, free)
    exact = points + _TRACE
    best, peak = _fit(exact, steadied, free)

    def end(player: int, direction: int) -> int | None:
        others = free & (np.arange(len(points)) != player)

        def is_plausible(strength: float) -> bool:
            trial = steadied.copy()
            trial[player] = strength
            return _fit(exact, trial, others)[1] > peak - _DROP

        inside, outside = best[player], steadied[player] + direction * _REACH
        if is_plausible(outside):
            return None
        while abs(outside - inside) * _ELO > 0.1:
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
        return round(float(inside) * _ELO)

    def rating(player: int) -> Rating:
        elo = round(float(steadied[player]) * _ELO)
        if player in fixed:
            return Rating(elo, (elo, elo), fixed=True)
        interval = end(player, -1), end(player, 1)
        return Rating(None if interval == (None, None) else elo, interval)

    return [rating(player) for player in range(len(points))]


def _surprise(strengths: Floats) -> Floats:
    """By winner and loser, minus the log of the chance of that result."""
    return np.asarray(np.logaddexp(0, strengths[None, :] - strengths[:, None]))


def _fit(points: Floats, strengths: Floats, free: NDArray[np.bool_]) -> tuple[Floats, float]:
    """The likeliest strengths of the `free` players, and their log-likelihood. Newton's method."""
    games = points + points.T
    likelihood = -float((points * _surprise(strengths)).sum())
    while free.any():
        chances = np.exp(-_surprise(strengths))
        weights = games * chances * chances.T
        slope = (points - games * chances).sum(axis=1)[free]
        curvature = (np.diag(weights.sum(axis=1)) - weights)[free][:, free]
        # The identity keeps the step short where a far-off player's curvature vanishes.
        curvature += np.eye(len(slope)) * (np.abs(slope).max() / _REACH + _TRACE)
        step = np.zeros(len(points))
        step[free] = np.linalg.solve(curvature, slope)
        if step[free] @ slope < _TRACE:
            break
        while (reached := -float((points * _surprise(strengths + step)).sum())) < likelihood:
            step /= 2
        if reached == likelihood:
            break
        strengths, likelihood = strengths + step, reached
    return strengths, likelihood
