"""history.json: the main line, one record a line, with variations on the records they replace."""

import operator
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, assert_never

from pydantic import Field

from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Count, Loss, Move, Setup
from gos_engine.rules.color import COLORS
from gos_engine.rules.errors import GosError
from gos_engine.storage.fields import LOOSELY, Side, Stored, Text, missing_field, validated
from gos_engine.storage.files import bad_file, json_bytes, json_extreme, parse_json
from gos_engine.storage.later_keys import Warn, keys_of, set_keys, take_edition, take_reason
from gos_engine.storage.limits import require_nodes

_SETUP_KEYS = {"black": 1, "white": -1, "empty": 0}
_MAX_NESTING = 200  # of variations; what we write stays under 20
_Points = tuple[tuple[int, ...], ...]


class _Record(Stored):
    step: int | None = None
    type: Annotated[Literal["play", "pass", "resign", "setup", "score"], LOOSELY] = "play"
    player: Side | None = None
    coordinates: tuple[int, ...] | None = None
    captured: _Points | None = None
    forced: bool = False
    black: _Points = ()
    white: _Points = ()
    empty: _Points = ()
    to_move: Side | None = None
    dead: _Points = ()
    comment: Text = ""
    sgf: dict[str, list[str]] | None = None
    order: int = Field(0, ge=0)
    variations: tuple[list[Any], ...] = ()


def _action(record: _Record, warn: Warn) -> Action:
    if record.type == "setup":
        stones = {at: color for key, color in _SETUP_KEYS.items() for at in getattr(record, key)}
        return Setup(tuple(sorted(stones.items())), COLORS.get(record.to_move or 0))
    if record.type == "score":
        return Count(record.dead, take_edition(record.model_extra or {}, warn))
    if record.player is None:
        raise missing_field("player")
    if record.type == "resign":
        return Loss(COLORS[record.player], take_reason(record.model_extra or {}, warn))
    if record.type == "play" and record.coordinates is None:
        raise missing_field("coordinates")
    return Move(COLORS[record.player], record.coordinates if record.type == "play" else None)


def stated_loss(record: dict[str, Any]) -> Loss:
    """Of a "resign" record, without playing through the game before it."""
    loss = _action(validated(_Record, record), lambda _: None)
    assert isinstance(loss, Loss)
    return loss


def decode_history(data: bytes, path: Path, kifu: Kifu) -> list[GosError]:
    """Replay the file into an empty `kifu`, to the end of its main line, and return warnings."""
    records = parse_json(data, path)
    if not isinstance(records, list):
        raise GosError("not_a_list", "{path} should hold a list of records.", path=str(path))
    warnings: dict[str, GosError] = {}  # the first of each kind

    def at_step(step: int, cause: GosError) -> GosError:
        return GosError(
            "bad_record", "{path}, record {step}: {cause}", path=str(path), step=step, cause=cause
        )

    count, cursor = 0, Cursor(kifu)
    doubts: list[GosError] = []  # about the record in hand

    def replay(line: list[Any], nesting: int) -> None:
        nonlocal count
        count += len(line)
        try:
            require_nodes(count)
        except GosError as error:
            raise bad_file(path, error) from None
        if nesting > _MAX_NESTING:
            raise json_extreme(path)
        for entry in line:
            parent = cursor.node
            try:
                record = validated(_Record, entry)
                node = cursor.append(_action(record, doubts.append), force=record.forced)
            except GosError as error:
                raise at_step(parent.depth + 1, error) from None
            node.comment, node.properties = record.comment, record.sgf
            if record.model_extra:
                set_keys(node, record.model_extra, cursor.position, doubts.append)
            if doubt := _doubt(record, node):
                doubts.append(doubt)
            while doubts:
                doubt = doubts.pop()
                warnings.setdefault(doubt.code, at_step(node.depth, doubt))
            for variation in record.variations:
                cursor.goto(parent)
                replay(variation, nesting + 1)
            if record.order:
                kifu.detach(node)
                kifu.attach(node, min(record.order, len(parent.children)))
            cursor.goto(node)

    replay(records, 0)
    kifu.take_over(cursor)
    return list(warnings.values())


def _doubt(record: _Record, node: Node) -> GosError | None:
    """What the derived keys of a record say about an edit that may have been a slip."""
    if record.step not in (None, node.depth):
        return GosError(
            "step_mismatch", "It is numbered {found}, so a record may be lost.", found=record.step
        )
    captured = node.action.captured if isinstance(node.action, Move) else ()
    if record.captured is not None and set(record.captured) != set(captured):
        return GosError("captures_mismatch", "Its captures were wrong and have been worked out.")
    return None


def _fields(node: Node) -> dict[str, Any]:
    action = node.action
    fields: dict[str, Any] = {"step": node.depth}
    optional = {"forced": node.forced, "comment": node.comment, "sgf": node.properties}
    if isinstance(action, Move):
        fields |= {"type": "pass" if action.point is None else "play", "player": action.player}
        if action.point is not None:
            fields |= {"coordinates": action.point, "captured": action.captured}
    elif isinstance(action, Loss):
        fields |= {"type": "resign", "player": action.player}
    elif isinstance(action, Count):
        fields |= {"type": "score", "dead": action.dead}
    elif isinstance(action, Setup):
        fields["type"] = "setup"
        for key, color in _SETUP_KEYS.items():
            if points := [point for point, to in dict(action.stones).items() if to == color]:
                fields[key] = points
        if action.to_move:
            fields["toMove"] = action.to_move
    else:
        assert_never(action)
    fields |= {key: value for key, value in optional.items() if value}
    others = keys_of(node).items()
    return fields | {key: value for key, value in others if key not in _OWN_KEYS}


_OWN_KEYS = {field.alias for field in _Record.model_fields.values()}
# With its action, all that a node's record is made from.
_notes = operator.attrgetter(
    "depth", "forced", "comment", "marked_dead", "clock", "properties", "extra"
)


class HistoryEncoder:
    """Keeps each record's text, so that saving a long game is little more than a join."""

    def __init__(self) -> None:
        self._known: dict[Node, tuple[Action, object, bytes]] = {}
        self._count = 0  # of the records in the text under way
        self._sizes: dict[Node, int] = {}  # of its subtrees

    def encode(self, kifu: Kifu) -> bytes:
        if not kifu.root.children:
            return b"[]\n"
        self._count, self._sizes = 0, {}
        lines = self._line(kifu.root, lambda children: children[0])
        require_nodes(self._count)
        return b"[\n" + b",\n".join(lines) + b"\n]\n"

    def _record(self, node: Node) -> bytes:
        self._count += 1
        known, notes = self._known.get(node), _notes(node)
        # Moves that differ in their captures are equal, so actions are compared by identity.
        if known is None or known[0] is not node.action or known[1] != notes:
            known = self._known[node] = node.action, notes, json_bytes(_fields(node))
        return known[2]

    def _line(self, start: Node, follow: Callable[[list[Node]], Node]) -> list[bytes]:
        """The records after `start`."""
        texts = []
        children = start.children
        while children:
            node = children[0] if len(children) == 1 else follow(children)
            text = self._record(node)
            if len(children) > 1:
                others = b",".join(self._variation(each) for each in children if each is not node)
                order = b',"order":%d' % children.index(node) if node is not children[0] else b""
                text = b'%s%s,"variations":[%s]}' % (text[:-1], order, others)
            texts.append(text)
            children = node.children
        return texts

    def _variation(self, first: Node) -> bytes:
        # Following the largest branch keeps the nesting logarithmic, so that any JSON reader can
        # take any tree. "order" then tells where that branch stands among its siblings.
        sizes = self._sizes
        if first not in sizes:
            for node in reversed(list(first.walk())):
                sizes[node] = 1 + sum(sizes[child] for child in node.children)
        rest = self._line(first, lambda children: max(children, key=sizes.__getitem__))
        return b"[%s]" % b",".join([self._record(first), *rest])
