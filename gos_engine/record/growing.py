"""Adding to a record's tree and pruning it, within an `Edit`."""

from gos_engine.record.cursor import Cursor
from gos_engine.record.edits import Edit
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Move, Setup
from gos_engine.rules.errors import GosError, IllegalMove

_RESULT = "result"  # in the `extra` of a line's last node, while that line is not the main one


def grow(edit: Edit, hand: Cursor, action: Action) -> Node:
    """Take an action where `hand` is, and go on to it. One already recorded there is followed."""
    position = hand.position
    if isinstance(action, Move):
        position.require_running()
    action = position.push(action)
    node = next((child for child in hand.node.children if child.action == action), None)
    if node is None:
        edit.attach(node := edit.kifu.new_node(hand.node, action))
    hand.path.append(node)
    return node


def step_aside(edit: Edit, hand: Cursor) -> None:
    """Go from a node to a twin in a variation, so that what follows does not lengthen its line."""
    node = hand.node
    if node.parent is None:
        raise GosError("no_room_for_line", "A variation needs a first move to stand beside.")
    twins = (it for it in node.parent.children if it is not node and it.action == node.action)
    if (twin := next(twins, None)) is None:
        twin = edit.kifu.new_node(node.parent, node.action)
        twin.forced = node.forced
        edit.attach(twin)
    hand.goto(twin)


def replace_setup(edit: Edit, hand: Cursor, old: Node, setup: Setup) -> Node:
    """Put another setup in a node's place. All below it is played again on the new stones."""
    assert old.parent
    twins: dict[Node, Node] = {}
    for node in old.walk():
        assert node.parent
        hand.goto(parent := twins.get(node.parent, node.parent))
        action, forced = setup if node is old else node.action, False
        try:
            action = hand.position.push(action)
        except IllegalMove:
            action, forced = hand.position.push(action, force=True), True
        twin = twins[node] = edit.kifu.new_node(parent, action)
        twin.forced, twin.comment, twin.clock = forced, node.comment, node.clock
        twin.properties, twin.extra = node.properties, node.extra
        edit.attach(twin, old.parent.children.index(old) if node is old else None)
        hand.path.append(twin)
    edit.detach(old)
    return twins[old]


def keep_result_with_line(edit: Edit, old_end: Node) -> None:
    """After the main line has changed: a stated result stays with its own line.

    A line that has only been shortened is still the line of that game.
    """
    header, end = edit.kifu.header, edit.kifu.root.leaf()
    if end in old_end.lineage():
        return
    if header.result:
        edit.assign(old_end, "extra", (old_end.extra or {}) | {_RESULT: header.result})
    extra = dict(end.extra or {})
    result = extra.pop(_RESULT) if isinstance(extra.get(_RESULT), str) else ""
    edit.assign(end, "extra", extra or None)
    edit.assign(header, "result", result)


def stated_result(hand: Cursor) -> str:
    """The result that an imported record states of the line that ends here, or ""."""
    if hand.node is hand.kifu.end.node:
        return hand.kifu.header.result
    stated = (hand.node.extra or {}).get(_RESULT)
    return stated if isinstance(stated, str) and not hand.node.children else ""
