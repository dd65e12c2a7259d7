"""A position with a question and a tree of answers: a puzzle, a lesson's step, or anyone's SGF."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from gos_engine.lessons.answers import is_asked, right_nodes, spoken
from gos_engine.lessons.task import GOALS, Task
from gos_engine.lessons.wording import Text
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.sgf.collection import Collection
from gos_engine.storage.sgf.grammar import Properties
from gos_engine.storage.sgf.marks import marks_of

View = Literal["2d", "3d", "overview", "crystal"]
_MOST_POINTS = 26  # of a region, each of which goes by a letter


def text_of(properties: Properties | None, name: str) -> Text:
    """A property's words, with those of its Chinese twin, whose name starts with ZH."""
    return Text(*("\n".join((properties or {}).get(it, ())).strip() for it in (name, "ZH" + name)))


def comment_of(node: Node) -> Text:
    return Text(spoken(node.comment), text_of(node.properties, "C").zh)


@dataclass(frozen=True, eq=False)
class Problem:
    """`player` is to move at `start`. Nothing that tries a problem changes its `kifu`."""

    kifu: Kifu
    start: Node
    player: Color
    right: frozenset[Node]

    def position(self) -> Position:
        """The starting position, which the caller may change."""
        cursor = Cursor(self.kifu)
        cursor.goto(self.start)
        return cursor.position

    @property
    def properties(self) -> Properties:
        """Of the start, and of the nodes that lead to it."""
        nodes = self.start.lineage()
        return {name: it for node in nodes for name, it in (node.properties or {}).items()}

    @property
    def prompt(self) -> Text:
        return joined([comment_of(node) for node in self.start.lineage()])

    @property
    def task(self) -> Task | None:
        """What a proved puzzle states in GOAL, with triangles and a selected region."""
        match self.properties.get("GOAL"):
            case [goal, moves] if goal in GOALS and moves.isdecimal() and len(moves) < 4:
                marks = marks_of(self.properties, self.kifu.rules.topology)
                marked = tuple(it.point for it in marks if it.kind == "triangle")
                region = tuple(it.point for it in marks if it.kind == "selected")
                stones = self.position().stones
                sound = marked and all(it in stones for it in marked) and region
                if sound and len(region) <= _MOST_POINTS and not any(it in stones for it in region):
                    return Task(goal, int(moves), marked, region)
        return None

    @property
    def view(self) -> View | None:
        """The one that VIEW asks the board to open in."""
        asked = self.properties.get("VIEW", [""])[0]
        return next((view for view in get_args(View) if view == asked), None)

    @property
    def wants_inspector(self) -> bool:
        return "inspector" in self.properties.get("VIEW", ())

    @property
    def focus(self) -> Point | None:
        """Where to look first: at a marked stone, or else at any mark."""
        marks = marks_of(self.properties, self.kifu.rules.topology)
        first = min(marks, key=lambda it: it.kind != "triangle", default=None)
        return first.point if first else None


def joined(texts: list[Text]) -> Text:
    english, chinese = [it.en for it in texts], [it.zh or it.en for it in texts]
    return Text("\n".join(filter(None, english)), "\n".join(filter(None, chinese)))


def moves_after(node: Node) -> Iterator[Node]:
    """The moves that may come next, past any nodes that only carry a comment."""
    pending = node.children[::-1]
    while pending:
        child = pending.pop()
        if isinstance(child.action, Move):
            yield child
        elif child.action == Setup():
            pending += child.children[::-1]


def _starts(kifu: Kifu) -> Iterator[tuple[Node, Color]]:
    """A book often keeps its problems as variations of one game, each with stones of its own."""
    pending: list[tuple[Node, Color | None]] = [(kifu.root, None)]
    while pending:
        node, stated = pending.pop()
        stated = (isinstance(node.action, Setup) and node.action.to_move) or stated
        first = next(moves_after(node), None)
        if first is None or not isinstance(first.action, Move):
            pending += [(child, stated) for child in reversed(node.children)]
            continue
        while len(node.children) == 1 and node.children[0].action == Setup():
            node = node.children[0]
        if stated == first.action.player.opponent and len(node.children) == 1 and first.children:
            yield first, stated  # the opponent's move sets the problem
        else:
            yield node, first.action.player


def problems_of(kifu: Kifu) -> list[Problem]:
    found = ((start, player, right_nodes(start, player)) for start, player in _starts(kifu))
    return [
        Problem(kifu, start, player, frozenset(right))
        for start, player, right in found
        if not right.isdisjoint(moves_after(start))
    ]


def is_problem(kifu: Kifu) -> bool:
    """Stones are set up, a move is asked for or marked as right, and nobody won."""
    for start, player in () if kifu.header.result or kifu.rules.handicap > 1 else _starts(kifu):
        stones = any(isinstance(it.action, Setup) and it.action.stones for it in start.lineage())
        if stones and is_asked(start, player):
            return True
    return False


def holds_problems(collection: Collection, chosen: Kifu) -> bool:
    """By the chosen game, or by the second where that is a title page without moves."""
    if len(collection) == 1 or next(_starts(chosen), None):
        return is_problem(chosen)
    try:
        return is_problem(collection.game(1)[0])
    except GosError:
        return False  # it says why when it is chosen


def no_problem(path: Path) -> GosError:
    return GosError(
        "no_problem", "{path} has no problem to try: no moves give an answer.", path=str(path)
    )
