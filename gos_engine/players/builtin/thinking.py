"""One turn of whole-board thought. Importing this imports numba."""

from collections.abc import Callable
from typing import NamedTuple

from gos_engine.kernels.board import PASS
from gos_engine.kernels.search import Line, Search
from gos_engine.players.builtin.manners import Manners
from gos_engine.players.builtin.survey import Survey
from gos_engine.rules.position import Position

# The survey before each search plays this many points in all: 120 playouts on 9x9.
_SURVEY_POINTS = 10_000
_FEWEST_SURVEY_PLAYOUTS = 32
# Telling a needed defence from a wasted move takes more than the lowest level's budget.
_FEWEST_CLOSING_PLAYOUTS = 100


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
    samples = min(max(_SURVEY_POINTS // position.grid.size, _FEWEST_SURVEY_PLAYOUTS), 200)
    survey = Survey(search, position, samples, interrupted)
    manners = Manners(position, survey, clears_dead)
    search.start(survey.lead)
    manners.steer(search)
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
    return Thought(manners.pick(lines), manners.should_resign(lines[0]), lines, made)
