"""Playing a game, and counting it."""

from typing import assert_never

from gos_engine.rules.color import Color
from gos_engine.rules.notation import parse_point
from gos_engine.rules.topology import Point
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, request
from gos_engine.session import playing
from gos_engine.session.viewer import Viewer


def _point(viewer: Viewer, params: methods.PointMutation) -> Point:
    position = viewer.cursor.position
    if params.point is None:
        return parse_point(params.text or "", position.topology, position.last_stone)
    return params.point


@act("gos/play")
def play(viewer: Viewer, params: methods.Play) -> None:
    viewer.expect(params.revision)
    playing.play(viewer, _point(viewer, params), params.instead)


@act("gos/pass")
def pass_(viewer: Viewer, params: methods.Pass) -> None:
    viewer.expect(params.revision)
    playing.play(viewer, None, params.instead)


@act("gos/undo")
def undo(viewer: Viewer, params: methods.Demand) -> None:
    viewer.expect(params.revision)
    playing.undo(viewer)


@act("gos/redo")
def redo(viewer: Viewer, params: methods.GameRef) -> None:
    playing.redo(viewer)


@act("gos/resign")
def resign(viewer: Viewer, params: methods.Resignation) -> None:
    viewer.expect(params.revision)
    playing.resign(viewer, Color(params.color) if params.color else None)


@act("gos/toggleDead")
def toggle_dead(viewer: Viewer, params: methods.PointMutation) -> None:
    viewer.expect(params.revision, "proposal")
    playing.toggle_dead(viewer, _point(viewer, params))


@act("gos/acceptScore")
def accept_score(viewer: Viewer, params: methods.Mutation) -> None:
    viewer.expect(params.revision, "marks")
    playing.accept_score(viewer)


@act("gos/resumePlay")
def resume_play(viewer: Viewer, params: methods.Mutation) -> None:
    viewer.expect(params.revision)
    playing.resume_play(viewer)


@request("gos/setSeat")
async def set_seat(desk: Desk, params: methods.SeatChange) -> None:
    table = desk[params.game].table
    table.set_seat(Color(params.color), desk.staff.checked(params.seat, table.kifu.rules))


@act("gos/think")
def think(viewer: Viewer, params: methods.Think) -> None:
    viewer.table.start(fallback=params.fallback)


@act("gos/cancel")
def cancel(viewer: Viewer, params: methods.Cancel) -> None:
    match params.what:
        case "turn":
            viewer.table.stop_thinking()
        case "advice":
            viewer.advice.set_live(viewer.cursor.position, on=False)
            viewer.stirred()
        case "review":
            viewer.review.job.cancel()
            viewer.stirred()
        case "dead":
            playing.skip_proposal(viewer)
        case _:
            assert_never(params.what)
