"""Which lines of a problem's tree are right, by the marks that problem files usually carry."""

import re

from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color

# A word counts where it stands as a verdict: not in "the upper right" or "the correct move is A".
_VERDICT = r"(?:^|(?<=[.!\n]))[\s(*\"-]*(?:(?:also|this is|that is|that's)\s+)?"
_RIGHT = re.compile(
    r"(?<!NOT )\b(?:RIGHT|CORRECT)\b|(?<!NOT )(?<![A-Z])RIGHT\s*$"
    rf"|(?i:{_VERDICT}(?:correct|right|solution|solved|success)(?:\s+(?:answer|solution|move))?"
    r"\s*\d*\s*(?:$|[.!,:;)*\n-]))"
    r"|(?<![不非未])(?:正解|正确|正確|成功|答对|정답|정해)(?![是在为為は은]|的|答案是)"
)
_WRONG = re.compile(
    rf"(?i:{_VERDICT}(?:wrong|incorrect|not correct|fail(?:s|ed|ure)?|mistake)\b)"
    r"|^\W*(?:失败|失敗|错误|錯誤|不正解|不正确|오답|실패)"
)
_QUESTION = re.compile(
    r"(?i:\b(?:black|white) to (?:play|move|live|kill|capture)\b)|[黑黒白]先|[흑백]선"
)
# goproblems.com's directions to its own player, and a verdict that is all of a comment.
_UNSPOKEN = re.compile(r"RIGHT|CHOICE|FORCE|NOTTHIS|^\s*(?i:correct|wrong)[.!]?\s*$")


def spoken(comment: str) -> str:
    return _UNSPOKEN.sub("", comment).strip()


def _mark(node: Node, player: Color) -> bool | None:
    properties = node.properties or {}
    own = isinstance(node.action, Move) and node.action.player == player
    ours, theirs = ("GB", "GW") if player == Color.BLACK else ("GW", "GB")
    words = [node.comment, *properties.get("N", ())]
    if (own and "BM" in properties) or "WV" in properties:
        return False
    if (own and "TE" in properties) or ours in properties or any(map(_RIGHT.search, words)):
        return True
    return False if theirs in properties or any(map(_WRONG.match, words)) else None


def is_asked(start: Node, player: Color) -> bool:
    """Whether the words ask for a move, or one is marked as right."""
    if any(_QUESTION.search(node.comment) for node in start.lineage()):
        return True
    return any(_mark(node, player) for node in start.walk() if node is not start)


def right_nodes(start: Node, player: Color) -> set[Node]:
    """The nodes below `start` that lie on a right line.

    A right mark holds for the moves that lead to it, and goes on down the first variation unless
    there are more marks below. With no right mark at all, the answer is every line that is not
    marked wrong, or the main line if none is.
    """
    marks: dict[Node, bool | None] = {start: None}
    pending = list(start.children)
    while pending:
        node = pending.pop()
        marks[node] = _mark(node, player)
        if marks[node] is not False:
            pending += node.children
    ends = [node for node, mark in marks.items() if mark]
    if not ends:
        leaves = [node for node, mark in marks.items() if mark is None and not node.children]
        ends = leaves if False in marks.values() else [start.leaf()]
    right = {start}
    for end in ends:
        step: Node | None = end
        while step and step not in right:
            right.add(step)
            step = step.parent
    for end in ends:
        while right.isdisjoint(end.children) and (
            sound := [it for it in end.children if marks[it] is not False]
        ):
            end = sound[0]
            right.add(end)
    return right - {start}
