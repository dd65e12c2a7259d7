"""What a person does in a game, from the place that they are looking at. Each act has its seat."""

from collections.abc import Iterable
from typing import NamedTuple

from gos_engine.record.edits import Edit
from gos_engine.record.growing import keep_result_with_line, step_aside
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.rules.position import nothing_to_undo
from gos_engine.rules.topology import Point
from gos_engine.session.review import not_a_move
from gos_engine.session.table import Table
from gos_engine.session.turns import Pending
from gos_engine.session.viewer import Viewer, not_your_seat

_GUESTS_NODES = 3000  # past which only the host adds variations


class Entry(NamedTuple):
    """Where a person's move would go, and in whose colour."""

    after: Node
    color: Color


def entry(viewer: Viewer, instead: bool | None = None) -> Entry:
    """Against the computer, a move made at one's own earlier move goes instead of that."""
    table, node, position = viewer.table, viewer.cursor.node, viewer.cursor.position
    if table.contested and viewer.side and not viewer.live:
        raise GosError("looking_back", "You are looking back. Go to the latest move to play.")
    viewer.require_free(own_turn=(viewer.live and not instead) or not table.running)
    move, theirs = node.action, not table.is_person(position.to_move)
    if instead is None:
        own = isinstance(move, Move) and table.is_person(move.player)
        instead = own and theirs and not viewer.live and (table.running or viewer.on_main_line)
    if instead:
        if not isinstance(move, Move) or node.parent is None:
            raise not_a_move()
        return Entry(node.parent, move.player)
    position.require_running()
    if theirs and table.running:
        raise GosError("not_your_turn", "It is the computer's turn.")
    if table.running and not viewer.holds(position.to_move):
        raise GosError("their_turn", "It is the other player's turn.")
    return Entry(node, position.to_move)


def play(viewer: Viewer, point: Point | None, instead: bool | None = None) -> None:
    """Play or pass. At an earlier position this makes a variation."""
    after, color = entry(viewer, instead)
    act(viewer, after, Move(color, point), leads=viewer.table.is_person(color))


def act(viewer: Viewer, after: Node, action: Action, *, leads: bool = True) -> None:
    """In a game under way the new line is the game. In a finished record it stands aside."""
    table = viewer.table
    leads = leads and table.running
    if not (viewer.hosts or leads) and sum(1 for _ in table.kifu.root.walk()) >= _GUESTS_NODES:
        raise not_your_seat()
    with viewer.editing(after, own_turn=True) as (edit, hand):
        if is_last_word(viewer, after):
            step_aside(edit, hand)
        edit.focus = table.record(edit, hand, action, leads=leads)


def is_last_word(viewer: Viewer, node: Node) -> bool:
    """Whether this node ends a finished record's main line, which nothing may lengthen."""
    kifu = viewer.table.kifu
    finished = kifu.header.result or kifu.position.turn.ending
    return bool(finished) and node is kifu.end.node and node.number > 0


def actor(viewer: Viewer, color: Color | None, likelier: Color) -> Color:
    """In whose name the viewer acts: the colour named, their only seat, or of two the likelier."""
    color = color or (likelier if viewer.holds(likelier) else likelier.opponent)
    if not viewer.holds(color):
        raise not_your_seat()
    return color


def may_resign(viewer: Viewer) -> list[Color]:
    """In a game under way, the viewer's seats, wherever they are looking."""
    table, at_rest = viewer.table, viewer.phase == "over" or bool(viewer.result)
    if viewer.refusal(own_turn=table.running) or (
        not table.running and (at_rest or table.home.plays)
    ):
        return []
    return list(filter(viewer.holds, Color))


def resign(viewer: Viewer, color: Color | None = None) -> None:
    table = viewer.table
    viewer.require_free(own_turn=table.running)
    cursor = table.kifu.end if table.running else viewer.cursor
    if cursor.position.turn.ending or (viewer.result and not table.running):
        raise IllegalMove("game_over", "The game is over.")
    act(viewer, cursor.node, Loss(actor(viewer, color, cursor.position.to_move)))


# Taking back.


def latest_turn(table: Table, path: list[Node], side: Iterable[Color] | None) -> Node | None:
    """The latest act on a line by a person of `side`, or with None by anyone."""
    for node in reversed(path):
        action = node.action
        if isinstance(action, Setup):
            if action.to_move and not action.stones and node.number:  # play was resumed
                return node
        elif (
            isinstance(action, Count)
            or side is None
            or (action.player in side and table.is_person(action.player))
        ):
            return node
    return None


def _own_turn(viewer: Viewer) -> Node | None:
    """In a variation, the person played both sides."""
    return latest_turn(viewer.table, viewer.cursor.path, viewer.side if viewer.live else None)


def can_undo(viewer: Viewer) -> bool:
    home = viewer.table.home
    if viewer.refusal(own_turn=viewer.live):
        return False
    if viewer.owns and (home.edits.done or not home.plays):
        return bool(home.edits.done)
    if viewer.cursor.node.children or (turn := _own_turn(viewer)) is None:
        return False
    if viewer.live and viewer.table.friends:
        # Where the line forks, the other branch would become their game.
        forks = any(len(it.children) > 1 for it in viewer.cursor.path[turn.depth - 1 :])
        return viewer.table.running and not (forks or viewer.table.pending.offer)
    return viewer.owns


def undo(viewer: Viewer) -> None:
    """Take back the latest edit. In a game, else the person's latest act and the answer to it.

    A friend is asked first.
    """
    table = viewer.table
    viewer.require_free(own_turn=viewer.live)
    if not can_undo(viewer):
        raise nothing_to_undo()
    if viewer.owns and table.home.edits.done:
        table.undo_edit(viewer)
    elif viewer.live and table.friends:
        viewer.notice = None
        table.await_answer(Pending(offer="undo", side=viewer.side))
    elif viewer.live and (result := table.kifu.header.result):  # as a resignation would be
        with viewer.editing(viewer.cursor.node, own_turn=True) as (edit, _):
            edit.assign(table.kifu.header, "result", "")
        viewer.tell(GosError("result_undone", "The result {result} is taken back.", result=result))
    else:
        with viewer.editing(viewer.cursor.node, own_turn=True) as (edit, _):
            take_back(edit, viewer.cursor.node, _own_turn(viewer))


def take_back(edit: Edit, node: Node, target: Node | None) -> None:
    """From `node` up to `target`. One that a variation still hangs from is only stepped over."""
    assert target and target.parent
    end = edit.kifu.end.node
    while node.parent and node.depth >= target.depth and not node.children:
        edit.detach(node)
        node = node.parent
    keep_result_with_line(edit, end)
    edit.focus = target.parent


def redo(viewer: Viewer) -> None:
    viewer.require_free()
    if not viewer.table.home.edits.undone:
        raise GosError("nothing_to_redo", "There is nothing to do again.")
    viewer.table.redo_edit(viewer)
