"""Whose clock runs at a table, and the loss on time."""

import logging
from typing import TYPE_CHECKING

from gos_engine.rules.actions import Loss
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.session.timekeeper import Timekeeper, time_left

if TYPE_CHECKING:
    from gos_engine.session.table import Table

_log = logging.getLogger(__name__)


class Clocks:
    """A person's runs only while a watcher attends to their seat, and with a friend to both."""

    def __init__(self, table: "Table") -> None:
        self._table = table
        self.keeper = Timekeeper(table.kifu.header, self._tick)

    def mind(self) -> None:
        """Someone has come or gone, or turned to something else."""
        if not self._table.computer_to_move:
            was_running = self.keeper.running
            self.run_for_person()
            if was_running and not self.keeper.running:
                self._note()
        self._table.stir()

    def run_for_person(self) -> None:
        """Stop any clock, and start that of the person to move if they attend."""
        table = self._table
        self.keeper.pause()
        if (color := table.to_move) and table.is_person(color):
            awaited = filter(table.is_person, Color if table.friends else [color])
            if all(any(it.attends(seat) for it in table.watchers) for seat in awaited):
                self.run(color)

    def run(self, color: Color) -> None:
        if lasts := time_left(self._table.kifu, color):
            self.keeper.run(lasts)

    def put_away(self) -> None:
        if self.keeper.running:
            self.keeper.pause()
            self._note()

    def _tick(self) -> None:
        table, keeper = self._table, self.keeper
        color, slept = table.to_move, keeper.slept
        if color is None or (lasts := time_left(table.kifu, color)) is None:
            return
        if keeper.spent < lasts:
            keeper.run(lasts)
            failure = self._note() if keeper.unnoted else None
            if failure and failure.code == "changed_outside":
                table.recover(failure)
            elif slept:
                table.stir()
            return
        try:
            table.conclude(Loss(color, "time"))
        except GosError as error:
            table.clocks.keeper.pause()  # of the record read again, which would fail for ever
            table.halt(error)

    def _note(self) -> GosError | None:
        """Nothing was acknowledged, so a failure takes nothing back."""
        self.keeper.note()
        try:
            self._table.home.save()
        except GosError as error:
            _log.warning("The clock was not saved: %s", error)
            return error
        return None
