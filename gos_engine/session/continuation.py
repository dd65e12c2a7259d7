"""A new game that goes on from a place in another."""

from collections.abc import Callable

from gos_engine.players.spec import Person, PlayerSpec, seat_of, spec_of
from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.session.viewer import Viewer
from gos_engine.storage.sgf.game_info import without_occasion


def continuation(source: Kifu, last: Node) -> Kifu:
    """An unfinished game made of the path to `last`, with nothing of the source's occasion."""
    kifu = Kifu(source.rules, Header(side=source.header.side))
    kifu.root.comment = source.root.comment
    kifu.root.properties = without_occasion(source.root.properties)
    cursor = Cursor(kifu)
    for node in last.lineage()[1:]:
        if not isinstance(node.action, Loss | Count):
            twin = cursor.append(node.action, force=True)
            twin.forced, twin.comment = node.forced, node.comment
            twin.properties, twin.extra = without_occasion(node.properties), node.extra
    if cursor.position.ended:
        cursor.append(Setup(to_move=cursor.position.to_move))
    kifu.take_over(cursor)
    return kifu


def retry(viewer: Viewer, opponent: Callable[[], PlayerSpec]) -> Kifu:
    """From before the person's move at the cursor, against the same opponent.

    A record that was only looked through has none, and gets `opponent`.
    """
    source, node = viewer.table.kifu, viewer.cursor.node
    specs = {color: spec_of(seat) for color, seat in source.header.seats.items()}
    people = [color for color in Color if isinstance(specs[color], Person)]
    move = node.action
    # At the end of an unfinished line there is nothing to regret yet.
    regrets = isinstance(move, Move) and move.player in people and (node.children or viewer.result)
    kifu = continuation(source, node.parent if regrets and node.parent else node)
    kifu.header.seats = {color: seat_of(spec) for color, spec in specs.items()}
    if len(people) == len(Color) and not viewer.table.home.plays:
        mine = move.player if regrets and isinstance(move, Move) else kifu.position.to_move
        kifu.header.seats = {mine: Seat(), mine.opponent: seat_of(opponent())}
    return kifu
