"""What a person does to a record besides playing: notes, marks, setup, tree, information."""

import contextlib
import itertools
import string
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from gos_engine.record.edits import Edit
from gos_engine.record.growing import (
    grow,
    keep_result_with_line,
    replace_setup,
    step_aside,
)
from gos_engine.record.marks import Mark, MarkKind, annotated
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import nothing_to_undo
from gos_engine.rules.rules import RuleSet, usual_ko
from gos_engine.rules.topology import Point
from gos_engine.session.playing import is_last_word
from gos_engine.session.viewer import Viewer
from gos_engine.storage.judgements import with_judgement
from gos_engine.storage.sgf.game_info import GameInfo, info_changes
from gos_engine.storage.sgf.marks import marks_of, with_marks

Tool = Literal["black", "white", "number", "erase", MarkKind]


def comment(viewer: Viewer, node: Node, text: str) -> None:
    with viewer.editing(node) as (edit, _):
        edit.assign(annotated(node), "comment", text)


@contextlib.contextmanager
def _reshaping(viewer: Viewer, node: Node) -> Iterator[Edit]:
    """The result goes with its own line, and whoever takes it from the game is told."""
    kifu = viewer.table.kifu
    end, settled = kifu.end.node, kifu.header.result or kifu.position.turn.ending
    result = kifu.result if settled else ""
    with viewer.editing(node) as (edit, _):
        yield edit
        keep_result_with_line(edit, end)
        moved = kifu.end.node is not end
        if moved and viewer.table.friends:
            raise GosError(
                "friends_line", "The moves of a game with a friend stay as they were played."
            )
        if moved and kifu.position.turn.ending:
            viewer.table.unrate(edit)
    if result and moved and result != kifu.header.result:
        viewer.tell(
            GosError(
                "result_moved",
                "The result {result} went with the old main line, and is no longer the game's. "
                "Undo brings it back.",
                result=result,
            )
        )


def promote(viewer: Viewer, node: Node) -> None:
    with _reshaping(viewer, node) as edit:
        edit.promote(node)


def delete(viewer: Viewer, node: Node) -> None:
    if node.parent is None:
        raise nothing_to_undo()
    with _reshaping(viewer, node) as edit:
        edit.detach(node)
        edit.focus = node.parent if viewer.cursor.on_path(node) else viewer.cursor.node


def use_tool(
    viewer: Viewer, tool: Tool, point: Point, start: Point | None = None, text: str = ""
) -> None:
    """A second use takes back the first. An arrow or a line runs from `start`."""
    position = viewer.cursor.position
    point = position.topology.checked(point)
    marks = marks_of(annotated(viewer.cursor.node).properties, position.topology)
    here = next((it for it in marks if it.point == point and it.to is None), None)
    match tool:
        case "black" | "white":
            color = Color[tool.upper()]
            set_up(viewer, [(point, 0 if position.stones.get(point) == color else color)], None)
        case "erase":
            if mark := here or next((it for it in marks if point in (it.point, it.to)), None):
                toggle_mark(viewer, mark)
            else:
                set_up(viewer, [(point, 0)], None)
        case "number":
            used = {it.text for it in marks}
            free = next(it for it in map(str, itertools.count(1)) if it not in used)
            labelled = here if here and here.kind == "label" else None
            toggle_mark(viewer, labelled or Mark("label", point, text=free))
        case "arrow" | "line":
            toggle_mark(viewer, Mark(tool, point if start is None else start, point))
        case _:
            toggle_mark(viewer, Mark(tool, point, text=text))


def toggle_mark(viewer: Viewer, mark: Mark) -> None:
    """It takes the place of any other there. A label without text takes the next free letter."""
    node, topology = annotated(viewer.cursor.node), viewer.cursor.position.topology
    point, spans = topology.checked(mark.point), mark.kind in ("arrow", "line")
    to = topology.checked(mark.to) if spans and mark.to is not None else None
    if spans and to in (None, point):
        raise GosError("mark_needs_end", "An arrow or a line runs between two points.")
    marks = marks_of(node.properties, topology)
    there = [old for old in marks if (old.point, old.to) == (point, to)]
    kept = [old for old in marks if old not in there]
    text = mark.text.strip() if mark.kind == "label" else ""
    if not any(old.kind == mark.kind and text in ("", old.text) for old in there):
        if mark.kind == "label":
            text = text or _free_label({old.text for old in kept})
        kept.append(Mark(mark.kind, point, to, text))
    with viewer.editing(viewer.cursor.node) as (edit, _):
        edit.assign(node, "properties", with_marks(node.properties, kept, topology))


def _free_label(used: set[str]) -> str:
    labels = itertools.chain(string.ascii_uppercase, map(str, itertools.count(1)))
    return next(label for label in labels if label not in used)


def set_up(viewer: Viewer, stones: Iterable[tuple[Point, int]], to_move: Color | None) -> None:
    """Change the setup at the cursor, or where there is none, add one after it."""
    table, node = viewer.table, viewer.cursor.node
    topology, leads = viewer.cursor.position.topology, table.running
    changes = {topology.checked(point): color for point, color in stones}
    old = node.action if isinstance(node.action, Setup) and node.parent else None
    with viewer.editing(node) as (edit, hand):
        if old and node.parent:
            hand.goto(node.parent)
            changes, to_move = dict(old.stones) | changes, to_move or old.to_move
        board = hand.position.board
        real = [(at, to) for at, to in changes.items() if board.at(topology.index(at)) != to]
        setup = Setup(tuple(sorted(real)), to_move)
        if setup == (old or Setup()):
            return
        if leads:
            table.unrate(edit)
        if old:
            edit.focus = replace_setup(edit, hand, node, setup)
            return
        if is_last_word(viewer, node):
            step_aside(edit, hand)
        edit.focus = table.record(edit, hand, setup, leads=leads)


def add_line(viewer: Viewer, line: Iterable[Point | None]) -> None:
    """Add moves from the cursor on, without making them the game, and go to the first."""
    table, node = viewer.table, viewer.cursor.node
    with viewer.editing(node) as (edit, hand):
        if is_last_word(viewer, node) or (viewer.live and table.running):
            step_aside(edit, hand)
        for point in line:
            added = grow(edit, hand, Move(hand.position.to_move, point))
            edit.focus = edit.focus or added
            if hand.position.ended:
                break


def set_info(viewer: Viewer, info: GameInfo, komi: float, scoring: RuleSet) -> None:
    kifu = viewer.table.kifu
    ko = kifu.rules.ko if scoring == kifu.rules.scoring else usual_ko(scoring)
    rules = replace(kifu.rules, komi=komi, scoring=scoring, ko=ko)
    with viewer.editing(viewer.cursor.node) as (edit, _):
        edit.is_about_game = True
        for target, name, value in info_changes(kifu, info):
            edit.assign(target, name, value)
        if rules != kifu.rules and kifu.end.node.number:
            viewer.table.unrate(edit)
        edit.assign(kifu, "rules", rules)


def keep_analysis(viewer: Viewer) -> None:
    """Put the review on the record's nodes, so that it goes wherever the record does."""
    with viewer.editing(viewer.cursor.node) as (edit, _):
        for node, judgement in viewer.review.judgements.items():
            edit.assign(node, "extra", with_judgement(node, judgement))
