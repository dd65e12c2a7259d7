"""The client's viewers, by name, and the one table of each game that they look at."""

import asyncio
import os
from collections.abc import Iterable
from pathlib import Path

from gos_engine.players.spec import PlayerSpec
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules
from gos_engine.server import methods, present, wire
from gos_engine.server.rpc import Rpc
from gos_engine.server.staff import EditorStaff
from gos_engine.session.document import Document, document_of
from gos_engine.session.homes import FolderHome
from gos_engine.session.line import Difference
from gos_engine.session.standings import MATCH_ME, matched_level
from gos_engine.session.summaries import Summary, summaries
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer
from gos_engine.storage.games import full_path

# Before a game's name, or alone, it names the board of a study. No path starts so.
STUDY = "study:"


def absolute(text: str) -> Path:
    """The engine's working folder means nothing to its client's user."""
    if not (text.strip().startswith("~") or Path(text.strip()).is_absolute()):
        raise GosError("relative_path", '"{path}" is not a full path.', path=text)
    return full_path(text.strip())


class Desk:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self.staff = EditorStaff(rpc)
        self.profile = methods.Profile(folder="~/GOs")
        self.viewers: dict[str, Viewer] = {}

    def __getitem__(self, game: str) -> Viewer:
        if game not in self.viewers:
            raise GosError("not_open", "{path} is not open.", path=game)
        return self.viewers[game]

    @property
    def tables(self) -> set[Table]:
        return {viewer.table for viewer in self.viewers.values()}

    def document(self, game: str) -> Document:
        return document_of(self[game].table.home)

    def folder_table(self, path: Path) -> Table:
        """The one that is laid for this folder already, under whatever name, or else a new one."""
        for table in self.tables:
            home = table.home
            if isinstance(home, FolderHome) and os.path.realpath(home.path) == os.path.realpath(
                path
            ):
                return table
        return Table(FolderHome.open(path), self.staff)

    def seat(
        self, game: str, table: Table, place: str = "", seats: Iterable[Color] = Color
    ) -> Viewer:
        def tell(difference: Difference | None) -> None:
            if difference is None:
                self._rpc.notify("gos/replaced", self.snapshot(game))
            else:
                self._rpc.notify("gos/changed", present.change(game, viewer, difference))

        viewer = self.viewers[game] = Viewer(table, tell, place, seats)
        return viewer

    async def games(self, *others: Path) -> list[Summary]:
        """The player's games, on which their record rests."""
        paths = [*map(absolute, self.profile.paths), *others]
        return await asyncio.to_thread(summaries, absolute(self.profile.folder), paths)

    async def checked(self, seat: wire.Seat, rules: Rules) -> PlayerSpec:
        """With "Match me" settled."""
        if seat.level == MATCH_ME:
            level = matched_level(await self.games(), rules.topology)
            seat = seat.model_copy(update={"level": level})
        return self.staff.checked(seat, rules)

    def snapshot(self, game: str) -> wire.Snapshot:
        return present.snapshot(game, self[game])

    async def settled_snapshot(self, game: str) -> wire.Snapshot:
        await self[game].settled()
        return self.snapshot(game)

    async def close(self, game: str) -> None:
        self.viewers.pop(STUDY + game, None)
        if viewer := self.viewers.pop(game, None):
            viewer.close()
            if not viewer.table.watchers:
                await viewer.table.close()

    def put_away(self) -> None:
        """For when the event loop has gone: finish the files. Players end with the process."""
        for table in self.tables:
            table.put_away()
