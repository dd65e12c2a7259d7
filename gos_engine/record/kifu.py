"""The record of a game: its rules, its header and its tree. It holds no viewer's place."""

import copy
from typing import Any

from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Move, Setup
from gos_engine.rules.outcome import Outcome, stated_outcome
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules


class Kifu:
    """The shape of the tree changes through `attach` and `detach` alone."""

    def __init__(self, rules: Rules, header: Header | None = None) -> None:
        self.rules = rules
        self.header = header or Header()
        self.root = Node(Setup())  # the empty board; it carries the game's own comment
        self._last_id = 0
        self._end: Cursor | None = None
        self._reshaped = True

    @property
    def end(self) -> Cursor:
        """The end of the main line, which it follows. Copy it to move about."""
        if self._end is None:
            self._end = Cursor(self)
        if self._reshaped or self._end.position.rules is not self.rules:
            self._end.goto(self.root.leaf())
            self._reshaped = False
        return self._end

    @property
    def position(self) -> Position:
        return self.end.position

    @property
    def outcome(self) -> Outcome | None:
        """Of the main line: as it ended, or else as an imported record states."""
        return stated_outcome(self.header.result) if self._stated else self.position.outcome

    @property
    def result(self) -> str:
        """The outcome in SGF's form, an imported record's own words, or ""."""
        return self.header.result if self._stated else str(self.position.outcome or "")

    @property
    def _stated(self) -> bool:
        return bool(self.header.result) and self.position.turn.ending is None

    def take_over(self, cursor: Cursor) -> None:
        """Keep the cursor that built the tree as `end`, which saves replaying the game."""
        self._end, self._reshaped = cursor, True

    def new_node(self, parent: Node, action: Action) -> Node:
        self._last_id += 1
        number = parent.number + isinstance(action, Move)
        return Node(action, self._last_id, parent.depth + 1, number, parent=parent)

    def attach(self, node: Node, place: int | None = None) -> None:
        """Put a node among its parent's children, by default as the last."""
        assert node.parent
        siblings = node.parent.children
        siblings.insert(len(siblings) if place is None else place, node)
        self._reshaped = True

    def detach(self, node: Node) -> int:
        """Take a node out with all below it, and say where it stood. It remembers its parent."""
        assert node.parent
        place = node.parent.children.index(node)
        del node.parent.children[place]
        self._reshaped = True
        return place

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        for step in node.lineage():
            if step.parent and step.parent.children[0] is not step:
                self.detach(step)
                self.attach(step, 0)

    def __getstate__(self) -> dict[str, Any]:
        # pickle and deepcopy would recurse once a move, so the tree travels as a flat list.
        flat = [copy.copy(node) for node in self.root.walk()]
        for node in flat:
            node.parent, node.children = None, []
        return {**vars(self), "root": flat, "_end": None, "_reshaped": True}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        branch: list[Node] = []
        for node in state["root"]:
            del branch[node.depth :]
            if branch:
                node.parent = branch[-1]
                branch[-1].children.append(node)
            branch.append(node)
        self.root = branch[0]


def new_kifu(rules: Rules, size: object = None) -> Kifu:
    """A game at its start, with any handicap stones. `size` is the side that was asked for."""
    kifu = Kifu(rules, Header(side=size if isinstance(size, int) else 1))
    cursor = Cursor(kifu)
    cursor.place_handicap()
    kifu.take_over(cursor)
    return kifu
