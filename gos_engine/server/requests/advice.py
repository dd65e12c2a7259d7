"""Asking the analyst. What it finds is in the game's status, where every view sees it.

A hint, an estimate and a review are answered when the search ends, or is overtaken.
"""

from gos_engine.rules.color import COLORS
from gos_engine.server import methods
from gos_engine.server.client import Client, Role
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, guest_request, request
from gos_engine.session import acts
from gos_engine.session.retrying import Retry
from gos_engine.session.viewer import Viewer


@guest_request("gos/hint", Role.PLAYER)
async def hint(client: Client, params: methods.Question) -> None:
    viewer = client[params.game]
    viewer.require_analyst()
    viewer.advice.start_hint(viewer.cursor.position, params.region)
    viewer.stirred()
    await viewer.advice.job.wait()


@guest_request("gos/estimate", Role.PLAYER)
async def estimate(client: Client, params: methods.GameRef) -> None:
    viewer = client[params.game]
    viewer.require_analyst()
    viewer.advice.start_estimate(viewer.cursor.position)
    viewer.stirred()
    await viewer.advice.job.wait()


@act("gos/analyseLive")
def analyse_live(viewer: Viewer, params: methods.LiveAnalysis) -> None:
    if params.on:
        viewer.require_analyst()
    viewer.advice.set_live(viewer.cursor.position, params.on, params.region)
    viewer.stirred()


@guest_request("gos/review", Role.PLAYER)
async def review(client: Client, params: methods.GameRef) -> None:
    await _review(client[params.game], deeper=False)


@request("gos/reviewDeeper")
async def review_deeper(desk: Desk, params: methods.GameRef) -> None:
    await _review(desk[params.game], deeper=True)


async def _review(viewer: Viewer, *, deeper: bool) -> None:
    viewer.require_analyst()
    if isinstance(viewer.exercise, Retry):  # whose mistakes and points are about to change
        acts.step_retry(viewer, "leave")
    viewer.review.start(viewer.line.nodes, deeper=deeper)
    viewer.table.stir()
    await viewer.review.job.wait()


@request("gos/retry")
async def retry(desk: Desk, params: methods.Retrying) -> None:
    viewer = desk[params.game]
    if params.step != "begin":
        acts.step_retry(viewer, params.step)
        return
    viewer.review.job.cancel()  # tries are graded against the list as it stands
    if params.side is None:
        acts.retry_mistakes(viewer, acts.own_side(viewer, desk.profile.name))
    else:
        acts.retry_mistakes(viewer, COLORS.get(params.side))
