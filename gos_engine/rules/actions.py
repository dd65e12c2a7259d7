"""The four things that can happen in a game."""

from dataclasses import dataclass, field
from typing import Literal, assert_never

from gos_engine.rules.color import Color
from gos_engine.rules.topology import Point

LossReason = Literal["resignation", "forfeit", "time"]
# Of the count by territory: 1 plays nothing out. A change that can alter a result needs a new one.
COUNT_EDITION = 2


@dataclass(frozen=True, slots=True)
class Move:
    """A stone played, or a pass when `point` is None."""

    player: Color
    point: Point | None
    captured: tuple[Point, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Loss:
    """`player` loses without a count."""

    player: Color
    reason: LossReason = "resignation"


@dataclass(frozen=True, slots=True)
class Setup:
    """Points set to 1, -1 or 0 without capturing, and perhaps who is to move.

    One that names `to_move` or changes a point reopens play that had ended. An empty one does
    nothing, and serves to carry a comment.
    """

    stones: tuple[tuple[Point, int], ...] = ()
    to_move: Color | None = None


@dataclass(frozen=True, slots=True)
class Count:
    """The players' agreement on the dead stones, which settles the result.

    It is always counted by the `edition` that they accepted, so that the result stays theirs.
    """

    dead: tuple[Point, ...] = ()
    edition: int = COUNT_EDITION


Action = Move | Loss | Setup | Count


def touched_points(action: Action) -> list[Point]:
    """Every point whose colour the action may change."""
    match action:
        case Setup():
            return [point for point, _ in action.stones]
        case Move():
            return [] if action.point is None else [action.point, *action.captured]
        case Loss() | Count():
            return []
        case _:
            assert_never(action)
