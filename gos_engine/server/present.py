"""A match, in the terms of the wire."""

from dataclasses import asdict
from typing import Literal

from gos_engine.match.homes import SgfHome
from gos_engine.match.line import Difference
from gos_engine.match.match import Match
from gos_engine.match.turns import author_of
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import outcome_of
from gos_engine.server import wire

_ATARIS = 100  # the largest groups


def problem(error: GosError) -> wire.Problem:
    details = {
        name: problem(detail) if isinstance(detail, GosError) else str(detail)
        for name, detail in error.details.items()
    }
    return wire.Problem(code=error.code, message=str(error), details=details)


def _color(color: int) -> wire.Color:
    return 1 if color > 0 else -1


def _kind(node: Node) -> Literal["play", "pass", "resign", "setup", "resume", "note", "score"]:
    action = node.action
    if isinstance(action, Move):
        return "pass" if action.point is None else "play"
    if isinstance(action, Loss):
        return "resign"
    if isinstance(action, Count):
        return "score"
    return "setup" if action.stones else "resume" if action.to_move and node.number else "note"


def _row(node: Node) -> wire.Row:
    action, author = node.action, author_of(node)
    move = action if isinstance(action, Move) else None
    return wire.Row(
        node=node.id,
        kind=_kind(node),
        number=node.number,
        player=_color(action.player) if isinstance(action, Move | Loss) else None,
        point=move.point if move else None,
        captured=len(move.captured) if move else 0,
        comment=node.comment,
        remark=author.remark,
        fallback=author.fallback,
        alternatives=len(node.parent.children) - 1 if node.parent else 0,
    )


def _branches(parent: Node | None) -> list[wire.Branch]:
    children = parent.children if parent else []
    return [wire.Branch(row=_row(child), main=child is children[0]) for child in children]


def _counting(match: Match) -> wire.Counting | None:
    if match.counting is None:
        return None
    score, dead, territory = match.counting.tally
    return wire.Counting(
        area=wire.Tally(black=score.black, white=score.white),
        result=str(outcome_of(score)),
        dead=list(dead),
        territory=[(point, _color(owner)) for point, owner in territory],
    )


def _ataris(match: Match) -> list[wire.Atari]:
    board = match.kifu.position.board
    groups = sorted(match.line.ataris, key=lambda group: (-len(group.stones), min(group.stones)))
    return [
        wire.Atari(
            color=_color(board.at(stones[0])),
            size=len(stones),
            stone=board.topology.point(min(stones)),
            liberty=board.topology.point(min(liberties)),
        )
        for stones, liberties in groups[:_ATARIS]
    ]


def _estimate(match: Match) -> wire.Estimate | None:
    ownership, position = match.advice.ownership, match.kifu.position
    if ownership is None:
        return None
    whole = len(ownership) == position.topology.size
    return wire.Estimate(
        ownership=[(point, round(owner, 2)) for point, owner in ownership.items()],
        lead=round(sum(ownership.values()) - position.rules.komi, 1) if whole else None,
    )


def _review(match: Match) -> wire.Review | None:
    if (review := match.review) is None:
        return None
    return wire.Review(
        running=match.reviewing.running,
        total=len(review.nodes),
        win_rates=[(node.id, round(rate, 3)) for node, rate in review.win_rates.items()],
        mistakes=[
            wire.Mistake(node=node.id, loss=round(loss, 3), better=better)
            for node, loss, better in review.mistakes()
        ],
    )


def _working(match: Match) -> Literal["hint", "estimate", "dead"] | None:
    if match.advice.job.running:
        return match.advice.subject
    return "dead" if match.counting and match.counting.proposal.running else None


def _status(match: Match) -> wire.Status:
    kifu = match.kifu
    position, cursor, turn = kifu.position, kifu.cursor, kifu.position.turn
    on_main_line, counting = match.on_main_line, _counting(match)
    live, computer = on_main_line and not cursor.children, match.computer_to_move
    if isinstance(turn.ending, Count) and counting:
        result = counting.result  # already counted, which on a huge board takes a while
    else:
        result = kifu.result if turn.ending or (live and kifu.header.result) else ""
    return wire.Status(
        phase=match.phase,
        to_move=_color(turn.to_move),
        depth=cursor.depth,
        node=cursor.id,
        on_main_line=on_main_line,
        live=live,
        last_move=cursor.action.point if isinstance(cursor.action, Move) else None,
        ko=None if turn.ko_index is None else position.topology.point(turn.ko_index),
        captures=wire.Tally(black=turn.black_captures, white=turn.white_captures),
        black=wire.Seat(**asdict(kifu.header.seats[Color.BLACK])),
        white=wire.Seat(**asdict(kifu.header.seats[Color.WHITE])),
        can_play=not (position.ended or computer or match.home.read_only),
        can_undo=match.undo_target() is not None,
        thinking=match.thinker if match.turn.running else None,
        waiting=computer and not match.turn.running,
        working=_working(match),
        fault=problem(match.turn.fault) if match.turn.fault else None,
        read_only=problem(match.home.read_only) if match.home.read_only else None,
        result=result,
        counting=counting,
        ataris=_ataris(match),
        hints=[wire.Hint(point=hint.point, win_rate=hint.win_rate) for hint in match.advice.hints],
        estimate=_estimate(match),
        review=_review(match),
        comment=cursor.comment,
        next=_branches(cursor),
        siblings=_branches(cursor.parent),
        tokens=kifu.header.tokens,
        edits=match.edits,
    )


def snapshot(game: str, name: str, match: Match) -> wire.Snapshot:
    home, position = match.home, match.kifu.position
    sgf = home if isinstance(home, SgfHome) else None
    stones = position.board.cells.items()
    return wire.Snapshot(
        game=game,
        kind="sgf" if sgf else "folder",
        name=name,
        shape=position.topology.shape,
        komi=position.rules.komi,
        ko_rule=position.rules.ko,
        handicap=match.kifu.rules.handicap,
        titles=sgf.titles if sgf else [],
        index=sgf.index if sgf else 0,
        warnings=[problem(warning) for warning in home.warnings],
        revision=match.revision,
        stones=[(position.topology.point(index), _color(color)) for index, color in stones],
        rows=[_row(node) for node in match.line.nodes[1:]],
        status=_status(match),
    )


def change(game: str, match: Match, difference: Difference) -> wire.Change:
    board = match.kifu.position.board
    colors = [(point, board.at(board.topology.index(point))) for point in sorted(difference.points)]
    kept = max(difference.kept, 1)  # the root has no row
    return wire.Change(
        game=game,
        revision=match.revision,
        added=[(point, _color(color)) for point, color in colors if color],
        removed=[point for point, color in colors if not color],
        kept=kept - 1,
        rows=[_row(node) for node in match.line.nodes[kept:]],
        status=_status(match),
    )
