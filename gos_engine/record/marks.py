"""What an annotator draws on a position."""

from dataclasses import dataclass
from typing import Literal

from gos_engine.record.tree import Node
from gos_engine.rules.actions import Setup
from gos_engine.rules.topology import Point

MarkKind = Literal["label", "triangle", "square", "circle", "cross", "selected", "arrow", "line"]


@dataclass(frozen=True, slots=True)
class Mark:
    """An arrow or a line runs from `point` to `to`. Only a label has `text`."""

    kind: MarkKind
    point: Point
    to: Point | None = None
    text: str = ""


def annotated(node: Node) -> Node:
    """The node that holds this one's comment and marks.

    SGF puts a problem's stones, prompt and marks in one node, the root. Here the root is the empty
    board, so the opening setup shows the root's notes unless it has its own.
    """
    root = node.parent
    opening = root and root.parent is None and len(root.children) == 1
    plain = not (node.comment or node.properties)
    is_setup = isinstance(node.action, Setup) and node.action != Setup()
    return root if root and opening and plain and is_setup else node
