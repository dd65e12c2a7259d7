"""One turn of whole-board thought. Importing this imports numba."""

import random
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.builtin.local import LocalJudge
from gos_engine.analysis.builtin.manners import Manners, is_early_under_handicap
from gos_engine.analysis.builtin.survey import Estimate, estimate
from gos_engine.kernels.board import PASS
from gos_engine.kernels.search import Line, Search
from gos_engine.rules.position import Position

# The survey before each search plays this many points in all: 120 playouts on 9x9.
_SURVEY_POINTS = 10_000
_FEWEST_SURVEY_PLAYOUTS = 32
# Telling a needed defence from a wasted move takes more than the lowest level's budget.
_FEWEST_CLOSING_PLAYOUTS = 100
_FIGHT_SHARE = 0.05  # of the priors, for captures and escapes
_TRUSTED_VISITS = 100
_HELD = 0.5
_COPIES = 3  # in a row, before the next is expected
_WHIM_SHARPNESS = 2.5
_LEAST_WHIM = 0.25  # of the best prior: the many unlikely moves would add up to a likely one


class Thought(NamedTuple):
    move: int  # a flat index, or PASS
    resign: bool
    lines: list[Line]
    playouts: int


def think(
    search: Search,
    position: Position,
    playouts: int | None,
    interrupted: Callable[[], bool],
    *,
    clears_dead: bool,
    breadth: int = 1,
    whim: random.Random | None = None,
) -> Thought:
    """Search, and choose. At least `breadth` moves are tried, if the budget allows.

    With a `whim`, the move that is tried first is drawn from the likely ones.
    """
    survey = survey_for_search(search, position, interrupted)
    early = is_early_under_handicap(position)
    # A large handicap makes the whole board look settled. That is no reason to pass.
    behind = (survey.par - position.rules.white_bonus) * position.to_move < 0
    holds = (survey.owners * position.to_move > _HELD).any()
    if early and (not holds or (behind and not position.turn.passes)):
        search.start(survey.par, afresh=True)
        search.confine(range(position.topology.size))
        made = _run(search, playouts, interrupted, breadth, whim)
        lines = search.lines()
        return Thought(lines[0].move, False, lines, made)
    manners = Manners(position, survey.owners, clears_dead)
    search.start(survey.par, afresh=manners.closing, copied=_is_copied(position))
    search.limit_pass(0.01)
    search.favour(*manners.favoured())
    fights = [] if manners.settled else [at for at in _fights(position) if manners.is_free(at)]
    search.favour(fights, _FIGHT_SHARE)
    if manners.accepts_end():
        search.favour([PASS], 0.5)
        made = _run(search, _FEWEST_CLOSING_PLAYOUTS, interrupted, breadth, None)
        return Thought(PASS, False, search.lines(), made)
    if playouts is not None and manners.settled:
        playouts = max(playouts, _FEWEST_CLOSING_PLAYOUTS)
    made = _run(search, playouts, interrupted, breadth, None if manners.closing else whim)
    lines = search.lines()
    move = _fight_as_good_as_best(lines, fights)
    if move is None:
        move = manners.pick(lines)
    return Thought(move, not early and manners.should_resign(lines[0]), lines, made)


def survey_for_search(
    search: Search, position: Position, interrupted: Callable[[], bool]
) -> Estimate:
    samples = min(max(_SURVEY_POINTS // position.topology.size, _FEWEST_SURVEY_PLAYOUTS), 200)
    return estimate(search, position, samples, interrupted)


def _run(
    search: Search,
    visits: int | None,
    interrupted: Callable[[], bool],
    breadth: int,
    whim: random.Random | None,
) -> int:
    if breadth > 1:
        search.favour(search.likeliest(breadth), 0.3)
    if whim:
        priors = search.priors()
        best = max(priors.values())
        shares = [prior / best for prior in priors.values()]
        weights = [share**_WHIM_SHARPNESS * (share >= _LEAST_WHIM) for share in shares]
        search.favour(whim.choices(list(priors), weights), 0.5)
    return search.run(None if visits is None else max(visits, 1), interrupted)


def _is_copied(position: Position) -> bool:
    """Whether the opponent's latest moves have each been the mover's, through the centre."""
    topology, points = position.topology, [it.point for it in position.moves[-2 * _COPIES :]]
    played = [topology.index(point) for point in points if point is not None]
    images = [topology.size - 1 - index for index in played[::2]]
    return len(played) == 2 * _COPIES and played[1::2] == images


def _fights(position: Position) -> list[int]:
    """The captures, and the escapes from atari."""
    return list(LocalJudge(position, 1, random.Random(0), lambda: False).fights())


def _fight_as_good_as_best(lines: list[Line], fights: list[int]) -> int | None:
    """A capture or escape is passed over only for a move that the search found to be better."""
    best = lines[0]
    trusted = min(best.visits / 4, _TRUSTED_VISITS)
    for line in lines:
        if line.move in fights and line.visits >= trusted and line.value >= best.value:
            return line.move
    return None
