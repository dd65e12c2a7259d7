"""From a `Kifu` to the text of an SGF FF[4] game."""

from typing import assert_never

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Count, Loss, Move, Setup
from gos_engine.rules.clock import TimeControl
from gos_engine.storage.later_keys import keys_of
from gos_engine.storage.limits import require_nodes
from gos_engine.storage.sgf.clocks import TIME_LEFT, clock_properties
from gos_engine.storage.sgf.game_info import INFO, write_info
from gos_engine.storage.sgf.grammar import format_node
from gos_engine.storage.sgf.points import Spelling
from gos_engine.storage.sgf.private import Draft

_RESERVED = frozenset({"B", "W", "AB", "AW", "AE", "PL", "C"})
_LINE_WIDTH = 72


def _put_action(draft: Draft, action: Action, spelling: Spelling) -> None:
    if isinstance(action, Move):
        name = next(name for name, color in spelling.moves.items() if color == action.player)
        draft.properties[name] = [spelling.write(action.point)]
    elif isinstance(action, Loss):
        draft.private["resign"] = action.player
    elif isinstance(action, Count):
        draft.private["dead"] = action.dead
    elif isinstance(action, Setup):
        stones = sorted(dict(action.stones).items())
        for name, color in spelling.setups.items():
            if points := [spelling.write(point) for point, to in stones if to == color]:
                draft.properties[name] = points
        if action.to_move:
            draft.properties["PL"] = [action.to_move.name[0]]
    else:
        assert_never(action)


def _finish(
    draft: Draft,
    node: Node,
    reserved: frozenset[str] = _RESERVED,
    control: TimeControl | None = None,
) -> str:
    keys = keys_of(node)
    if control:
        reserved |= TIME_LEFT
        if node.clock and (left := clock_properties(node.clock, node.action, control)):
            draft.properties |= left
            del keys["clock"]
    draft.put_unused(node.properties, reserved)
    draft.put_comment(node.comment)
    if keys:
        draft.private["extra"] = keys
    return format_node(draft.finish())


def _head(kifu: Kifu, spelling: Spelling) -> tuple[str, Node]:
    """The root's text, and the last of our nodes that it covers."""
    # Another's game that merely ends in two passes may have dead stones, and no result of ours.
    uncounted = kifu.header.extra.get("imported") and kifu.position.turn.ending is None
    draft = write_info(kifu, kifu.header.result if uncounted else kifu.result)
    root = kifu.root
    first = root.children[0] if len(root.children) == 1 else root
    if not isinstance(first.action, Setup) or first.action == Setup():
        return _finish(draft, root, _RESERVED | INFO), root
    # Other programs look for the handicap or the problem in the root.
    _put_action(draft, first.action, spelling)
    text = _finish(draft, root, _RESERVED | INFO)
    if first.comment or first.properties or keys_of(first):
        notes = Draft()
        notes.private["joined"] = True
        text += "\n" + _finish(notes, first)
    return text, first


def write_kifu(kifu: Kifu) -> str:
    require_nodes(sum(1 for _ in kifu.root.walk()))
    spelling = Spelling(kifu.rules.topology)
    head, last = _head(kifu, spelling)
    parts, width = ["(", head], _LINE_WIDTH
    pending: list[Node | str] = [")"]

    def follow(node: Node) -> None:
        if len(node.children) == 1:
            pending.append(node.children[0])
        else:
            for child in reversed(node.children):
                pending.extend((")", child, "\n("))

    follow(last)
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
            width = 0
            continue
        draft = Draft()
        _put_action(draft, item.action, spelling)
        text = _finish(draft, item, control=kifu.header.time_control)
        if width >= _LINE_WIDTH:
            parts.append("\n")
            width = 0
        parts.append(text)
        width += len(text)
        follow(item)
    return "".join(parts)
