"""The owner as a client: any game on this machine, the settings, and the guests' door."""

import asyncio
from pathlib import Path

from gos_engine.players.spec import PlayerSpec
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules
from gos_engine.server import methods, wire
from gos_engine.server.client import Client, Notify, Role
from gos_engine.server.door import Door
from gos_engine.server.staff import OwnerStaff
from gos_engine.session.document import Document, document_of
from gos_engine.session.standings import MATCH_ME, matched_level
from gos_engine.session.summaries import Summary, summaries
from gos_engine.session.table import Table
from gos_engine.storage.games import full_path

# Before a game's name, or alone, it names the board of a study. No path starts so.
STUDY = "study:"


def absolute(text: str) -> Path:
    """The engine's working folder means nothing to its client's user."""
    if not (text.strip().startswith("~") or Path(text.strip()).is_absolute()):
        raise GosError("relative_path", '"{path}" is not a full path.', path=text)
    return full_path(text.strip())


class Desk(Client):
    role = Role.OWNER

    def __init__(self, door: Door, staff: OwnerStaff, notify: Notify) -> None:
        super().__init__(door, notify)
        self.door, self.hall, self.staff = door, door.hall, staff
        self.profile = methods.Profile(folder="~/GOs")

    @property
    def tables(self) -> set[Table]:
        return {*self.hall.tables.values(), *(viewer.table for viewer in self.viewers.values())}

    def document(self, game: str) -> Document:
        return document_of(self[game].table.home)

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

    async def close(self, game: str) -> None:
        self.viewers.pop(STUDY + game, None)
        await super().close(game)

    def put_away(self) -> None:
        """For when the event loop has gone: finish the files. Players end with the process."""
        for table in self.tables:
            table.put_away()
