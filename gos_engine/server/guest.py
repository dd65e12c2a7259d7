"""A client who came by a link, and has one viewer of one game."""

import hashlib
from collections.abc import Callable

from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.server.client import Client, Notify, Role
from gos_engine.server.door import Door
from gos_engine.server.hall import folder_of
from gos_engine.session.table import Table


class Guest(Client):
    """`dismiss` ends its connection."""

    def __init__(
        self, door: Door, key: str, notify: Notify, dismiss: Callable[[GosError], None]
    ) -> None:
        super().__init__(door, notify)
        self.key, self.plays, self._dismiss = key, False, dismiss

    def seat_at(self, table: Table, place: int) -> None:
        while self.viewers:  # of the game that this is the rematch of
            self.viewers.popitem()[1].close()
        self.plays, self.role = bool(place), Role.PLAYER if place else Role.WATCHER
        # The same each time, so that the page keeps its view, and with nothing of the path in it.
        name = f"{self.key} {folder_of(table)}".encode(errors="replace")
        self.seat(
            game := hashlib.sha256(name).hexdigest()[:16],
            table,
            given=[Color(place)] if place else [],
        )
        self.notify("gos/replaced", self.snapshot(game))
        table.clocks.mind()

    def dismiss(self, why: GosError) -> None:
        self._go()
        self._dismiss(why)

    async def leave(self) -> None:
        self._go()
        await super().leave()

    def _go(self) -> None:
        self._door.visitors = [it for it in self._door.visitors if it is not self]
