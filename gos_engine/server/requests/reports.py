"""Writing a review to a file."""

import asyncio

from gos_engine.server import methods
from gos_engine.server.desk import Desk, absolute
from gos_engine.server.registry import request
from gos_engine.session.document import Document
from gos_engine.session.reporting import report_of
from gos_engine.storage.games import write_file
from gos_engine.storage.reviews.targets import encoder_for


@request("gos/exportReview")
async def export_review(desk: Desk, params: methods.ReviewExport) -> None:
    viewer, path = desk[params.game], absolute(params.path)
    home, line = viewer.table.home, viewer.line.nodes
    encode = encoder_for(path, [home.path] if isinstance(home, Document) else [])
    report = report_of(home.kifu, line, viewer.review.account(line))
    data = encode(report, desk.staff.preferences.language)
    await asyncio.to_thread(write_file, path, [data], replace=True)
