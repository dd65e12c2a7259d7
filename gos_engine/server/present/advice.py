"""What the analyst has found: hints, an estimate and a review."""

from gos_engine.server import wire
from gos_engine.server.present.parts import color
from gos_engine.session.viewer import Viewer


def hints(viewer: Viewer) -> list[wire.Hint]:
    mover = viewer.cursor.position.to_move
    return [
        wire.Hint(
            point=found.point,
            win_rate=found.value.win_rate(mover) if found.value else None,
            lead=round(found.value.lead(mover), 1) if found.value else None,
            line=list(found.line),
            captures=[(move, at) for move, stones in enumerate(found.captures) for at in stones],
        )
        for found in viewer.advice.hints
    ]


def estimate(viewer: Viewer) -> wire.Estimate | None:
    if viewer.advice.estimate is None:
        return None
    ownership, lead = viewer.advice.estimate
    return wire.Estimate(
        ownership=[(point, round(owner, 2)) for point, owner in ownership.items()],
        lead=None if lead is None else round(lead, 1),
    )


def review(viewer: Viewer) -> wire.Review | None:
    if not viewer.review.asked or viewer.table.contested:
        return None
    line = viewer.line.nodes
    account = viewer.review.account(line)
    return wire.Review(
        running=viewer.review.job.running,
        complete=not account.looks_left,
        total=len(line),
        left=account.looks_left,
        analyst=account.analyst,
        rough=account.rough,
        win_rates=[(node.id, it.win) for node, it in account.judged],
        leads=[(node.id, it.lead) for node, it in account.judged],
        mistakes=[
            wire.Mistake(
                depth=it.node.depth, player=color(it.player), points=it.points, better=it.better
            )
            for it in account.mistakes
        ],
    )
