"""A computer's turn at a table."""

import contextlib
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from gos_engine.players.protocol import Choice, Forfeit, prepare
from gos_engine.players.roster import player_for
from gos_engine.players.spec import Builtin, Gtp
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError, IllegalMove
from gos_engine.session.timekeeper import limit_for
from gos_engine.session.turns import action_of, signed, was_disputed
from gos_engine.storage.sgf.clocks import own_control

if TYPE_CHECKING:
    from gos_engine.session.table import Table


async def take_turn(table: "Table", fallback: bool) -> None:
    """With `fallback`, the built-in opponent moves in the place of whoever has the seat."""
    position, staff = table.kifu.position.copy(), table.staff
    color = position.to_move
    seat, spec = table.kifu.header.seats[color], table.seating.specs[color]
    async with contextlib.AsyncExitStack() as stack:
        if fallback:
            player = player_for(Builtin("normal"), staff.options)
            stack.push_async_callback(player.close)
        elif isinstance(spec, Builtin) and was_disputed(table.kifu.end.path):
            player = staff.captor(spec)
            stack.push_async_callback(player.close)
        else:
            player = await table.seating.player(color)
        await prepare(player, position.rules)  # starting a program is not thinking
        if own_control(table.kifu):
            table.clocks.run(color)
            table.stir()
        limit = limit_for(table.kifu, color, table.clocks.keeper.spent, staff.seconds)
        began = time.perf_counter()
        choice = await player.choose(position, limit)
        staff.note(color, choice, time.perf_counter() - began)
    name = (seat.name or seat.who) if fallback else player.name
    if isinstance(spec, Gtp):
        seat.name = name  # known once it has started
    _record(table, color, replace(choice, fallback=True) if fallback else choice, name)


def _record(table: "Table", color: Color, choice: Choice, name: str) -> None:
    try:
        with table.editing(table.kifu.end.node) as (edit, hand):
            node = table.record(edit, hand, action_of(choice, color))
            edit.assign(node, "extra", signed(node, choice, name))
    except IllegalMove as error:
        fault = GosError(
            "illegal_choice", "{name} chose an illegal move. {cause}", name=name, cause=error
        )
        raise Forfeit(fault) from None
    except GosError as error:  # this job has been let go, with the record that was not saved
        table.halt(error)
        raise
