"""The small values that many messages share."""

from typing import assert_never

from gos_engine.record.header import Seat
from gos_engine.record.marks import annotated
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import Outcome
from gos_engine.server import wire
from gos_engine.session.turns import author_of


def problem(error: GosError) -> wire.Problem:
    details = {
        name: problem(detail) if isinstance(detail, GosError) else str(detail)
        for name, detail in error.details.items()
    }
    return wire.Problem(code=error.code, message=str(error), details=details)


def color(side: int) -> wire.Color:
    return 1 if side > 0 else -1


def seat(taken: Seat) -> wire.Seat:
    return wire.Seat(**vars(taken))


def outcome(ended: Outcome) -> wire.Outcome:
    winner = color(ended.winner) if ended.winner else None
    return wire.Outcome(winner=winner, reason=ended.reason, margin=ended.margin)


def row_kind(node: Node) -> wire.RowKind:
    match action := node.action:
        case Move():
            return "pass" if action.point is None else "play"
        case Loss():
            return "resign"
        case Count():
            return "score"
        case Setup():
            resumes = action.to_move and node.number
            return "setup" if action.stones else "resume" if resumes else "note"
        case _:
            assert_never(action)


def row(node: Node) -> wire.Row:
    action, author = node.action, author_of(node)
    move = action if isinstance(action, Move) else None
    return wire.Row(
        node=node.id,
        kind=row_kind(node),
        number=node.number,
        player=color(action.player) if isinstance(action, Move | Loss) else None,
        point=move.point if move else None,
        captured=len(move.captured) if move else 0,
        comment=annotated(node).comment,
        remark=author.remark,
        fallback=author.fallback,
        alternatives=len(node.parent.children) - 1 if node.parent else 0,
        reason=action.reason if isinstance(action, Loss) else None,
    )
