"""Agreeing on the count. Every seat must: a person by accepting, a computer by its own reading."""

from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.scoring import dead_groups
from gos_engine.rules.topology import Point
from gos_engine.session.playing import act, actor
from gos_engine.session.turns import DISPUTED, Pending, was_disputed
from gos_engine.session.viewer import Viewer


def _counted(viewer: Viewer) -> Node:
    viewer.require_free(own_turn=viewer.live)
    if viewer.phase != "scoring":
        raise GosError("not_scoring", "The game is not being counted.")
    return viewer.cursor.node


def _mark(viewer: Viewer, node: Node, dead: tuple[Point, ...]) -> None:
    with viewer.editing(node, own_turn=True) as (edit, _):
        edit.assign(node, "marked_dead", dead)
        viewer.table.await_answer(Pending(), edit)


def toggle_dead(viewer: Viewer, point: Point) -> None:
    node, board = _counted(viewer), viewer.cursor.position.board
    dead = dead_groups(board, viewer.counting.dead(viewer.cursor)) ^ dead_groups(board, [point])
    _mark(viewer, node, tuple(map(board.topology.point, sorted(dead))))


def skip_proposal(viewer: Viewer) -> None:
    """The players will mark the dead stones themselves."""
    if viewer.counting.is_proposing(viewer.cursor.node):
        _mark(viewer, _counted(viewer), ())


async def accept_score(viewer: Viewer, revision: int | None = None) -> None:
    """The game ends once every seat has agreed. A computer that does not agree plays on."""
    table, revision = viewer.table, viewer.revision if revision is None else revision
    viewer.expect(revision, "marks")
    node, in_play = _counted(viewer), table.running
    computer = next((it for it in Color if in_play and not table.is_person(it)), None)
    if viewer.counting.is_proposing(node):
        await viewer.counting.proposal.wait()
    elif computer:
        await table.readings.read(node, viewer.cursor.position.copy())
    viewer.expect(revision, "marks")
    _counted(viewer)
    dead = viewer.counting.dead(viewer.cursor)
    if computer and any(map(viewer.holds, Color)):
        if disputed := _disputed(viewer, computer, dead):
            _dispute(viewer, computer, len(disputed))
            return
    elif in_play and not viewer.owns:
        accepted = table.pending.accepted | viewer.seats
        if len(accepted) < len(Color):
            with viewer.editing(node, own_turn=True) as (edit, _):
                edit.assign(node, "marked_dead", dead)
                table.await_answer(Pending(accepted=accepted), edit)
            return
    act(viewer, node, Count(dead))


def _disputed(viewer: Viewer, computer: Color, dead: tuple[Point, ...]) -> set[int]:
    """The stones whose marks go against the computer and its reading.

    After one dispute it has had its chance to capture, so what it left standing may be alive.
    """
    node, board = viewer.cursor.node, viewer.cursor.position.board
    marked, read = (
        dead_groups(board, dead),
        dead_groups(board, viewer.table.readings.found.get(node, dead)),
    )
    own = {stone for stone in marked - read if board.at(stone) == computer}
    if was_disputed(viewer.cursor.path):
        return own
    return own | {stone for stone in read - marked if board.at(stone) != computer}


def _dispute(viewer: Viewer, computer: Color, stones: int) -> None:
    with viewer.editing(viewer.cursor.node, own_turn=True) as (edit, hand):
        edit.focus = node = viewer.table.record(
            edit, hand, _resumption(viewer, computer), leads=True
        )
        edit.assign(node, "extra", (node.extra or {}) | {DISPUTED: True})
    viewer.tell(
        GosError(
            "count_disputed",
            "The computer reads {count} of the stones otherwise, so play goes on. "
            "Capture what you hold to be dead, then pass.",
            count=stones,
        )
    )


def asks_who_resumes(viewer: Viewer) -> bool:
    """Whether it matters which of the viewer's two seats asks to resume."""
    return viewer.cursor.position.rules.scoring == "japanese" and all(map(viewer.holds, Color))


def _resumption(viewer: Viewer, asker: Color) -> Setup:
    """Under Japanese rules the side that did not ask moves first."""
    position = viewer.cursor.position
    return Setup(
        to_move=asker.opponent if position.rules.scoring == "japanese" else position.to_move
    )


def resume_play(viewer: Viewer, color: Color | None = None) -> None:
    """`color` asks. Without it: the viewer's only seat, or of two the one that passed last."""
    node, last = _counted(viewer), viewer.cursor.position.to_move.opponent
    seated = color or any(map(viewer.holds, Color))
    act(viewer, node, _resumption(viewer, actor(viewer, color, last) if seated else last))
