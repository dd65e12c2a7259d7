"""What a person does to a record besides playing: notes, marks, setup, tree, information."""

import itertools
import string
from collections.abc import Iterable
from dataclasses import replace

from gos_engine.record.growing import (
    grow,
    keep_result_with_line,
    replace_setup,
    step_aside,
)
from gos_engine.record.marks import Mark, annotated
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


def comment(viewer: Viewer, node: Node, text: str) -> None:
    with viewer.table.editing(node, undoable=False) as (edit, _):
        edit.assign(annotated(node), "comment", text)


def promote(viewer: Viewer, node: Node) -> None:
    end = viewer.table.kifu.end.node
    with viewer.table.editing(node, undoable=False) as (edit, _):
        edit.promote(node)
        keep_result_with_line(edit, end)


def delete(viewer: Viewer, node: Node) -> None:
    if node.parent is None:
        raise nothing_to_undo()
    end = viewer.table.kifu.end.node
    with viewer.table.editing(node, undoable=False) as (edit, _):
        edit.detach(node)
        edit.focus = node.parent if viewer.cursor.on_path(node) else viewer.cursor.node
        keep_result_with_line(edit, end)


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
    with viewer.table.editing(viewer.cursor.node) as (edit, _):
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
    with table.editing(node) as (edit, hand):
        if old and node.parent:
            hand.goto(node.parent)
            changes, to_move = dict(old.stones) | changes, to_move or old.to_move
        board = hand.position.board
        real = [(at, to) for at, to in changes.items() if board.at(topology.index(at)) != to]
        setup = Setup(tuple(sorted(real)), to_move)
        if setup == (old or Setup()):
            return
        if old:
            edit.focus = replace_setup(edit, hand, node, setup)
            return
        if is_last_word(viewer, node):
            step_aside(edit, hand)
        edit.focus = table.record(edit, hand, setup, leads=leads)


def add_line(viewer: Viewer, line: Iterable[Point | None]) -> None:
    """Add moves from the cursor on, without making them the game, and go to the first."""
    table, node = viewer.table, viewer.cursor.node
    with table.editing(node) as (edit, hand):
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
    with viewer.table.editing(viewer.cursor.node) as (edit, _):
        edit.is_about_game = True
        for target, name, value in info_changes(kifu, info):
            edit.assign(target, name, value)
        edit.assign(kifu, "rules", rules)


def keep_analysis(viewer: Viewer) -> None:
    """Put the review on the record's nodes, so that it goes wherever the record does."""
    with viewer.table.editing(viewer.cursor.node) as (edit, _):
        for node, judgement in viewer.review.judgements.items():
            edit.assign(node, "extra", with_judgement(node, judgement))
