"""A position with a question and a tree of answers: a puzzle, a lesson's step, or anyone's SGF."""

import functools
import hashlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from gos_engine.lessons.answers import answers_of, is_asked, is_move_of, leading_to, mark_of
from gos_engine.lessons.comments import asked_of, is_choice, split_question, spoken
from gos_engine.lessons.task import GOALS, Task
from gos_engine.lessons.wording import Text
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, Setup, touched_points
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point
from gos_engine.storage.sgf.collection import Collection
from gos_engine.storage.sgf.grammar import Properties
from gos_engine.storage.sgf.marks import marks_of, visible_points

View = Literal["2d", "3d", "overview", "crystal"]
_MOST_POINTS = 26  # of a region, each of which goes by a letter
_LEAST_SIDE = 9  # a smaller board, as in the first lessons, is shown whole
_MARGIN = 1  # lines on show beyond a problem's stones
_LEAST_CROP = 3  # fewer lines are not worth hiding, and the edge matters to the fight


def text_of(properties: Properties | None, name: str) -> Text:
    """A property's words, with those of its Chinese twin, whose name starts with ZH."""
    return Text(*("\n".join((properties or {}).get(it, ())).strip() for it in (name, "ZH" + name)))


def comment_of(node: Node) -> Text:
    return Text(spoken(node.comment), text_of(node.properties, "C").zh)


@dataclass(frozen=True, eq=False)
class Problem:
    """`player` is to move at `start`. Nothing that tries a problem changes its `kifu`.

    Unless it is `judged`, the file gives no verdict, and `right` holds whatever is not wrong.
    """

    kifu: Kifu
    start: Node
    player: Color
    right: frozenset[Node]
    judged: bool

    @functools.cached_property
    def key(self) -> str:
        """Names its position in a person's progress, whatever file it is in, however written."""
        topology, stones = self.kifu.rules.topology, self.position().stones
        points = topology.listed or []
        placed = sorted((point, int(color)) for point, color in stones.items())
        facts = json.dumps([topology.shape, sorted(points), placed, int(self.player)])
        return f"problem {hashlib.sha256(facts.encode()).hexdigest()[:16]}"

    @functools.cached_property
    def choices(self) -> set[Node]:
        """The nodes on the way to a reply that the file prefers."""
        return leading_to((it for it in self.start.walk() if is_choice(it.comment)), self.start)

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
        """Some books put it on the first move, whose further words are kept for later."""
        questions = (split_question(it.comment)[0] for it in moves_after(self.start))
        texts = [comment_of(node) for node in self.start.lineage()]
        if not any(asked_of(it.en) for it in texts):
            texts.append(Text(next(filter(None, questions), "")))
        return joined(texts)

    def said_at(self, node: Node) -> Text:
        """Its comment, without the question."""
        text = comment_of(node)
        is_first = node in moves_after(self.start)
        return text._replace(en=spoken(split_question(text.en)[1])) if is_first else text

    def part(self, played: Iterable[Node]) -> list[Point] | None:
        """What to show of the board, or None for all. A flat one is cropped unless VW says how."""
        topology = self.kifu.rules.topology
        if "VW" in self.properties:
            return visible_points(self.start.lineage(), topology)
        if not topology.flat or self.task:
            return None
        if max(topology.shape) < _LEAST_SIDE or not (stones := self.position().stones):
            return None
        moves = (at for node in (*self.right, *played) for at in touched_points(node.action))
        points = [*stones, *moves, *(it.point for it in marks_of(self.properties, topology))]
        spans = list(map(_span, zip(*points, strict=True), topology.shape))
        return None if tuple(map(len, spans)) == topology.shape else list(itertools.product(*spans))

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


def _span(lines: tuple[int, ...], size: int) -> range:
    first, end = min(lines) - _MARGIN, max(lines) + 1 + _MARGIN
    return range(first if first >= _LEAST_CROP else 0, end if end <= size - _LEAST_CROP else size)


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
        mover = first.action.player
        if len(node.children) == 1 and first.children and _sets_problem(first, mover, stated):
            yield first, mover.opponent
        else:
            yield node, mover


def _sets_problem(first: Node, mover: Color, stated: Color | None) -> bool:
    """Whether the only first move is the opponent's. PL alone may be what an editor left."""
    if asked := asked_of(split_question(first.comment)[0]):
        return asked != mover
    if stated != mover.opponent:
        return False
    if asked := next(filter(None, (asked_of(it.comment) for it in first.lineage()[::-1])), None):
        return asked != mover
    moves = [it for it in first.walk() if isinstance(it.action, Move)]
    praised = (it for it in moves if mark_of(it, mover if is_move_of(it, mover) else stated))
    return not is_move_of(
        next(praised, next(it for it in moves if not any(moves_after(it)))), mover
    )


def problems_of(kifu: Kifu, *, main_line: bool = False) -> list[Problem]:
    """With `main_line`, that is right without a mark."""
    found = (
        Problem(kifu, start, player, *answers_of(start, player, main_line=main_line))
        for start, player in _starts(kifu)
    )
    return [it for it in found if not it.right.isdisjoint(moves_after(it.start))]


def _set_ups(kifu: Kifu) -> Iterator[tuple[Node, Color]]:
    """The starts that have stones, in a record that is not of a played game."""
    for start, player in () if kifu.header.result or kifu.rules.handicap > 1 else _starts(kifu):
        if any(isinstance(it.action, Setup) and it.action.stones for it in start.lineage()):
            yield start, player


def is_problem(kifu: Kifu) -> bool:
    """Stones are set up, a move is asked for or marked as right, and nobody won."""
    return any(itertools.starmap(is_asked, _set_ups(kifu)))


def is_easygo(collection: Collection) -> bool:
    """That program takes the main line as right."""
    return bool(re.search(rb"AP\s*\[\s*EasyGo", collection.encode({})))


def holds_problems(collection: Collection, chosen: Kifu) -> bool:
    """By the chosen game, or by the second where that is a title page without moves."""
    if len(collection) > 1 and not any(_starts(chosen)):
        try:
            chosen = collection.game(1)[0]
        except GosError:
            return False  # it says why when it is chosen
    return is_problem(chosen) or (any(_set_ups(chosen)) and is_easygo(collection))


def no_problem(path: Path) -> GosError:
    return GosError(
        "no_problem", "{path} has no problem to try: no moves give an answer.", path=str(path)
    )
