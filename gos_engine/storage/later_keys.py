"""The keys that format 1 need not have: reasons, editions, dead marks and clocks.

Its readers keep any key that they don't know, so a file may use these names for something
else. A value that cannot be read therefore stays an unknown key, and gives a warning.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from gos_engine.record.tree import Node
from gos_engine.rules.actions import COUNT_EDITION, Count, Loss, LossReason
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.fields import LOOSELY, Stored, excerpt

Warn = Callable[[GosError], None]
_Value = TypeVar("_Value")


class _Clock(Stored):
    main: float = Field(ge=0, allow_inf_nan=False)
    periods: int = Field(0, ge=0)


_REASON: TypeAdapter[LossReason] = TypeAdapter(
    Annotated[Literal["resignation", "forfeit", "time"], LOOSELY]
)
_EDITION: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=1, le=COUNT_EDITION)])
_POINTS = TypeAdapter(tuple[Point, ...])
_TIME_CONTROL = TypeAdapter(TimeControl)


def _take(
    keys: dict[str, Any], key: str, read: Callable[[Any], _Value], warn: Warn
) -> _Value | None:
    if keys.get(key) is None:
        return None
    try:
        value = read(keys[key])
    except (ValidationError, GosError):
        warn(
            GosError(
                "ignored_value",
                '"{field}" cannot be {value}, so it was ignored.',
                field=key,
                value=excerpt(keys[key]),
            )
        )
        return None
    del keys[key]
    return value


def take_time_control(keys: dict[str, Any], warn: Warn) -> TimeControl | None:
    return _take(keys, "timeControl", _TIME_CONTROL.validate_python, warn)


def time_control_keys(control: TimeControl | None) -> dict[str, Any]:
    if control is None:
        return {}
    return {"timeControl": {key: it for key, it in asdict(control).items() if it or key == "main"}}


def take_reason(keys: dict[str, Any], warn: Warn) -> LossReason:
    return _take(keys, "reason", _REASON.validate_python, warn) or "resignation"


def take_edition(keys: dict[str, Any], warn: Warn) -> int:
    return _take(keys, "edition", _EDITION.validate_python, warn) or 1


def set_keys(node: Node, keys: dict[str, Any], position: Position, warn: Warn) -> None:
    """Give a node, whose position this is, the further keys of its record."""

    def stones(value: object) -> tuple[Point, ...]:
        points = map(position.topology.checked, _POINTS.validate_python(value))
        return tuple(point for point in points if point in position.stones)

    def clock(value: object) -> Clock:
        found = _Clock.model_validate(value)
        return Clock(found.main, found.periods)

    node.marked_dead = _take(keys, "markedDead", stones, warn)
    node.clock = _take(keys, "clock", clock, warn)
    node.extra = keys or None


def keys_of(node: Node) -> dict[str, Any]:
    """The further keys of a node's record, the unknown ones among them."""
    keys = dict(node.extra or {})
    if isinstance(node.action, Loss) and node.action.reason != "resignation":
        keys["reason"] = node.action.reason
    if isinstance(node.action, Count) and node.action.edition > 1:
        keys["edition"] = node.action.edition
    if node.marked_dead is not None:
        keys["markedDead"] = node.marked_dead
    if clock := node.clock:
        keys["clock"] = {"main": clock.main} | ({"periods": clock.periods} if clock.periods else {})
    return keys
