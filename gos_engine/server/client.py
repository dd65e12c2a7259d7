"""Someone connected to the engine, and their viewers by name. All that a guest's methods get."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.server import present, wire
from gos_engine.server.door import Door
from gos_engine.session.line import Difference
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer

Notify = Callable[[str, wire.Wire], None]


class Role(IntEnum):
    """Each may do all that those before it may."""

    WATCHER = 1
    PLAYER = 2
    OWNER = 3


class Client:
    role = Role.WATCHER

    def __init__(self, door: Door, notify: Notify) -> None:
        self._door, self.notify = door, notify
        self.viewers: dict[str, Viewer] = {}

    def __getitem__(self, game: str) -> Viewer:
        if game not in self.viewers:
            raise GosError("not_open", "{path} is not open.", path=game)
        return self.viewers[game]

    def seat(
        self, game: str, table: Table, place: str = "", given: Iterable[Color] | None = None
    ) -> Viewer:
        def tell(difference: Difference | None) -> None:
            if difference is None:
                self.notify("gos/replaced", self.snapshot(game))
            else:
                self.notify("gos/changed", present.change(game, viewer, difference))

        viewer = self.viewers[game] = Viewer(table, tell, place, given)
        return viewer

    def snapshot(self, game: str) -> wire.Snapshot:
        return present.snapshot(game, self[game])

    async def settled_snapshot(self, game: str) -> wire.Snapshot:
        await self[game].settled()
        return self.snapshot(game)

    async def rematch(self, table: Table) -> None:
        await self._door.rematch(table)

    async def close(self, game: str) -> None:
        if viewer := self.viewers.pop(game, None):
            await self._door.hall.leave(viewer)

    async def leave(self) -> None:
        while self.viewers:
            await self.close(next(iter(self.viewers)))
