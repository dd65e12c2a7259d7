"""The line of a record that is on show, and what has changed since a client last looked."""

from typing import NamedTuple

from gos_engine.record.cursor import Cursor
from gos_engine.record.edits import Edit
from gos_engine.record.tree import Node
from gos_engine.rules.actions import touched_points
from gos_engine.rules.board import Group
from gos_engine.rules.topology import Point


class Difference(NamedTuple):
    points: set[Point]  # whose colour may have changed
    kept: int  # how many of the nodes last shown still stand
    revised: list[Node]  # those of them that have changed, from the root down


def _shared_length(one: list[Node], other: list[Node]) -> int:
    # Paths in a tree that meet at some depth agree all the way up, so look from the end.
    length = min(len(one), len(other))
    while length and one[length - 1] is not other[length - 1]:
        length -= 1
    return length


class ShownLine:
    """It runs through the cursor, and stays the same while the cursor moves along it."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._path = cursor.path.copy()
        self.nodes = [*cursor.path[:-1], *cursor.node.line()]  # from the root
        board = cursor.position.board
        self.ataris: list[Group] = list(board.ataris(index for index, _ in board.cells.items()))

    def find(self, node_id: int) -> Node | None:
        if self._cursor.node.id == node_id:
            return self._cursor.node
        shown = (node for node in self.nodes if node.id == node_id)
        others = (node for node in self._cursor.kifu.root.walk() if node.id == node_id)
        return next(shown, None) or next(others, None)

    def update(self, edit: Edit | None = None) -> Difference:
        """Follow the cursor, and an edit to the record."""
        path, before = self._cursor.path, self.nodes
        shared = _shared_length(self._path, path)
        points = {
            point
            for node in self._path[shared:] + path[shared:]
            for point in touched_points(node.action)
        }
        self._path[shared:] = path[shared:]
        if (edit and edit.reshapes) or _shared_length(before, path) < len(path):
            self.nodes = [*path[:-1], *path[-1].line()]
        if points:
            self._update_ataris(points)
        kept = _shared_length(before, self.nodes)
        revised = edit.revised() if edit else ()
        standing = (it for it in revised if it.depth < kept and self.nodes[it.depth] is it)
        return Difference(points, kept, sorted(standing, key=lambda node: node.depth))

    def _update_ataris(self, changed: set[Point]) -> None:
        # A group's liberties change only beside a changed point.
        board = self._cursor.position.board
        suspects = [group.stones[0] for group in self.ataris]
        for index in map(board.topology.index, changed):
            suspects += [index, *board.topology.neighbours(index)]
        self.ataris = list(board.ataris(suspects))
