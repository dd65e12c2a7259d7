"""What the games of a run add up to."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gos_engine.arena.game import GameReport, Terms
from gos_engine.arena.rating import Rating, ratings
from gos_engine.arena.scale import scale_of
from gos_engine.players.spec import seat_of

_Z = statistics.NormalDist().inv_cdf(0.975)


def wilson_interval(points: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest at 0 or all wins of a few games."""
    centre = (points + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(points * (games - points) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - reach), min(1.0, centre + reach)


@dataclass(frozen=True)
class Standing:
    """One player's record. A draw is half a win. The last two are None unless a model played."""

    name: str
    games: int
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


def standing(reports: Sequence[GameReport], player: int, name: str = "") -> Standing:
    """`name` serves if it has played no game, and so has not told its own."""
    own = [(report, report.pair.index(player)) for report in reports if player in report.pair]
    as_black = [report.black == side for report, side in own if report.winner == side]
    points = len(as_black) + sum(report.winner is None for report, _ in own) / 2
    conduct = [report.conduct[side] for report, side in own]
    turns, answers = sum(game.turns for game in conduct), sum(game.answers for game in conduct)
    fallbacks = sum(game.fallbacks for game in conduct)
    low, high = wilson_interval(points, len(own)) if own else (0, 1)
    return Standing(
        name=statistics.mode([report.names[side] for report, side in own] or [name]),
        games=len(own),
        wins=len(as_black),
        wins_as_black=as_black.count(True),
        wins_as_white=as_black.count(False),
        forfeits=sum(game.ending == "forfeit" and game.winner != side for game, side in own),
        win_rate=points / max(len(own), 1),
        interval=(round(low, 4), round(high, 4)),
        turns=turns,
        seconds_per_turn=round(sum(game.seconds for game in conduct) / max(turns, 1), 4),
        answers=answers,
        illegal_answer_rate=sum(game.bad_answers for game in conduct) / answers
        if answers
        else None,
        fallback_rate=fallbacks / max(turns, 1) if answers else None,
    )


class Results:
    """Every list follows the order of `terms.players`, except `reports` and `ranking`."""

    def __init__(self, terms: Terms, reports: Sequence[GameReport]) -> None:
        self.terms = terms
        self.reports = sorted(reports, key=lambda report: (report.pair, report.number))
        self.standings = [
            standing(reports, player, seat_of(spec).name)
            for player, spec in enumerate(terms.players)
        ]
        self.points = np.zeros((len(terms.players),) * 2)  # won by each player from each
        for report in reports:
            first, second = report.pair
            lost = 0.5 if report.winner is None else report.winner
            self.points[first, second] += 1 - lost
            self.points[second, first] += lost
        self.scale = scale_of(terms, reports)
        self.on_ladder = not self.scale.off_ladder
        fitted = [
            Rating(None, (None, None)) if player in self.scale.withheld else rating
            for player, rating in enumerate(ratings(self.points, self.scale.anchors))
        ]
        # The strongest first and the unrated last.
        keys = [math.inf if it.elo is None else -it.elo for it in fitted]
        self.ranking = sorted(range(len(keys)), key=keys.__getitem__)
        # After a clean sweep the fit tells whom a player met, and only the bound tells of its play.
        self.ratings = [replace(it, elo=None) if None in it.interval else it for it in fitted]

    @property
    def names(self) -> list[str]:
        """Those that two players share are told apart by their places on the command line."""
        names = [it.name for it in self.standings]
        return [f"{it} ({at})" if names.count(it) > 1 else it for at, it in enumerate(names, 1)]
