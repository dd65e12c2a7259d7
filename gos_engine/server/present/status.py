"""How a game stands where someone is looking at it."""

import itertools
from dataclasses import asdict
from typing import Literal

from gos_engine.record.marks import annotated
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.outcome import outcome_of
from gos_engine.rules.scoring import Tally
from gos_engine.server import wire
from gos_engine.server.present.advice import estimate, hints, review
from gos_engine.server.present.guests import friends, problem_for, seat_for
from gos_engine.server.present.parts import color, outcome, row
from gos_engine.session import acts, agreement, playing, sequels
from gos_engine.session.document import Document
from gos_engine.session.homes import Home
from gos_engine.session.retrying import Retry
from gos_engine.session.studying import Studying
from gos_engine.session.timekeeper import clock_at
from gos_engine.session.viewer import Viewer
from gos_engine.storage.sgf.marks import marks_of, visible_points

_ATARIS = 100  # the largest groups


def _branches(parent: Node | None) -> list[wire.Branch]:
    children = parent.children if parent else []
    return [wire.Branch(row=row(child), main=child is children[0]) for child in children]


def _sum(tally: Tally) -> wire.Sum:
    score = tally.score
    black, white = (tally.holdings[side]._asdict() for side in (Color.BLACK, Color.WHITE))
    bonus = score.komi + score.compensation
    return wire.Sum(
        black=wire.Terms(**black, komi=None, compensation=None, total=score.black),
        white=wire.Terms(
            **white, komi=score.komi, compensation=score.compensation, total=score.white + bonus
        ),
    )


def _counting(viewer: Viewer) -> wire.Counting | None:
    if viewer.counting.reckoning is None:
        return None
    tally, dead, territory = viewer.counting.reckoning
    return wire.Counting(
        outcome=outcome(outcome_of(tally.score)),
        sum=_sum(tally),
        dead=list(dead),
        territory=[(point, color(owner)) for point, owner in territory],
        forced=[(point, color(owner)) for point, owner in tally.forced.items()],
        lifted=list(tally.lifted),
        doubts=sorted({point for points in tally.doubts for point in points}),
    )


def _clocks(viewer: Viewer) -> wire.Clocks | None:
    """A game in play shows its own clocks wherever the cursor is, since they run on."""
    table, control = viewer.table, viewer.table.kifu.header.time_control
    if control is None:
        return None
    cursor = table.kifu.end if table.running else viewer.cursor
    flagged = viewer.outcome and viewer.outcome.reason == "time" and viewer.outcome.winner

    def face(side: Color) -> wire.ClockFace:
        clock = clock_at(cursor, side, control)
        spent = table.clocks.keeper.spent if side == table.to_move else 0
        left, period = control.during(clock, control.lasts(clock) if flagged == -side else spent)
        return wire.ClockFace(main=left.main, periods=left.periods, period=period)

    running = color(table.to_move) if table.to_move and table.clocks.keeper.running else None
    return wire.Clocks(black=face(Color.BLACK), white=face(Color.WHITE), running=running)


def _ataris(viewer: Viewer) -> list[wire.Atari]:
    board = viewer.cursor.position.board
    groups = sorted(viewer.line.ataris, key=lambda group: (-len(group.stones), min(group.stones)))
    return [
        wire.Atari(
            color=color(board.at(stones[0])),
            size=len(stones),
            stone=board.topology.point(min(stones)),
            liberty=board.topology.point(min(liberties)),
        )
        for stones, liberties in groups[:_ATARIS]
    ]


def _working(viewer: Viewer) -> Literal["hint", "estimate", "dead", "count"] | None:
    if viewer.counting.is_proposing(viewer.cursor.node):
        return "dead"
    if viewer.counting.summing.running:
        return "count"
    return viewer.advice.subject if viewer.advice.job.running else None


def _document(home: Home) -> wire.DocumentState | None:
    if not isinstance(home, Document):
        return None
    return wire.DocumentState(
        serial=home.edits.serial,
        can_undo=bool(home.edits.done),
        can_redo=bool(home.edits.undone),
        digest=home.digest,
    )


def _retry(viewer: Viewer) -> wire.Retry | None:
    if not isinstance(retry := viewer.exercise, Retry):
        return None
    mistake = retry.mistake
    return wire.Retry(
        side=color(retry.side) if retry.side else None,
        at=retry.at,
        count=len(retry.mistakes),
        row=row(mistake.node) if mistake else None,
        points=mistake.points if mistake else 0,
        posed=retry.posed_at is viewer.cursor.node,
        tries=[
            wire.Try(
                point=point,
                points=verdict.points if verdict else None,
                grade=retry.grade(point, verdict) if verdict else None,
            )
            for point, verdict in retry.tries
        ],
        answered=retry.answered,
    )


def _start(line: list[Node]) -> int:
    opening = itertools.takewhile(lambda node: isinstance(node.action, Setup), line)
    return max(node.depth if node.action != Setup() else 0 for node in opening)


def status(viewer: Viewer) -> wire.Status:
    table, node, position = viewer.table, viewer.cursor.node, viewer.cursor.position
    header, turn, topology = table.kifu.header, position.turn, position.topology
    plays_as, replaces = acts.plays_as(viewer) or (None, False)
    notes, advice, regretted = annotated(node), viewer.advice, sequels.regretted(viewer)
    mover = seat_for(viewer, header.seats[table.kifu.position.to_move])
    return wire.Status(
        activity=viewer.activity,
        present=viewer.present,
        phase=viewer.phase,
        to_move=color(turn.to_move),
        depth=node.depth,
        start=_start(viewer.line.nodes),
        node=node.id,
        place=viewer.place,
        on_main_line=viewer.on_main_line,
        live=viewer.live,
        running=table.running,
        game_to_move=color(table.to_move) if table.to_move else None,
        last_move=node.action.point if isinstance(node.action, Move) else None,
        ko=None if turn.ko_index is None else topology.point(turn.ko_index),
        captures=wire.Tally(black=turn.black_captures, white=turn.white_captures),
        black=seat_for(viewer, header.seats[Color.BLACK]),
        white=seat_for(viewer, header.seats[Color.WHITE]),
        plays_as=color(plays_as) if plays_as else None,
        replaces=replaces,
        may_resign=list(map(color, playing.may_resign(viewer))),
        asks_who_resumes=agreement.asks_who_resumes(viewer),
        can_edit=viewer.refusal() is None,
        can_mark=viewer.refusal(own_turn=viewer.live) is None,
        may_analyse=viewer.may_analyse,
        company=friends(viewer),
        can_undo=playing.can_undo(viewer),
        can_redo=bool(table.home.edits.undone) and viewer.refusal() is None,
        regretted=regretted.number if regretted else None,
        document=_document(table.home),
        thinking=(mover.name or mover.who) if table.turn.running else None,
        waiting=viewer.hosts and table.computer_to_move and not table.turn.running,
        working=_working(viewer),
        fault=problem_for(viewer, table.turn.fault if viewer.hosts else None),
        advice_fault=problem_for(viewer, advice.job.fault),
        read_only=problem_for(viewer, table.home.read_only),
        notice=problem_for(viewer, viewer.notice),
        result=viewer.result,
        outcome=outcome(viewer.outcome) if viewer.outcome else None,
        counting=_counting(viewer),
        clocks=_clocks(viewer),
        ataris=_ataris(viewer),
        analyst=table.staff.analyst(position.rules).name if viewer.may_analyse else "",
        lacks_katago=viewer.owns and table.staff.lacks_katago(position.rules),
        analysing_live=advice.live,
        region=sorted(advice.region) if advice.region else None,
        hints=hints(viewer),
        estimate=estimate(viewer),
        review=review(viewer),
        better=acts.better_move(viewer),
        retry=_retry(viewer),
        comment=notes.comment,
        marks=[wire.Mark(**asdict(mark)) for mark in marks_of(notes.properties, topology)],
        visible=visible_points(viewer.cursor.path, topology),
        next=_branches(node),
        siblings=_branches(node.parent),
        tokens=header.tokens if viewer.hosts else 0,
        edits=table.changes,
        guesses=viewer.exercise.plays if isinstance(viewer.exercise, Studying) else 0,
    )
