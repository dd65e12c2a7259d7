"""A place in a record, with the position there. A record may have any number of them."""

import copy
from typing import TYPE_CHECKING, Any

from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.position import Position, nothing_to_undo

if TYPE_CHECKING:
    from gos_engine.record.kifu import Kifu


class Cursor:
    """It starts at the root. Moving it changes nothing in the record."""

    def __init__(self, kifu: "Kifu") -> None:
        self.kifu = kifu
        self.position = Position(kifu.rules)
        self.path = [kifu.root]

    def copy(self) -> "Cursor":
        twin = Cursor.__new__(Cursor)
        twin.kifu, twin.position, twin.path = self.kifu, self.position.copy(), copy.copy(self.path)
        return twin

    @property
    def node(self) -> Node:
        return self.path[-1]

    def on_path(self, node: Node) -> bool:
        return node.depth < len(self.path) and self.path[node.depth] is node

    def goto(self, target: Node) -> None:
        if self.position.rules is not self.kifu.rules:
            self.position, self.path = Position(self.kifu.rules), [self.kifu.root]
        ahead = []
        while target.parent and not self.on_path(target):
            ahead.append(target)
            target = target.parent
        while self.node is not target:
            self.path.pop()
            self.position.pop()
        for node in reversed(ahead):
            # What is on the record stands, even if the rules have been changed since.
            self.position.push(node.action, force=True)
            self.path.append(node)

    def append(self, action: Action, *, force: bool = False) -> Node:
        """Add a last child here and go there, under the checks of `Position.push`."""
        node = self._attach(self.position.push(action, force=force))
        node.forced = force
        return node

    def advance(self, action: Action) -> Node:
        """Take a turn under all the rules. An action already recorded here is followed."""
        if isinstance(action, Move | Loss):
            self.position.require_running()
        action = self.position.push(action)
        for child in self.node.children:
            if child.action == action:
                self.path.append(child)
                return child
        return self._attach(action)

    def place_handicap(self) -> None:
        rules = self.kifu.rules
        if points := handicap_points(rules.topology, rules.handicap):
            self.append(Setup(tuple((point, 1) for point in sorted(points)), Color.WHITE))

    def undo(self) -> Action:
        """Delete the latest move, loss or count on the path, with all below it."""
        for node in reversed(self.path):
            if node.parent and not isinstance(node.action, Setup):
                self.goto(node.parent)
                self.kifu.detach(node)
                return node.action
        raise nothing_to_undo()

    def _attach(self, action: Action) -> Node:
        node = self.kifu.new_node(self.node, action)
        self.kifu.attach(node)
        self.path.append(node)
        return node

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "path": self.node.id}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.path = next(it for it in self.kifu.root.walk() if it.id == state["path"]).lineage()
