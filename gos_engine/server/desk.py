"""The games that the client has open, by path."""

from pathlib import Path

from gos_engine.rules.errors import GosError
from gos_engine.server import present, wire
from gos_engine.server.rpc import Rpc
from gos_engine.server.staff import EditorStaff
from gos_engine.session.document import Document
from gos_engine.session.homes import Home
from gos_engine.session.line import Difference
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
        self.viewers: dict[str, Viewer] = {}

    def __getitem__(self, game: str) -> Viewer:
        if game not in self.viewers:
            raise GosError("not_open", "{path} is not open.", path=game)
        return self.viewers[game]

    def document(self, game: str) -> Document:
        home = self[game].table.home
        if not isinstance(home, Document):
            raise GosError("not_an_sgf_file", "{path} is not an SGF file.", path=game)
        return home

    def lay_out(self, game: str, home: Home, place: str = "") -> Viewer:
        def tell(difference: Difference | None) -> None:
            if difference is None:
                self._rpc.notify("gos/replaced", self.snapshot(game))
                return
            if not self.staff.preferences.revised_rows:
                difference = difference.without_revisions()
            self._rpc.notify("gos/changed", present.change(game, viewer, difference))

        viewer = self.viewers[game] = Viewer(Table(home, self.staff), tell, place)
        return viewer

    def snapshot(self, game: str) -> wire.Snapshot:
        return present.snapshot(game, self[game])

    async def settled_snapshot(self, game: str) -> wire.Snapshot:
        await self[game].settled()
        return self.snapshot(game)

    async def close(self, game: str) -> None:
        self.viewers.pop(STUDY + game, None)
        if viewer := self.viewers.pop(game, None):
            viewer.close()
            await viewer.table.close()

    def put_away(self) -> None:
        """For when the event loop has gone: finish the files. Players end with the process."""
        for viewer in self.viewers.values():
            viewer.table.put_away()
