"""What the games of a run add up to."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gos_engine.arena.game import GameReport, Terms
from gos_engine.arena.rating import ratings
from gos_engine.players.ladder import ELO, LADDER, step_of
from gos_engine.players.roster import Options
from gos_engine.players.spec import Builtin, seat_of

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
        fallback_rate=fallbacks / turns if answers or fallbacks else None,
    )


class Results:
    """Every list follows the order of `terms.players`, except `reports`."""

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
        anchors = _anchors(terms)
        self.on_ladder = bool(anchors)
        self.ratings = ratings(self.points, anchors or {0: 0})

    @property
    def names(self) -> list[str]:
        """Those that two players share are told apart by their places on the command line."""
        names = [it.name for it in self.standings]
        return [f"{it} ({at})" if names.count(it) > 1 else it for at, it in enumerate(names, 1)]

    @property
    def ranking(self) -> list[int]:
        """The players, the strongest first and the unrated last."""
        keys = [math.inf if it.elo is None else -it.elo for it in self.ratings]
        return sorted(range(len(keys)), key=keys.__getitem__)


def _anchors(terms: Terms) -> dict[int, float]:
    """The steps of the ladder keep their ratings. Among steps alone, only the weakest does."""
    usual, given = Options(), terms.options
    as_measured = (given.seconds, given.threads) == (usual.seconds, usual.threads)
    steps: dict[int, float] = {
        player: ELO[step.level]
        for player, spec in enumerate(terms.players)
        if isinstance(spec, Builtin)
        and ((step := step_of(spec.level)).name != "master" or as_measured)
    }
    if len(steps) < len(terms.players):
        return steps
    weakest = min(steps, key=steps.__getitem__)
    return {weakest: steps[weakest]}


def place_on_ladder(elo: float) -> str:
    below = [step.title for step in LADDER if ELO[step.level] <= elo]
    above = [step.title for step in LADDER if ELO[step.level] > elo]
    if below and above:
        return f"between {below[-1]} and {above[0]}"
    return f"above {below[-1]}" if below else f"below {above[0]}"
