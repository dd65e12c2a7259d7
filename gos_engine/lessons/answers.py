"""Which lines of a problem's tree are right, by the marks that problem files carry."""

from collections.abc import Iterable
from typing import NamedTuple

from gos_engine.lessons.comments import asked_of, split_question, spoken, verdict_in
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color


class Answers(NamedTuple):
    """The nodes of the right lines. Unless `judged`, they are only not known to be wrong."""

    nodes: frozenset[Node]
    judged: bool


def is_move_of(node: Node, player: Color) -> bool:
    return isinstance(node.action, Move) and node.action.player == player


def mark_of(node: Node, player: Color) -> bool | None:
    """Whether the node calls the player's line right or wrong."""
    properties, own = node.properties or {}, is_move_of(node, player)
    ours, theirs = ("GB", "GW") if player == Color.BLACK else ("GW", "GB")
    if (own and "BM" in properties) or "WV" in properties:
        return False
    for words in filter(None, [split_question(node.comment)[1], *properties.get("N", ())]):
        if (verdict := verdict_in(words, player)) is not None:
            return verdict
    if (own and "TE" in properties) or "CH" in properties or ours in properties:
        return True
    return False if theirs in properties else None


def is_asked(start: Node, player: Color) -> bool:
    """Whether the words ask for a move, or the lines are marked as a problem's are."""
    if any(asked_of(node.comment) for node in start.lineage()):
        return True
    if any(split_question(node.comment)[0] for node in start.children):
        return True
    below = (node for node in start.walk() if node is not start)
    return any(mark_of(node, player) or "WV" in (node.properties or {}) for node in below)


def leading_to(ends: Iterable[Node], start: Node) -> set[Node]:
    """These nodes, and all between them and `start`."""
    found = {start}
    for end in ends:
        step: Node | None = end
        while step and step not in found:
            found.add(step)
            step = step.parent
    return found - {start}


def answers_of(start: Node, player: Color, *, main_line: bool = False) -> Answers:
    """With `main_line`, that is right without a mark.

    A right mark holds for the moves that lead to it, and goes on for as long as the player has no
    choice. Without one, the file must give no other move and no words, or use WV, which is put
    on every line that is wrong.
    """
    marks: dict[Node, bool | None] = {}
    pending = list(start.children)
    while pending:
        node = pending.pop()
        marks[node] = mark_of(node, player)
        if marks[node] is not False:
            pending += node.children
    sound = leading_to(
        (it for it, mark in marks.items() if mark or (mark is None and not it.children)), start
    )

    def ways(node: Node) -> list[Node]:
        return [it for it in node.children if it in sound]

    def is_fork(node: Node) -> bool:
        return len({it.action for it in ways(node) if is_move_of(it, player)}) > 1

    ends = [node for node, mark in marks.items() if mark]
    if main_line and start.leaf() in sound:
        ends.append(start.leaf())
    if not ends:
        worded = any(spoken(split_question(it.comment)[1]) for it in sound)
        alone = not worded and not any(map(is_fork, [start, *sound]))
        return Answers(
            frozenset(sound), alone or any("WV" in (it.properties or {}) for it in marks)
        )
    right = leading_to(ends, start)
    for end in ends:
        while right.isdisjoint(end.children) and ways(end) and not is_fork(end):
            end = ways(end)[0]
            right.add(end)
    return Answers(frozenset(right), judged=True)
