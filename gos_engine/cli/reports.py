"""What the terminal says of a move, a count and a position."""

from collections.abc import Sequence

from gos_engine.analysis.analyst import Candidate
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.board import Group
from gos_engine.rules.color import Color
from gos_engine.rules.notation import point_name
from gos_engine.rules.outcome import format_points, outcome_of
from gos_engine.rules.position import Position
from gos_engine.rules.scoring import Tally
from gos_engine.rules.topology import AXIS_NAMES, Point, Topology, format_point
from gos_engine.session.turns import author_of

_LOSSES = {"resignation": "resigns", "forfeit": "forfeits", "time": "has run out of time"}
_ATARIS = 5  # the largest groups
_LISTED = 12  # points in a line


def spoken(point: Point | None, topology: Topology) -> str:
    """As it is typed: by name on a crystal, and elsewhere by its numbers."""
    if point is None:
        return "pass"
    return point_name(point, topology) if topology.sheet else format_point(point)


def describe(node: Node, topology: Topology) -> str | None:
    action, author = node.action, author_of(node)
    if isinstance(action, Loss):
        return f"{action.player.name.title()} {_LOSSES[action.reason]}."
    if not isinstance(action, Move):
        return None
    where = "pass" if action.point is None else format_point(action.point)
    notes = [
        f"({spoken(action.point, topology)})" if spoken(action.point, topology) != where else "",
        f"captures {len(action.captured)}" if action.captured else "",
        f"(fallback: the built-in opponent moved for {author.name})" if author.fallback else "",
        f'"{author.remark}"' if author.remark else "",
    ]
    return " ".join([f"{node.number}. {action.player.name.lower()} {where}", *filter(None, notes)])


def count_lines(tally: Tally) -> list[str]:
    score = tally.score
    extra = f" + {score.compensation} for the handicap" if score.compensation else ""
    komi = format_points(score.komi)
    terms = (
        f"{color.name.title()}: "
        + ", ".join(f"{name} {it:,}" for name, it in held._asdict().items() if it is not None)
        for color, held in tally.holdings.items()
    )
    topology, doubts = tally.board.topology, tally.doubts
    remarks = (
        ("Open border at {}: play on to close it.", doubts.open_borders),
        ("Unsettled stones at {}: their fate hangs on the next move.", doubts.unsettled),
        ("Neutral points at {}: fill them to be sure of the winner.", doubts.unfilled),
        ("Forced defences at {}: these points count for no one.", list(tally.forced)),
        ("Played to settle life and death, at no cost: {}.", tally.lifted),
    )
    return [
        *(remark.format(_listed(points, topology)) for remark, points in remarks if points),
        "; ".join(terms),
        f"Black {score.black}, White {score.white} + {komi} komi{extra}: {outcome_of(score)}",
    ]


def _listed(points: Sequence[Point], topology: Topology) -> str:
    more = f" and {len(points) - _LISTED:,} more" if len(points) > _LISTED else ""
    return " ".join(spoken(point, topology) for point in points[:_LISTED]) + more


def atari_lines(position: Position, groups: list[Group]) -> list[str]:
    topology, lines = position.topology, []
    for stones, liberties in sorted(groups, key=lambda it: (-len(it.stones), min(it.stones))):
        color = Color(position.board.at(stones[0])).name.lower()
        stone, liberty = (spoken(topology.point(min(it)), topology) for it in (stones, liberties))
        what = f"the {color} stone" if len(stones) == 1 else f"the {color} group of {len(stones):,}"
        lines.append(f"Atari: {what} at {stone} has one liberty, at {liberty}.")
    return lines[:_ATARIS]


def hint_line(hint: Candidate, position: Position) -> str:
    value, mover = hint.value, position.to_move
    figures = f" wins {value.win_rate(mover):.0%}, by {value.lead(mover):+.1f}" if value else ""
    return f"Hint: {spoken(hint.point, position.topology)}{figures}"


def neighbour_line(point: Point, board: Topology) -> str:
    steps = (
        f"{spoken(board.point(other), board)} ({name}{sign})"
        for name, pair in zip(AXIS_NAMES, board.table()[board.index(point)].tolist(), strict=False)
        for sign, other in zip("-+", pair, strict=True)
        if other >= 0
    )
    return f"{spoken(point, board)} is {format_point(point)}. It touches {', '.join(steps)}."
