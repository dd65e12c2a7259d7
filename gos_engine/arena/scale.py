"""What a run's ratings are measured against: the ladder where it holds, and else one player."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gos_engine.arena.game import GameReport, Terms
from gos_engine.players.ladder import ELO, LADDER, step_of
from gos_engine.players.roster import Options
from gos_engine.players.spec import Builtin, LanguageModel, PlayerSpec
from gos_engine.rules.komi import is_planar
from gos_engine.rules.rules import make_rules
from gos_engine.rules.topology import Topology

_KOMI_LEEWAY = 4  # the steps were rated in even games
_SURPRISE = 3  # standard deviations


@dataclass(frozen=True)
class Scale:
    anchors: dict[int, float]  # the players who are held fixed
    off_ladder: str  # why these are not the ladder's ratings, if they are not
    withheld: frozenset[int]  # the players who get no rating


def is_aided(spec: PlayerSpec) -> bool:
    return isinstance(spec, LanguageModel) and not spec.unaided


def scale_of(terms: Terms, reports: Sequence[GameReport]) -> Scale:
    """An aided model's strength is the engine's. It compares only with others so aided."""
    aided = frozenset(player for player, spec in enumerate(terms.players) if is_aided(spec))
    own = [player for player in range(len(terms.players)) if player not in aided]
    withheld, steps = aided if own else frozenset(), _steps(terms)
    if why := _why_off_ladder(terms, reports, steps):
        return Scale({min(own, default=0): 0}, why, withheld)
    if len(steps) == len(terms.players):  # then it is their gaps on this board that are measured
        weakest = min(steps, key=steps.__getitem__)
        steps = {weakest: steps[weakest]}
    return Scale(steps, "", withheld)


def _steps(terms: Terms) -> dict[int, float]:
    """The players who are steps of the ladder as it was measured, with their ratings."""
    usual, given = Options(), terms.options
    as_measured = (given.seconds, given.threads) == (usual.seconds, usual.threads)
    return {
        player: ELO[step.level]
        for player, spec in enumerate(terms.players)
        if isinstance(spec, Builtin)
        and ((step := step_of(spec.level)).name != "master" or as_measured)
    }


def _why_off_ladder(terms: Terms, reports: Sequence[GameReport], steps: dict[int, float]) -> str:
    rules, board = terms.rules, terms.rules.topology
    if not steps:
        return "No step of the ladder sets the scale"
    if not _gaps_hold(board, max(steps.values())):
        return "The ladder's steps are not known to keep their gaps on this board"
    if abs(rules.komi - make_rules(board, scoring=rules.scoring).komi) > _KOMI_LEEWAY:
        return "The ladder does not hold at a komi so far from the usual one"
    if terms.max_moves < board.size and any(it.ending == "move_limit" for it in reports):
        return "The ladder does not hold for games that are stopped so early"
    if _stronger_steps_fall_short(reports, steps):
        return "In these games the steps differ less than on the ladder"
    return ""


def _gaps_hold(board: Topology, strongest: float) -> bool:
    """Whether it is like those on which they do, in the matches of docs/measurements.md.

    On a small board the first move decides, the sooner the stronger the steps. Of the boxes of
    four dimensions or more, few are measured, and on 2^6 Hard is no better than Normal.
    """
    if is_planar(board):
        return board.size >= (50 if strongest > ELO[step_of("hard").level] else 36)
    many_axes = board.boxed and sum(side > 1 for side in board.shape) > 3
    return 50 <= board.size <= 125 and (board.boxed or board.sheet) and not many_axes


def _stronger_steps_fall_short(reports: Sequence[GameReport], steps: dict[int, float]) -> bool:
    shortfall, variance = 0.0, 0.25  # the start keeps one upset from counting as evidence
    for report in reports:
        if all(player in steps for player in report.pair):
            gap = steps[report.pair[1]] - steps[report.pair[0]]
            expected = 1 / (1 + 10 ** (-abs(gap) / 400))
            shortfall += expected - (0.5 if report.winner is None else report.winner == (gap > 0))
            variance += expected * (1 - expected)
    return shortfall > _SURPRISE * math.sqrt(variance)


def place_on_ladder(low: float | None, high: float | None) -> str:
    """Of a rating that is known to lie between the two. Nothing, if that says nothing."""
    below = [it.title for it in LADDER if low is not None and ELO[it.level] <= low]
    above = [it.title for it in LADDER if high is not None and ELO[it.level] > high]
    if below and above:
        return f"between {below[-1]} and {above[0]}"
    return f"above {below[-1]}" if below else f"below {above[0]}" if above else ""
