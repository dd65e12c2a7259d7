"""`lz-analyze`, Leela Zero's extension of GTP: its arguments and its lines."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from gos_engine.analysis.analyst import Analysis
from gos_engine.analysis.replay import vertex
from gos_engine.cli.gtp import framing
from gos_engine.cli.gtp.framing import Failure
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, Topology

_USUAL_CENTISECONDS = 100
_LEAST_CENTISECONDS = 5


class Query(NamedTuple):
    color: Color
    interval: float  # seconds
    region: set[Point] | None


def read_query(words: Sequence[str], position: Position) -> Query:
    """`allow` and `avoid` bind the first move only, whatever depth they name."""
    color, centiseconds, topology = position.to_move, 0, position.topology
    lists: dict[tuple[str, Color], set[Point]] = {}
    rest = iter(words)
    for word in rest:
        if word in ("allow", "avoid"):
            whose, points = framing.color(next(rest, "")), _points(next(rest, ""), topology)
            if framing.integer(next(rest, "")):
                lists.setdefault((word, whose), set()).update(points)
        elif word == "minmoves":
            framing.integer(next(rest, ""))
        elif word == "interval" or framing.is_integer(word):
            centiseconds = framing.integer(next(rest, "") if word == "interval" else word)
        else:
            color = framing.color(word)
    region = lists.get(("allow", color))
    if avoided := lists.get(("avoid", color)):
        region = (set(topology.points()) if region is None else region) - avoided
    return Query(color, max(centiseconds or _USUAL_CENTISECONDS, _LEAST_CENTISECONDS) / 100, region)


def _points(text: str, topology: Topology) -> set[Point]:
    """Such as `A1,C3:D5,pass`, where a colon joins a rectangle's corners."""
    points: set[Point] = set()
    for part in text.split(","):
        if part.lower() not in ("pass", "resign"):
            found = [framing.vertex(word, topology, "syntax error") for word in part.split(":")]
            corners = [corner for corner in found if corner is not None]
            if len(corners) != len(found) or len(corners) > 2:
                raise Failure("syntax error")
            sides = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
            points.update(itertools.product(*sides))
    return points


def info_line(analysis: Analysis, position: Position) -> str:
    """For the side to move, with KataGo's `scoreLead`. Empty if there is no move to show."""
    color, topology = position.to_move, position.topology
    judged = [(move, move.value) for move in analysis.candidates if move.value]
    infos = [
        f"info move {vertex(move.point, topology)} visits {move.visits} "
        f"winrate {round(value.win_rate(color) * 10_000)} scoreLead {value.lead(color):z.1f} "
        f"order {order} pv {' '.join(vertex(at, topology) for at in move.line or [move.point])}"
        for order, (move, value) in enumerate(judged)
    ]
    return " ".join(infos) + "\n" if infos else ""
