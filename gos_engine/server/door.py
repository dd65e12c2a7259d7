"""The guests' door: which games have links, who is let in, and on which ports.

Nothing listens until a friend is invited. The kept invitations say what should be so, and `tend`
makes it so, whichever window has changed them.
"""

import asyncio
import contextlib
import functools
import itertools
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.server import invitations
from gos_engine.server.addresses import Address, addresses, checked_public_url, parse_listen
from gos_engine.server.hall import Hall, folder_of, go_on
from gos_engine.server.invitations import WATCHING, Invitation, Invitations, new_key, same_key
from gos_engine.server.ports import USUAL_PORTS, Listener, Port, Ports
from gos_engine.session.company import no_friend
from gos_engine.session.jobs import Job
from gos_engine.session.sequels import rematch
from gos_engine.session.summaries import Contents, summary
from gos_engine.session.table import Table
from gos_engine.session.turns import Pending
from gos_engine.storage.folder import GameFolder

_TENDING_SECONDS, _TURNS_TO_EXPIRY = 2.0, 300
_AFTERMATH_SECONDS = 24 * 3600  # for which a finished game's links go on working


class Whereabouts(NamedTuple):
    window: str = ""  # the same after a restart
    listen: str = ""
    public_url: str = ""


class Visitor(Protocol):
    key: str
    plays: bool

    def seat_at(self, table: Table, place: int) -> None: ...

    def dismiss(self, why: GosError) -> None: ...


# It raises OSError if the address cannot be had.
Listen = Callable[["Door", str, int], Awaitable[Listener]]


def no_such_link() -> GosError:
    return GosError("no_such_link", "This link has been withdrawn, or was not copied whole.")


def host_away() -> GosError:
    return GosError("host_away", "The host is not sharing this game at the moment.")


class Door:
    def __init__(self, hall: Hall, listen: Listen) -> None:
        self.hall = hall
        self.whereabouts = Whereabouts()
        self.visitors: list[Visitor] = []  # in the order in which they came
        self.faults: dict[str, GosError] = {}  # why a game is not listened for
        self.ports = Ports(functools.partial(listen, self))
        self._served: set[str] = set()  # the games that this window serves, or is trying to
        self._elsewhere: set[str] = set()  # those of them that another window has open
        self._tending, self._turn = Job(lambda: None), asyncio.Lock()

    # What the host does.

    async def settle(self, whereabouts: Whereabouts) -> None:
        """Take up the games that this window was serving, or follow a change of its settings."""
        before, self.whereabouts = self.whereabouts, whereabouts
        if before == whereabouts:
            return
        with contextlib.suppress(GosError):  # it is said when a friend is next invited
            if before.window != whereabouts.window:
                kept = invitations.read().items()
                paths = [at for at, it in kept if it.open and it.window == whereabouts.window]
                self._served |= await asyncio.to_thread(lambda: set(filter(_is_alive, paths)))
            if self._served:
                with invitations.changing() as latest:
                    for path in self._served & latest.keys():
                        self._place(latest[path], before)
        await self.tend()

    def _place(self, invitation: Invitation, before: Whereabouts | None = None) -> None:
        """It keeps its own whereabouts, unless others are given or have just been cleared."""
        now = self.whereabouts
        if now.listen or (before and before.listen):
            parse_listen(now.listen)
            invitation.listen = now.listen
        if now.public_url or (before and before.public_url):
            invitation.public_url = now.public_url

    async def invite(self, table: Table, place: int | None = None) -> None:
        """Give each friend's seat a key, and one for watching, or `place` a new one."""
        table.require_writable()
        if not table.friends:
            raise no_friend()
        path, born = folder_of(table), table.kifu.header.created_at
        with invitations.changing() as kept:
            invitation = _of(table, kept) or Invitation(born=born, window=self.whereabouts.window)
            self._place(invitation)
            keys = invitation.keys if any(invitation.keys.values()) else {}
            invitation.keys = {
                it: new_key() if it == place else keys.get(it, new_key())
                for it in (*map(int, sorted(table.friends, reverse=True)), WATCHING)
            }
            if path in self.faults and self.faults[path].code == "cannot_listen":
                invitation.port = 0  # the host has been told, and asks again
            kept[path], invitation.open = invitation, True
        self._served.add(path)
        await self.tend()

    async def resume(self, table: Table) -> None:
        """The host has opened this game here. If it was being shared, it is again."""
        if not table.friends or not _is_alive(folder_of(table)):
            return
        with contextlib.suppress(GosError), invitations.changing() as kept:
            if (invitation := _of(table, kept)) and invitation.open:
                self._place(invitation)
                self._served.add(folder_of(table))
        await self.tend()

    async def reseated(self, table: Table, friends_before: frozenset[Color]) -> None:
        """A key goes with its seat's friend."""
        if friends_before - table.friends:
            with invitations.changing() as kept:
                if invitation := _of(table, kept):
                    for color in friends_before - table.friends:
                        invitation.keys.pop(color, None)
                if not table.friends:
                    kept.pop(folder_of(table), None)
            await self.tend()
        if table.friends - friends_before:
            await self.invite(table)

    async def withdraw(self, table: Table, place: int) -> None:
        table.require_writable()
        with invitations.changing() as kept:
            if (invitation := _of(table, kept)) and place in invitation.keys:
                invitation.keys[place] = ""
        await self.tend()

    async def stop(self) -> None:
        """Listen no more. The same links work again once their game is shared again."""
        served, self._served = self._served, set()
        await self.tend()
        with invitations.changing() as kept:
            for path in served & kept.keys():
                kept[path].open &= kept[path].window != self.whereabouts.window

    async def close(self) -> None:
        """For the end of the program. The next start goes on where this leaves off."""
        self._served.clear()
        await self.tend()

    async def rematch(self, table: Table) -> None:
        """The links and their guests move on to the new game, with colours swapped."""
        table.require_writable()
        old = folder_of(table)
        with invitations.changing() as kept:
            invitation = _of(table, kept)
            following = self.hall.begin(rematch(table), Path(old).parent)
            table.sequel = folder_of(following)
            if invitation:
                invitation.born = following.kifu.header.created_at
                invitation.keys = {-place: key for place, key in invitation.keys.items()}
                kept[table.sequel] = kept.pop(old)
        if invitation and old in self._served:
            self._served.add(table.sequel)
            places = {key: place for place, key in invitation.keys.items()}
            for visitor in [it for it in self.visitors if it.key in places]:
                visitor.seat_at(following, places[visitor.key])
        with contextlib.suppress(GosError):  # the new game has begun all the same
            table.await_answer(Pending())
        table.stir()
        if following.watchers:
            go_on(following)
        await self.hall.clear(following)
        await self.hall.clear(table)

    def links(self, table: Table) -> tuple[list[Address], dict[int, str]]:
        """The addresses, if the game is being served, and its keys. It raises what is wrong."""
        path, invitation = folder_of(table), _of(table, invitations.read())
        if path in self.faults:
            raise self.faults[path].with_traceback(None)
        if invitation is None or not self._serves(path, invitation):
            return [], {}
        public = checked_public_url(invitation.public_url)
        return addresses(*_port_of(invitation), public), invitation.keys

    # Guests.

    def admit(self, key: str) -> tuple[str, int, str]:
        """The game and the place that a key stands for, and when that game was made."""
        found = [
            (path, invitation, place)
            for path, invitation in invitations.read().items()
            for place, known in invitation.keys.items()
            if same_key(key, known)
        ]
        if not found:
            raise no_such_link()
        path, invitation, place = found[0]
        if not self._serves(path, invitation):
            raise host_away()
        return path, place, invitation.born

    async def let_in(self, visitor: Visitor) -> None:
        path, place, born = self.admit(visitor.key)
        try:
            table = self.hall.open(Path(path))
        except GosError:
            raise host_away() from None
        seated = place in table.friends or (place == WATCHING and table.friends)
        refusal = None if seated and table.kifu.header.created_at == born else no_such_link()
        if refusal := refusal or (host_away() if table.home.read_only else None):
            if table.home.read_only:
                self._elsewhere.add(path)
            await self.hall.clear(table)
            raise refusal
        alone = not table.watchers
        self.visitors.append(visitor)
        visitor.seat_at(table, place)
        if alone:
            go_on(table)

    # Ports.

    def _serves(self, path: str, invitation: Invitation) -> bool:
        ours = invitation.window == self.whereabouts.window and path in self._served
        return ours and invitation.live and _port_of(invitation) in self.ports.open

    def _wants(self, path: str, invitation: Invitation) -> bool:
        """A game is served by the window that has it open, or else by the one that last had."""
        if table := self.hall.tables.get(path):
            return invitation.live and not table.home.read_only
        if path in self._elsewhere and not _is_locked(path):
            self._elsewhere.remove(path)
        ours = invitation.window == self.whereabouts.window and path not in self._elsewhere
        return invitation.live and ours

    async def tend(self) -> None:
        async with self._turn:
            try:
                kept = invitations.read() if self._served or self.visitors else {}
            except GosError:  # what is open stays so, and no key is found to let anyone in
                await self.ports.keep(self.ports.open if self._served else ())
                return
            games = {
                at: it for at, it in kept.items() if at in self._served and self._wants(at, it)
            }
            keys = {key: path for path, it in kept.items() for key in it.keys.values()}
            for visitor in [it for it in self.visitors if keys.get(it.key) not in games]:
                visitor.dismiss(host_away() if visitor.key in keys else no_such_link())
            await self.ports.keep(map(_port_of, games.values()))
            faults = {}
            for path, invitation in games.items():
                try:
                    await self._open_port(path, invitation, kept)
                except GosError as error:
                    faults[path] = error
            self.faults = faults
            self._served &= kept.keys()
        if self._served and not self._tending.running:
            self._tending.start(self._keep_tending)

    async def _keep_tending(self) -> None:
        for turn in itertools.count(1):
            await asyncio.sleep(_TENDING_SECONDS)
            if turn % _TURNS_TO_EXPIRY == 0:
                unopened = self._served - self.hall.tables.keys()
                alive = await asyncio.to_thread(set, filter(_is_alive, unopened))
                self._served -= unopened - alive
            await self.tend()
            if not self._served:
                return

    async def _open_port(self, path: str, invitation: Invitation, kept: Invitations) -> None:
        """A game keeps its port, so that its links outlive a restart."""
        (host, port), window = _port_of(invitation), self.whereabouts.window
        choices = [port]
        if not port:
            # A tunnel is aimed at the usual port. Otherwise, leave other windows' games theirs.
            others = {it.port for it in kept.values() if it.live and not invitation.public_url}
            usual = [] if parse_listen(invitation.listen)[1] == 0 else USUAL_PORTS
            ours = [it for at, it in self.ports.open if at == host]
            choices = [*ours, *sorted(usual, key=others.__contains__), 0]
        port = await self.ports.take(host, choices)
        if (port, window) != (invitation.port, invitation.window):
            with invitations.changing() as latest:
                taken = latest.get(path, invitation)
                taken.port, taken.window = port, window


def _port_of(invitation: Invitation) -> Port:
    host, named = parse_listen(invitation.listen)
    return host, named or invitation.port


def _is_locked(path: str) -> bool:
    folder = GameFolder(Path(path))
    try:
        folder.lock()
    except GosError:
        return True
    folder.unlock()
    return False


def _of(table: Table, kept: Invitations) -> Invitation | None:
    """A folder that was renamed takes its invitation along."""
    path, born = folder_of(table), table.kifu.header.created_at
    if path not in kept:
        moved = (at for at, it in kept.items() if it.born == born and not Path(at).exists())
        if old := next(moved, None):
            kept[path] = kept.pop(old)
    return kept[path] if path in kept and kept[path].born == born else None


def _is_alive(path: str) -> bool:
    contents = summary(path).contents
    if not isinstance(contents, Contents):
        return False
    return not contents.result or time.time() - contents.ended_at < _AFTERMATH_SECONDS
