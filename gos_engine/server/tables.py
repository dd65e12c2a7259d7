"""The games that are open, by path: making, opening and closing them."""

import math
from pathlib import Path

from gos_engine.match.homes import FolderHome, Home, SgfHome
from gos_engine.match.line import Difference
from gos_engine.match.match import Match
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import max_handicap
from gos_engine.rules.rules import default_komi, make_rules, make_topology
from gos_engine.rules.topology import Box, make_shape
from gos_engine.server import methods, present, wire
from gos_engine.server.opponents import Opponents, checked_seat, is_language_model
from gos_engine.server.rpc import Rpc
from gos_engine.storage.games import full_path
from gos_engine.storage.names import checked_name, free_name
from gos_engine.storage.positions import read_position


def absolute(text: str) -> Path:
    """The engine's working folder means nothing to its client's user."""
    if not (text.strip().startswith("~") or Path(text.strip()).is_absolute()):
        raise GosError("relative_path", '"{path}" is not a full path.', path=text)
    return full_path(text.strip())


async def describe(params: methods.BoardChoice) -> methods.BoardFacts:
    shape = make_shape(params.dimension, params.size)
    points, most = math.prod(shape), max_handicap(Box(shape))
    komi = default_komi(points, min(params.handicap, most))
    return methods.BoardFacts(points=points, default_komi=komi, max_handicap=most)


async def suggest_name(params: methods.Place) -> methods.Name:
    return methods.Name(name=free_name(absolute(params.parent)))


class Tables:
    def __init__(self, rpc: Rpc, opponents: Opponents) -> None:
        self._rpc = rpc
        self._opponents = opponents
        self._matches: dict[str, Match] = {}

    def __getitem__(self, game: str) -> Match:
        if game not in self._matches:
            raise GosError("not_open", "{path} is not open.", path=game)
        return self._matches[game]

    def sgf(self, game: str) -> SgfHome:
        home = self[game].home
        if not isinstance(home, SgfHome):
            raise GosError("not_an_sgf_file", "{path} is not an SGF file.", path=game)
        return home

    async def configure(self, params: methods.Preferences) -> None:
        self._opponents.preferences = params
        for match in self._matches.values():
            match.refresh_players()

    async def create(self, params: methods.NewGame) -> wire.Snapshot:
        kifu = new_kifu(
            make_rules(
                make_topology(params.dimension, params.size),
                params.komi,
                params.ko_rule,
                "area",
                params.handicap,
            ),
            params.size,
        )
        kifu.header.name = checked_name(params.name)
        return self._start(kifu, params.parent, params.black, params.white)

    async def open_position(self, params: methods.Salvage) -> wire.Snapshot:
        kifu = read_position(absolute(params.path))
        kifu.header.name = free_name(absolute(params.parent))
        return self._start(kifu, params.parent, wire.Seat(), wire.Seat())

    async def continue_from(self, params: methods.Continuation) -> wire.Snapshot:
        kifu = self[params.game].kifu.continuation()
        kifu.header.name = free_name(absolute(params.parent))
        return self._start(kifu, params.parent, params.black, params.white)

    async def open(self, params: methods.Opening) -> wire.Snapshot:
        """Opening what is open already reads it again."""
        path = absolute(params.path)
        game = str(path)
        await self.close(methods.GameRef(game=game))
        if path.is_file() or params.backup:
            backup = absolute(params.backup) if params.backup else None
            match = self._seat(game, SgfHome(path, params.index, backup))
        else:
            match = self._seat(game, FolderHome.open(path))
        seat = match.kifu.header.seats[match.kifu.position.to_move]
        if params.resume or not is_language_model(seat):
            match.start()
        return self._snapshot(game)

    async def select(self, params: methods.Selection) -> wire.Snapshot:
        self.sgf(params.game).select(params.index)
        self[params.game].reload()
        return self._snapshot(params.game)

    async def sync(self, params: methods.GameRef) -> wire.Snapshot:
        return self._snapshot(params.game)

    async def close(self, params: methods.GameRef) -> None:
        if match := self._matches.pop(params.game, None):
            await match.close()

    def close_homes(self) -> None:
        """For when the event loop has gone: finish the files. Players end with the process."""
        for match in self._matches.values():
            match.home.close()

    def _start(self, kifu: Kifu, parent: str, black: wire.Seat, white: wire.Seat) -> wire.Snapshot:
        kifu.header.seats = {Color.BLACK: checked_seat(black), Color.WHITE: checked_seat(white)}
        path = absolute(parent) / kifu.header.name
        self._seat(str(path), FolderHome.create(path, kifu)).start()
        return self._snapshot(str(path))

    def _seat(self, game: str, home: Home) -> Match:
        def tell(difference: Difference | None) -> None:
            if self._matches.get(game) is not match:
                return
            if difference is None:
                self._rpc.notify("gos/replaced", self._snapshot(game))
            else:
                self._rpc.notify("gos/changed", present.change(game, match, difference))

        match = self._matches[game] = Match(home, self._opponents.player, tell)
        return match

    def _snapshot(self, game: str) -> wire.Snapshot:
        match = self[game]
        name = match.kifu.header.name if match.home.plays else Path(game).name
        return present.snapshot(game, name, match)
