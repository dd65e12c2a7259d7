"""What the games of a match add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from gos_engine.arena.game import GameReport

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(points: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest at 0 or all wins of a few games."""
    centre = (points + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(points * (games - points) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


@dataclass(frozen=True)
class Standing:
    """One side's record. A draw is half a win. The last two are None unless a model played."""

    name: str
    wins: int
    wins_as_black: int
    wins_as_white: int
    forfeits: int
    win_rate: float
    interval: tuple[float, float]
    turns: int
    seconds_per_turn: float
    answers: int
    illegal_answer_rate: float | None  # of its answers
    fallback_rate: float | None  # of its turns


def standing(reports: Sequence[GameReport], side: int) -> Standing:
    won = [report for report in reports if report.winner == side]
    as_black = sum(report.black == side for report in won)
    points = len(won) + sum(report.winner is None for report in reports) / 2
    conduct = [report.conduct[side] for report in reports]
    turns, answers = sum(game.turns for game in conduct), sum(game.answers for game in conduct)
    fallbacks = sum(game.fallbacks for game in conduct)
    low, high = wilson_interval(points, len(reports))
    return Standing(
        name=Counter(report.names[side] for report in reports).most_common(1)[0][0],
        wins=len(won),
        wins_as_black=as_black,
        wins_as_white=len(won) - as_black,
        forfeits=sum(game.ending == "forfeit" and game.winner != side for game in reports),
        win_rate=points / len(reports),
        interval=(round(low, 4), round(high, 4)),
        turns=turns,
        seconds_per_turn=round(sum(game.seconds for game in conduct) / max(turns, 1), 4),
        answers=answers,
        illegal_answer_rate=sum(game.bad_answers for game in conduct) / answers
        if answers
        else None,
        fallback_rate=fallbacks / turns if answers or fallbacks else None,
    )
