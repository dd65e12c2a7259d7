"""Playing a game, and counting it."""

from typing import assert_never

from gos_engine.rules.color import Color
from gos_engine.server import methods
from gos_engine.server.client import Client, Role
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, guest_request, request
from gos_engine.session import acts, agreement, playing
from gos_engine.session.viewer import Viewer, not_your_seat


@act("gos/play", Role.PLAYER)
def play(viewer: Viewer, params: methods.Play) -> None:
    point = acts.typed_point(viewer, params.text) if params.point is None else params.point
    acts.point_at(viewer, point, params.revision)


@act("gos/pass", Role.PLAYER)
def pass_(viewer: Viewer, params: methods.Mutation) -> None:
    acts.point_at(viewer, None, params.revision)


@act("gos/undo", Role.PLAYER)
def undo(viewer: Viewer, params: methods.GameRef) -> None:
    playing.undo(viewer)


@act("gos/redo")
def redo(viewer: Viewer, params: methods.GameRef) -> None:
    playing.redo(viewer)


@act("gos/resign", Role.PLAYER)
def resign(viewer: Viewer, params: methods.Demand) -> None:
    viewer.expect(params.revision)
    playing.resign(viewer, Color(params.color) if params.color else None)


@guest_request("gos/acceptScore", Role.PLAYER)
async def accept_score(client: Client, params: methods.Mutation) -> None:
    viewer = client[params.game]
    await agreement.accept_score(viewer, params.revision)
    await viewer.settled()


@act("gos/resumePlay", Role.PLAYER)
def resume_play(viewer: Viewer, params: methods.Demand) -> None:
    viewer.expect(params.revision)
    agreement.resume_play(viewer, Color(params.color) if params.color else None)


@request("gos/setSeat")
async def set_seat(desk: Desk, params: methods.SeatChange) -> None:
    spec = await desk.checked(params.seat, desk[params.game].table.kifu.rules)
    viewer = desk[params.game]
    if viewer.exercise:
        viewer.require_free()
    friends = viewer.table.friends
    viewer.table.set_seats({Color(params.color): spec})
    await desk.door.reseated(viewer.table, friends)


@act("gos/attend", Role.PLAYER)
def attend(viewer: Viewer, params: methods.Attendance) -> None:
    viewer.attend(params.present)


@act("gos/think")
def think(viewer: Viewer, params: methods.Think) -> None:
    viewer.table.start(fallback=params.fallback)


@act("gos/cancel", Role.PLAYER)
def cancel(viewer: Viewer, params: methods.Cancel) -> None:
    match params.what:
        case "turn":
            if not viewer.hosts:
                raise not_your_seat()
            viewer.table.stop_thinking()
        case "advice":
            viewer.advice.set_live(viewer.cursor.position, on=False)
            viewer.stirred()
        case "review":
            viewer.review.job.cancel()
            viewer.table.stir()
        case "dead":
            agreement.skip_proposal(viewer)
        case _:
            assert_never(params.what)
