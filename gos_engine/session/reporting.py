"""From the analyst's account of a line to the report that people read."""

import itertools
import statistics

from gos_engine.analysis.katago.query import unsupported
from gos_engine.analysis.trust import BUILTIN
from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.session.appraisal import Account, Mistake
from gos_engine.storage.judgements import Judgement
from gos_engine.storage.reviews.report import Lapse, Report


def require_moves(line: list[Node]) -> None:
    if not line[-1].number:
        raise GosError("review_no_moves", "This game has no moves to review.")


def report_of(kifu: Kifu, line: list[Node], account: Account) -> Report:
    """Half a review would pass for a whole one in a file, so it is refused."""
    require_moves(line)
    if account.looks_left:
        raise GosError("review_unfinished", "Analyse the game to its end first.")
    judged = dict(account.judged)
    turns = [
        (node.action, judged[parent], judged[node])
        for parent, node in itertools.pairwise(line)
        if isinstance(node.action, Move)
    ]
    losses: dict[Color, list[float]] = {color: [] for color in Color}
    for move, before, after in turns:
        losses[move.player].append(_loss(move, before, after))
    means = {color: statistics.fmean(own) for color, own in losses.items() if own}
    cursor, mistakes = Cursor(kifu), sorted(account.mistakes, key=lambda it: it.node.depth)
    return Report(
        kifu,
        line,
        analyst="" if account.analyst == BUILTIN else account.analyst,
        leads=[turns[0][1].lead, *(after.lead for _, _, after in turns)],
        mistakes=[lapse for it in mistakes if (lapse := _lapse(cursor, it)).better],
        mean_loss={} if account.rough else means,
        rough=account.rough,
        katago_helps=account.rough and not unsupported(kifu.rules),
    )


def _loss(move: Move, before: Judgement, after: Judgement) -> float:
    """What a move seems to gain, or the analyst's own move to lose, is the analyst's error."""
    is_best = before.to_move == move.player and before.best == move.point
    return 0 if is_best else max((before.lead - after.lead) * move.player, 0)


def _lapse(cursor: Cursor, mistake: Mistake) -> Lapse:
    """Its line goes as far as the rules allow, since kept analysis is only what a file says."""
    node = mistake.node
    assert node.parent and isinstance(node.action, Move)
    cursor.goto(node.parent)
    position, better = cursor.position.copy(), []
    for point in mistake.line or (mistake.better,):
        try:
            better.append(position.play(point))
        except IllegalMove:
            break
    return Lapse(node, node.action, mistake.points, tuple(better))
