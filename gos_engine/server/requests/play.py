"""Playing a game, and counting it."""

from typing import assert_never

from gos_engine.rules.color import Color
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, request
from gos_engine.session import acts, agreement, playing
from gos_engine.session.viewer import Viewer


@act("gos/play")
def play(viewer: Viewer, params: methods.Play) -> None:
    point = acts.typed_point(viewer, params.text) if params.point is None else params.point
    acts.point_at(viewer, point, params.revision)


@act("gos/pass")
def pass_(viewer: Viewer, params: methods.Mutation) -> None:
    acts.point_at(viewer, None, params.revision)


@act("gos/undo")
def undo(viewer: Viewer, params: methods.GameRef) -> None:
    playing.undo(viewer)


@act("gos/redo")
def redo(viewer: Viewer, params: methods.GameRef) -> None:
    playing.redo(viewer)


@act("gos/resign")
def resign(viewer: Viewer, params: methods.Demand) -> None:
    viewer.expect(params.revision)
    playing.resign(viewer, Color(params.color) if params.color else None)


@request("gos/acceptScore")
async def accept_score(desk: Desk, params: methods.Mutation) -> None:
    viewer = desk[params.game]
    await agreement.accept_score(viewer, params.revision)
    await viewer.settled()


@act("gos/resumePlay")
def resume_play(viewer: Viewer, params: methods.Demand) -> None:
    viewer.expect(params.revision)
    agreement.resume_play(viewer, Color(params.color) if params.color else None)


@request("gos/setSeat")
async def set_seat(desk: Desk, params: methods.SeatChange) -> None:
    spec = await desk.checked(params.seat, desk[params.game].table.kifu.rules)
    desk[params.game].require_free()
    desk[params.game].table.set_seats({Color(params.color): spec})


@act("gos/attend")
def attend(viewer: Viewer, params: methods.Attendance) -> None:
    viewer.attend(params.present)


@act("gos/think")
def think(viewer: Viewer, params: methods.Think) -> None:
    viewer.require_seat()
    viewer.table.start(fallback=params.fallback)


@act("gos/cancel")
def cancel(viewer: Viewer, params: methods.Cancel) -> None:
    match params.what:
        case "turn":
            viewer.require_seat()
            viewer.table.stop_thinking()
        case "advice":
            viewer.advice.set_live(viewer.cursor.position, on=False)
            viewer.stirred()
        case "review":
            viewer.review.job.cancel()
            viewer.stirred()
        case "dead":
            agreement.skip_proposal(viewer)
        case _:
            assert_never(params.what)
