"""The line of a kifu that is on show, and what has changed since a client last looked."""

from typing import NamedTuple

from gos_engine.match.homes import Walk
from gos_engine.record.tree import Node
from gos_engine.rules.actions import touched_points
from gos_engine.rules.board import Group
from gos_engine.rules.topology import Point


class Difference(NamedTuple):
    points: set[Point]  # whose colour may have changed
    kept: int  # how many of the nodes last shown still stand, unchanged


def _shared_length(one: list[Node], other: list[Node]) -> int:
    # Paths in a tree that meet at some depth agree all the way up, so look from the end.
    length = min(len(one), len(other))
    while length and one[length - 1] is not other[length - 1]:
        length -= 1
    return length


class ShownLine:
    """It runs through the cursor, and stays the same while the cursor moves along it."""

    def __init__(self, kifu: Walk) -> None:
        self._kifu = kifu
        self._path = kifu.path.copy()
        self.nodes = [*kifu.path[:-1], *kifu.cursor.line()]  # from the root
        board = kifu.position.board
        self.ataris: list[Group] = list(board.ataris(index for index, _ in board.cells.items()))

    def find(self, node_id: int) -> Node | None:
        shown = (node for node in self.nodes if node.id == node_id)
        others = (node for node in self._kifu.root.walk() if node.id == node_id)
        return next(shown, None) or next(others, None)

    def update(self, edited_depth: int | None = None) -> Difference:
        """Follow the cursor. `edited_depth` is the least at which the tree has changed."""
        kifu, before = self._kifu, self.nodes
        shared = _shared_length(self._path, kifu.path)
        points = {
            point
            for node in self._path[shared:] + kifu.path[shared:]
            for point in touched_points(node.action)
        }
        self._path[shared:] = kifu.path[shared:]
        if edited_depth is not None or _shared_length(before, kifu.path) < len(kifu.path):
            self.nodes = [*kifu.path[:-1], *kifu.cursor.line()]
        if points:
            self._update_ataris(points)
        kept = _shared_length(before, self.nodes)
        return Difference(points, kept if edited_depth is None else min(kept, edited_depth))

    def _update_ataris(self, changed: set[Point]) -> None:
        # A group's liberties change only beside a changed point.
        board = self._kifu.position.board
        suspects = [group.stones[0] for group in self.ataris]
        for index in map(board.topology.index, changed):
            suspects += [index, *board.topology.neighbours(index)]
        self.ataris = list(board.ataris(suspects))
