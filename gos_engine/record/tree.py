"""A tree of actions. A node's first child continues its line, and the others are variations.

Nothing that walks it recurses, because a tree is as deep as its game is long.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gos_engine.rules.actions import Action
from gos_engine.rules.clock import Clock
from gos_engine.rules.topology import Point


@dataclass(eq=False, slots=True)
class Node:
    action: Action
    id: int = 0  # unique in its kifu, and not saved
    depth: int = 0
    number: int = 0  # plays and passes up to and including this node
    forced: bool = False  # a recorded move that the rules forbid
    comment: str = ""
    marked_dead: tuple[Point, ...] | None = None  # by the players, where play has ended here
    clock: Clock | None = None  # the mover's, after this action
    # These two are replaced, never changed in place, so that a saved line can be reused.
    properties: dict[str, list[str]] | None = None  # SGF properties that we don't use
    extra: dict[str, Any] | None = None  # other keys of the history record
    parent: "Node | None" = field(default=None, repr=False)
    children: "list[Node]" = field(default_factory=list, repr=False)

    def line(self) -> Iterator["Node"]:
        """This node, and its first children down to a leaf."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first and siblings in order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def leaf(self) -> "Node":
        node = self
        while node.children:
            node = node.children[0]
        return node

    def lineage(self) -> "list[Node]":
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]
