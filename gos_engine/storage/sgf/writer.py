"""From a `Kifu` to the text of an SGF FF[4] game."""

from typing import assert_never

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Count, Loss, Move, Setup
from gos_engine.storage.later_keys import keys_of
from gos_engine.storage.limits import require_nodes
from gos_engine.storage.sgf import info_nodes
from gos_engine.storage.sgf.clocks import TIME_LEFT, clock_properties, own_control, take_clock
from gos_engine.storage.sgf.grammar import Properties, format_node
from gos_engine.storage.sgf.header import HEADER_PROPERTIES, write_header
from gos_engine.storage.sgf.points import Spelling, spelling_of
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


class _Nodes:
    """The text of each node."""

    def __init__(self, kifu: Kifu) -> None:
        self._kifu, self._spelling = kifu, spelling_of(kifu.rules.topology)
        self._lent: dict[Node, Properties] = {}  # the header's properties that belong further down

    def text(self, node: Node) -> str:
        draft = Draft()
        _put_action(draft, node.action, self._spelling)
        return format_node(self._fill(draft, node, _RESERVED).finish())

    def _fill(self, draft: Draft, node: Node, reserved: frozenset[str]) -> Draft:
        keys, header = keys_of(node), self._kifu.header
        if header.extra.get(info_nodes.KEY):
            keys.pop(info_nodes.KEY, None)
        if control := own_control(self._kifu):
            reserved |= TIME_LEFT
            if node.clock and (left := clock_properties(node.clock, node.action, control)):
                draft.properties |= left
                del keys["clock"]
        elif node.clock and header.time_control:  # another program's properties may say it
            stated = take_clock(dict(node.properties or {}), node.action, header.time_control)
            if stated == node.clock:
                del keys["clock"]
        draft.properties |= self._lent.get(node, {})
        draft.put_unused(node.properties, reserved)
        draft.put_comment(node.comment)
        if keys:
            draft.private["extra"] = keys
        return draft

    def _header(self) -> Draft:
        kifu, homes = self._kifu, info_nodes.homes_of(self._kifu)
        # Another's game that merely ends in two passes may have dead stones, and no result of ours.
        uncounted = kifu.header.extra.get("imported") and kifu.position.turn.ending is None
        elsewhere = "RE" in homes and not kifu.end.on_path(homes["RE"])
        draft = write_header(kifu, kifu.header.result if uncounted or elsewhere else kifu.result)
        for name in info_nodes.READ if info_nodes.left_to_others(kifu) else homes:
            if (values := draft.properties.pop(name, None)) and name in homes:
                self._lent.setdefault(homes[name], {})[name] = values
        return draft

    def head(self) -> tuple[str, Node]:
        """The root's text, and the last of our nodes that it covers."""
        draft, root = self._header(), self._kifu.root
        reserved = _RESERVED.union(HEADER_PROPERTIES, draft.private.get("exact", ()))
        first = root.children[0] if len(root.children) == 1 else root
        if not isinstance(first.action, Setup) or first.action == Setup() or first in self._lent:
            return format_node(self._fill(draft, root, reserved).finish()), root
        # Other programs look for the handicap or the problem in the root.
        _put_action(draft, first.action, self._spelling)
        self._fill(draft, root, reserved)
        notes = self._fill(Draft(), first, _RESERVED)
        taken = (reserved - {"C"}).union(draft.properties, info_nodes.GAME_INFO, TIME_LEFT)
        if notes.private or taken.intersection(notes.properties):
            notes.private["joined"] = True
            return f"{format_node(draft.finish())}\n{format_node(notes.finish())}", first
        if notes.properties:  # a problem's prompt and marks stay with its stones
            draft.properties |= notes.properties
            draft.private["setupNotes"] = list(notes.properties)
        return format_node(draft.finish()), first


def write_kifu(kifu: Kifu) -> str:
    require_nodes(sum(1 for _ in kifu.root.walk()))
    nodes = _Nodes(kifu)
    head, last = nodes.head()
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
        text = nodes.text(item)
        if width >= _LINE_WIDTH:
            parts.append("\n")
            width = 0
        parts.append(text)
        width += len(text)
        follow(item)
    return "".join(parts)
