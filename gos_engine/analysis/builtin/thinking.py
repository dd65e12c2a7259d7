"""One turn of whole-board thought. Importing this imports numba."""

import random
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.builtin.local import LocalJudge
from gos_engine.analysis.builtin.manners import Manners
from gos_engine.analysis.builtin.survey import Survey
from gos_engine.kernels.board import PASS
from gos_engine.kernels.search import Line, Search
from gos_engine.rules.position import Position

# The survey before each search plays this many points in all: 120 playouts on 9x9.
_SURVEY_POINTS = 10_000
_FEWEST_SURVEY_PLAYOUTS = 32
# Telling a needed defence from a wasted move takes more than the lowest level's budget.
_FEWEST_CLOSING_PLAYOUTS = 100
# By whether the network judges: the share of the priors that captures and escapes are given, and
# how much better another move must look, since playouts alone are noisy.
_FIGHT_SHARE = {True: 0.05, False: 0.3}
_FIGHT_DOUBT = {True: 0.0, False: 0.04}
_TRUSTED_VISITS = 100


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
) -> Thought:
    """Search, and choose. At least `breadth` moves are tried, if the budget allows."""
    samples = min(max(_SURVEY_POINTS // position.topology.size, _FEWEST_SURVEY_PLAYOUTS), 200)
    survey = Survey(search, position, samples, interrupted)
    manners = Manners(position, survey, clears_dead)
    search.start(survey.par, afresh=manners.closing)
    manners.steer(search)
    fights = [] if manners.settled else _fights(position)
    search.favour(fights, _FIGHT_SHARE[search.uses_network])
    if breadth > 1:
        search.favour(search.likeliest(breadth), 0.3)
    if manners.accepts_end():
        search.favour([PASS], 0.5)
        made = search.run(_FEWEST_CLOSING_PLAYOUTS, interrupted)
        return Thought(PASS, False, search.lines(), made)
    if playouts is not None and manners.settled:
        playouts = max(playouts, _FEWEST_CLOSING_PLAYOUTS)
    made = search.run(None if playouts is None else max(playouts, 1), interrupted)
    lines = search.lines()
    move = _fight_as_good_as_best(lines, fights, _FIGHT_DOUBT[search.uses_network])
    if move is None:
        move = manners.pick(lines)
    return Thought(move, manners.should_resign(lines[0]), lines, made)


def _fights(position: Position) -> list[int]:
    """The captures, and the escapes from atari."""
    return list(LocalJudge(position, 1, random.Random(0), lambda: False).fights())


def _fight_as_good_as_best(lines: list[Line], fights: list[int], doubt: float) -> int | None:
    """A capture or escape is passed over only for a move that the search found to be better."""
    best = lines[0]
    trusted = min(best.visits / 4, _TRUSTED_VISITS)
    for line in lines:
        if line.move in fights and line.visits >= trusted and line.value >= best.value - doubt:
            return line.move
    return None
