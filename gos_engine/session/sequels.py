"""The games that follow from one: a rematch, another level, or play from one of its positions."""

import copy
from collections.abc import Iterable
from typing import Literal, NamedTuple

from gos_engine.players.ladder import LADDER
from gos_engine.players.spec import FRIEND, Builtin, seat_of
from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.session.retrying import Retry
from gos_engine.session.standings import Board, level_at, matched_steps, rival
from gos_engine.session.summaries import Summary
from gos_engine.session.table import Table
from gos_engine.session.turns import RATED
from gos_engine.session.viewer import Viewer
from gos_engine.storage.sgf.clocks import own_control
from gos_engine.storage.sgf.game_info import without_occasion

Kind = Literal["rematch", "harder", "easier"]


class Sequel(NamedTuple):
    kind: Kind
    level: str = ""


def sequels(viewer: Viewer, games: Iterable[Summary]) -> list[Sequel]:
    """What a finished game offers, the likeliest wish first.

    After a win that is a higher step and after a loss a lower: the one that "Match me" would
    choose, if it lies that way.
    """
    kifu, outcome = viewer.table.kifu, viewer.outcome
    if not viewer.table.home.plays or viewer.phase != "over":
        return []
    if viewer.table.friends:
        open_ = viewer.side and not (
            viewer.table.running or viewer.table.pending.offer or viewer.table.sequel
        )
        return [Sequel("rematch")] if open_ else []
    faced = rival(kifu.header.seats[Color.BLACK], kifu.header.seats[Color.WHITE])
    if not (faced and outcome and outcome.winner):
        return [Sequel("rematch")]
    (color, step), matched = faced, matched_steps(games)[Board.of(kifu.rules.topology)]
    if outcome.winner != color and step + 1 < len(LADDER):
        return [Sequel("harder", level_at(max(matched, step + 1))), Sequel("rematch")]
    if outcome.winner == color and step:
        return [Sequel("rematch"), Sequel("easier", level_at(min(matched, step - 1)))]
    return [Sequel("rematch")]


def sequel(viewer: Viewer, kinds: Iterable[Kind], games: Iterable[Summary]) -> Kifu:
    """A new game with this one's board, rules, clock and seats, but for the level. Friends swap."""
    chosen = next((it for it in sequels(viewer, games) if it.kind in kinds), None)
    if chosen is None:
        raise GosError("no_sequel", "No such game follows from here.")
    return rematch(viewer.table, chosen.level)


def rematch(table: Table, level: str = "") -> Kifu:
    source = table.kifu
    kifu = new_kifu(source.rules, source.header.side)
    kifu.header.time_control = own_control(source)
    for color, seat in source.header.seats.items():
        anew = seat_of(Builtin(level)) if level and seat.who == "builtin" else copy.copy(seat)
        kifu.header.seats[color.opponent if table.friends else color] = anew
    return kifu


def regretted(viewer: Viewer) -> Node | None:
    """The move that a game continued from here would let the person make again.

    At the end of an unfinished line there is nothing to regret yet.
    """
    if isinstance(retry := viewer.exercise, Retry) and retry.posed_at is viewer.cursor.node:
        return retry.mistake.node if retry.mistake else None
    node, seats = viewer.cursor.node, viewer.table.kifu.header.seats
    own = isinstance(node.action, Move) and seats[node.action.player].who == "human"
    return node if own and (node.children or viewer.result) else None


def needs_opponent(viewer: Viewer) -> bool:
    """Whether this is a friend's game, or a record of two people that was only looked through."""
    seats = {seat.who for seat in viewer.table.kifu.header.seats.values()}
    return FRIEND in seats or (not viewer.table.home.plays and seats == {"human"})


def continuation(viewer: Viewer, player: Seat, opponent: Seat | None) -> Kifu:
    """An unfinished game from the viewer's place, with nothing of the source's occasion.

    It keeps the source's seats, unless there is an `opponent` for `player`.
    """
    viewer.require_analyst()  # which the new game would have
    source, again = viewer.table.kifu, regretted(viewer)
    kifu = Kifu(source.rules, Header(side=source.header.side, extra={RATED: False}))
    kifu.root.comment = source.root.comment
    kifu.root.properties = without_occasion(source.root.properties)
    cursor = Cursor(kifu)
    for node in again.lineage()[1:-1] if again else viewer.cursor.path[1:]:
        if not isinstance(node.action, Loss | Count):
            twin = cursor.append(node.action, force=True)
            twin.forced, twin.comment = node.forced, node.comment
            twin.properties, twin.extra = without_occasion(node.properties), node.extra
    mine = again.action.player if again and isinstance(again.action, Move) else None
    mine = mine or cursor.position.to_move
    if cursor.position.ended or mine != cursor.position.to_move:
        cursor.append(Setup(to_move=mine))
    kifu.take_over(cursor)
    seats = {mine: player, mine.opponent: opponent} if opponent else source.header.seats
    kifu.header.seats = {color: copy.copy(seats[color]) for color in Color}
    return kifu
