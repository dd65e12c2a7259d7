"""Putting a computer's choice on the record, and reading back who made it."""

from typing import NamedTuple

from gos_engine.players.protocol import Choice
from gos_engine.record.cursor import Cursor
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.errors import GosError, IllegalMove


class Author(NamedTuple):
    name: str = ""
    remark: str = ""
    fallback: bool = False  # the built-in opponent moved in place of `name`


def record_choice(kifu: Cursor, choice: Choice, player_name: str) -> Node:
    """Play the choice at the cursor, if the rules allow it."""
    color = kifu.position.to_move
    try:
        node = kifu.advance(Loss(color) if choice.resign else Move(color, choice.point))
    except IllegalMove as error:
        raise GosError(
            "illegal_choice", "{name} chose an illegal move. {cause}", name=player_name, cause=error
        ) from None
    author = Author(player_name, choice.remark, choice.fallback)._asdict()
    node.extra = (node.extra or {}) | {"by": {key: value for key, value in author.items() if value}}
    return node


def author_of(node: Node) -> Author:
    by = node.extra.get("by") if node.extra else None
    if not isinstance(by, dict):
        return Author()
    return Author(str(by.get("name", "")), str(by.get("remark", "")), by.get("fallback") is True)
