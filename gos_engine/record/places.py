"""A node's place in a tree, in terms that hold when the record is read again."""

import itertools

from gos_engine.record.tree import Node


def place_of(path: list[Node]) -> str:
    """The depth, then each depth at which the path takes another child than the first."""
    turns = (
        f"{below.depth}-{above.children.index(below)}"
        for above, below in itertools.pairwise(path)
        if above.children[0] is not below
    )
    return " ".join([str(path[-1].depth), *turns])


def node_at(root: Node, place: str) -> Node | None:
    """None if the record has no such place."""
    try:
        depth, *turns = place.split()
        choices = {int(at): int(child) for at, child in (turn.split("-") for turn in turns)}
        node = root
        for step in range(1, int(depth) + 1):
            node = node.children[choices.get(step, 0)]
    except (ValueError, IndexError):
        return None
    return node


def last_attached(path: list[Node]) -> Node:
    """The deepest node of a path that an edit has left in the tree."""
    cut = (above for above, below in itertools.pairwise(path) if below not in above.children)
    return next(cut, path[-1])
