"""The one table of each game folder that is open, whoever is at it."""

import os
from pathlib import Path

from gos_engine.players.spec import LanguageModel
from gos_engine.record.kifu import Kifu
from gos_engine.session.homes import FolderHome
from gos_engine.session.seating import Staff
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer
from gos_engine.storage.names import free_name


def folder_of(table: Table) -> str:
    """Its real path, or "" if the game has no folder."""
    return os.path.realpath(table.home.path) if isinstance(table.home, FolderHome) else ""


class Hall:
    def __init__(self, staff: Staff) -> None:
        self.staff = staff
        self.tables: dict[str, Table] = {}

    def open(self, path: Path) -> Table:
        """The table that is laid for this folder, under whatever name, or else a new one."""
        return self.tables.get(os.path.realpath(path)) or self.lay(FolderHome.open(path))

    def begin(self, kifu: Kifu, parent: Path, name: str = "") -> Table:
        kifu.header.name = name or free_name(parent)
        return self.lay(FolderHome.create(parent / kifu.header.name, kifu))

    def lay(self, home: FolderHome) -> Table:
        table = Table(home, self.staff)
        self.tables[folder_of(table)] = table
        return table

    async def leave(self, viewer: Viewer) -> None:
        viewer.close()
        await self.clear(viewer.table)

    async def clear(self, table: Table) -> None:
        """Put it away, unless someone is at it."""
        if not table.watchers:
            if self.tables.get(folder_of(table)) is table:
                del self.tables[folder_of(table)]
            await table.close()


def go_on(table: Table, *, asked: bool = False) -> None:
    """A language model costs money, so it waits to be `asked`."""
    if asked or not isinstance(table.seating.specs[table.kifu.position.to_move], LanguageModel):
        table.start()
    else:
        table.clocks.mind()
