"""A computer's choice as an action, and what a table notes on the record about the play."""

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from gos_engine.players.protocol import Choice
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.color import Color

ENDED_AT = "endedAt"  # in config.json
RATED = "rated"  # false there, if the game is no measure of its seats
PENDING = "pending"  # there too
DISPUTED = "disputed"  # on the record that resumes play because a computer would not agree


OfferKind = Literal["undo", "rematch"]


class Pending(BaseModel, frozen=True):
    """What one friend is waiting for from the other. It lapses when the game moves on."""

    offer: OfferKind | None = None
    side: frozenset[Color] = frozenset()  # that made the offer
    accepted: frozenset[Color] = frozenset()  # the count, as it is marked


def pending_in(extra: dict[str, Any]) -> Pending:
    try:
        return Pending.model_validate(extra[PENDING]) if PENDING in extra else _NOTHING
    except ValidationError:
        return _NOTHING


def with_pending(extra: dict[str, Any], pending: Pending) -> dict[str, Any]:
    rest = {key: value for key, value in extra.items() if key != PENDING}
    stated = pending.model_dump(mode="json", exclude_defaults=True)
    return rest | {PENDING: stated} if stated else rest


_NOTHING = Pending()


class Author(NamedTuple):
    name: str = ""
    remark: str = ""
    fallback: bool = False  # the built-in opponent moved in place of `name`


def action_of(choice: Choice, color: Color) -> Move | Loss:
    return Loss(color) if choice.resign else Move(color, choice.point)


def signed(node: Node, choice: Choice, player_name: str) -> dict[str, Any]:
    """The node's `extra`, with its author."""
    author = Author(player_name, choice.remark, choice.fallback)._asdict()
    return (node.extra or {}) | {"by": {key: value for key, value in author.items() if value}}


def author_of(node: Node) -> Author:
    by = node.extra.get("by") if node.extra else None
    if not isinstance(by, dict):
        return Author()
    return Author(str(by.get("name", "")), str(by.get("remark", "")), by.get("fallback") is True)


def was_disputed(path: list[Node]) -> bool:
    return any(node.extra and node.extra.get(DISPUTED) is True for node in path)
