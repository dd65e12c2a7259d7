"""Asking the analyst. What it finds is in the game's status, where every view sees it.

A hint, an estimate and a review are answered when the search ends, or is overtaken.
"""

from gos_engine.rules.color import COLORS
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.registry import act, request
from gos_engine.session import acts
from gos_engine.session.retrying import Retry
from gos_engine.session.viewer import Viewer


@request("gos/hint")
async def hint(desk: Desk, params: methods.Question) -> None:
    viewer = desk[params.game]
    viewer.advice.start_hint(viewer.cursor.position, params.region)
    viewer.stirred()
    await viewer.advice.job.wait()


@request("gos/estimate")
async def estimate(desk: Desk, params: methods.GameRef) -> None:
    viewer = desk[params.game]
    viewer.advice.start_estimate(viewer.cursor.position)
    viewer.stirred()
    await viewer.advice.job.wait()


@act("gos/analyseLive")
def analyse_live(viewer: Viewer, params: methods.LiveAnalysis) -> None:
    viewer.advice.set_live(viewer.cursor.position, params.on, params.region)
    viewer.stirred()


@request("gos/review")
async def review(desk: Desk, params: methods.GameRef) -> None:
    await _review(desk[params.game], deeper=False)


@request("gos/reviewDeeper")
async def review_deeper(desk: Desk, params: methods.GameRef) -> None:
    await _review(desk[params.game], deeper=True)


async def _review(viewer: Viewer, *, deeper: bool) -> None:
    if isinstance(viewer.exercise, Retry):  # whose mistakes and points are about to change
        acts.step_retry(viewer, "leave")
    viewer.review.start(viewer.line.nodes, deeper=deeper)
    viewer.stirred()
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
