"""The record of a game: a tree of actions, a cursor in it, and the position at the cursor.

A node's first child continues its line, and the others are variations. Nothing here recurses,
because a tree is as deep as its game is long.
"""

import copy
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from gos_engine.rules.actions import Action, Count, Move, Resignation, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.grid import Point, make_shape
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.position import KoRule, Position, default_komi, nothing_to_undo


@dataclass
class Seat:
    """Who plays a colour. `who` never holds a command, an address or a key."""

    name: str = ""
    who: str = "human"
    level: str = ""
    unaided: bool = False


@dataclass
class Header:
    """What a record says besides its moves."""

    name: str = ""
    created_at: str = field(default_factory=lambda: datetime.now(UTC).isoformat("T", "seconds"))
    side: int = 1  # the size asked for, which the shape of a 0-D board cannot tell
    handicap: int = 0
    seats: dict[Color, Seat] = field(default_factory=lambda: {color: Seat() for color in Color})
    result: str = ""  # as an imported record states it
    tokens: int = 0  # spent by language models on this game
    extra: dict[str, Any] = field(default_factory=dict)  # config.json as read, for its other keys


@dataclass(eq=False, slots=True)
class Node:
    action: Action
    id: int = 0  # unique in its kifu, and not saved
    depth: int = 0
    number: int = 0  # plays and passes up to and including this node
    forced: bool = False  # a recorded move that the rules forbid
    comment: str = ""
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


class Kifu:
    def __init__(self, shape: Point, komi: float, ko: KoRule, header: Header | None = None) -> None:
        self.position = Position(shape, komi, ko)
        self.header = header or Header()
        self.root = Node(Setup())  # the empty board; it carries the game's own comment
        self.path = [self.root]  # from the root to the cursor
        self._last_id = 0

    @property
    def cursor(self) -> Node:
        return self.path[-1]

    @property
    def result(self) -> str:
        """The result in SGF's form, or "". It is the game's only at the end of the main line."""
        if self.header.result and self.position.turn.ending is None:
            return self.header.result
        return str(self.position.outcome or "")

    def place_handicap(self, count: int) -> None:
        points = handicap_points(self.position.grid.shape, count)
        self.header.handicap = count
        if points:
            self.append(Setup(tuple((point, 1) for point in sorted(points)), Color.WHITE))

    def append(self, action: Action, *, force: bool = False) -> Node:
        """Add a last child to the cursor and go there, under the checks of `Position.push`."""
        node = self._attach(self.position.push(action, force=force))
        node.forced = force
        return node

    def advance(self, action: Action) -> Node:
        """Take a turn under all the rules. An action already recorded here is followed."""
        if isinstance(action, Move | Resignation):
            self.position.require_running()
        action = self.position.push(action)
        for child in self.cursor.children:
            if child.action == action:
                self.path.append(child)
                return child
        return self._attach(action)

    def _attach(self, action: Action) -> Node:
        parent = self.cursor
        self._last_id += 1
        number = parent.number + isinstance(action, Move)
        node = Node(action, self._last_id, parent.depth + 1, number, parent=parent)
        parent.children.append(node)
        self.path.append(node)
        return node

    def on_path(self, node: Node) -> bool:
        return node.depth < len(self.path) and self.path[node.depth] is node

    def goto(self, target: Node) -> None:
        ahead = []
        while target.parent and not self.on_path(target):
            ahead.append(target)
            target = target.parent
        while self.cursor is not target:
            self.path.pop()
            self.position.pop()
        for node in reversed(ahead):
            self.position.push(node.action, force=node.forced)
            self.path.append(node)

    def goto_end(self) -> None:
        """Go to the end of the main line."""
        *_, last = self.root.line()
        self.goto(last)

    def remove(self, node: Node) -> None:
        """Delete a node with all below it."""
        if node.parent is None:
            raise nothing_to_undo()
        if self.on_path(node):
            self.goto(node.parent)
        node.parent.children.remove(node)

    def last_turn(self) -> Node | None:
        """The latest move, resignation or count on the path: what `undo` takes back."""
        turns = (node for node in reversed(self.path) if not isinstance(node.action, Setup))
        return next(turns, None)

    def undo(self) -> Action:
        if (node := self.last_turn()) is None:
            raise nothing_to_undo()
        self.remove(node)
        return node.action

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        while parent := node.parent:
            if parent.children[0] is not node:
                parent.children.remove(node)
                parent.children.insert(0, node)
            node = parent

    def continuation(self) -> "Kifu":
        """A new, unfinished game made of the path to the cursor."""
        header = Header(handicap=self.header.handicap, seats=copy.deepcopy(self.header.seats))
        fresh = Kifu(self.position.grid.shape, self.position.komi, self.position.ko, header)
        fresh.root.comment, fresh.root.properties = self.root.comment, self.root.properties
        for node in self.path[1:]:
            if not isinstance(node.action, Resignation | Count):
                twin = fresh.append(node.action, force=node.forced)
                twin.comment, twin.properties = node.comment, node.properties
                twin.extra = node.extra
        if fresh.position.ended:
            fresh.append(Setup(to_move=fresh.position.to_move))
        return fresh

    def __getstate__(self) -> dict[str, Any]:
        # pickle and deepcopy would recurse once a move, so the tree travels as a flat list.
        nodes = list(self.root.walk())
        flat = [copy.copy(node) for node in nodes]
        for node in flat:
            node.parent, node.children = None, []
        return {**vars(self), "root": flat, "path": nodes.index(self.cursor)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        branch: list[Node] = []
        for place, node in enumerate(state["root"]):
            del branch[node.depth :]
            if branch:
                node.parent = branch[-1]
                branch[-1].children.append(node)
            branch.append(node)
            if place == state["path"]:
                self.path = branch.copy()
        self.root = self.path[0]


def new_kifu(
    dimension: int | None,
    size: int | Sequence[int],
    komi: float | None = None,
    ko: KoRule = "superko",
    handicap: int = 0,
) -> Kifu:
    shape = make_shape(dimension, size)
    kifu = Kifu(shape, default_komi(math.prod(shape), handicap) if komi is None else komi, ko)
    kifu.header.side = size if isinstance(size, int) else 1
    kifu.place_handicap(handicap)
    return kifu
