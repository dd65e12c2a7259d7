"""The guests' door: which games have links, who is let in, and on which ports.

Nothing listens until a friend is invited. The kept invitations say what should be so, and `tend`
makes it so, whichever window has changed them.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.server import invitations
from gos_engine.server.addresses import Address, addresses, checked_public_url, parse_listen
from gos_engine.server.hall import Hall, folder_of, go_on
from gos_engine.server.invitations import WATCHING, Invitation, new_key, same_key
from gos_engine.session.company import no_friend
from gos_engine.session.jobs import Job
from gos_engine.session.sequels import rematch
from gos_engine.session.summaries import Contents, summary
from gos_engine.session.table import Table

USUAL_PORTS = range(7411, 7431)
_TENDING_SECONDS = 2.0
_AFTERMATH_SECONDS = 24 * 3600  # for which a finished game's links outlast a restart


class Whereabouts(NamedTuple):
    window: str = ""  # the same after a restart
    listen: str = ""
    public_url: str = ""


class Listener(Protocol):
    port: int

    async def close(self) -> None: ...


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
        self.fault: GosError | None = None  # why a port is not listened on
        self._listen = listen
        self._listeners: dict[tuple[str, int], Listener] = {}
        self._served: set[str] = set()
        self._tending, self._turn = Job(lambda: None), asyncio.Lock()

    @property
    def listening(self) -> list[tuple[str, int]]:
        return list(self._listeners)

    # What the host does.

    async def settle(self, whereabouts: Whereabouts) -> None:
        """In a window that has just started, take up the games that it was serving."""
        before, self.whereabouts = self.whereabouts, whereabouts
        if before.window != whereabouts.window:
            with contextlib.suppress(GosError):  # it is said when a friend is next invited
                kept = invitations.read().items()
                paths = [at for at, it in kept if it.open and it.window == whereabouts.window]
                self._served |= await asyncio.to_thread(lambda: set(filter(_is_alive, paths)))
        if before != whereabouts:
            await self.tend()

    async def invite(self, table: Table, place: int | None = None) -> None:
        """Give each friend's seat a key, and one for watching, or `place` a new one."""
        table.require_writable()
        if not table.friends:
            raise no_friend()
        with invitations.changing() as kept:
            born, window = table.kifu.header.created_at, self.whereabouts.window
            invitation = _of(table, kept) or Invitation(born=born, window=window)
            invitation.window, invitation.open = window, True
            invitation.keys = {
                it: new_key() if it == place else invitation.keys.get(it, new_key())
                for it in (*map(int, sorted(table.friends, reverse=True)), WATCHING)
            }
            if (
                self.fault
                and folder_of(table) in self._served
                and self._address(invitation) is None
            ):
                invitation.port = 0  # another program has it
            kept[folder_of(table)] = invitation
        self._served.add(folder_of(table))
        await self.tend()

    async def resume(self, table: Table) -> None:
        """The host has opened this game here. If it was being shared, it is again."""
        if not table.friends or table.home.read_only:
            return
        with contextlib.suppress(GosError), invitations.changing() as kept:
            if (invitation := _of(table, kept)) and invitation.open:
                invitation.window = self.whereabouts.window
                if table.running or _is_alive(folder_of(table)):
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
            table.offer, table.sequel = None, folder_of(following)
            if invitation:
                invitation.born = following.kifu.header.created_at
                invitation.keys = {-place: key for place, key in invitation.keys.items()}
                kept[table.sequel] = kept.pop(old)
        if invitation and old in self._served:
            self._served.add(table.sequel)
            places = {key: place for place, key in invitation.keys.items()}
            for visitor in [it for it in self.visitors if it.key in places]:
                visitor.seat_at(following, places[visitor.key])
        table.stir()
        if following.watchers:
            go_on(following)
        await self.hall.clear(following)
        await self.hall.clear(table)

    def links(self, table: Table) -> tuple[list[Address], dict[int, str]]:
        """The addresses, if the game is being served, and its keys."""
        invitation = _of(table, invitations.read()) if table.friends else None
        if invitation is None:
            return [], {}
        at = self._address(invitation) if self._serves(folder_of(table), invitation) else None
        public = checked_public_url(self.whereabouts.public_url)
        return addresses(*at, public) if at else [], invitation.keys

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
        return ours and invitation.open and any(invitation.keys.values())

    def _address(self, invitation: Invitation) -> tuple[str, int] | None:
        return next((it for it in self._listeners if it[1] == invitation.port), None)

    async def tend(self) -> None:
        async with self._turn:
            self.fault, wanted, kept = None, set[tuple[str, int]](), {}
            try:
                kept = invitations.read() if self._served else {}
                await self._open_ports(kept, wanted)
            except GosError as error:
                self.fault = error
            keys = {key: (path, it) for path, it in kept.items() for key in it.keys.values()}
            for visitor in list(self.visitors):
                if visitor.key not in keys or not self._serves(*keys[visitor.key]):
                    gone = self._served and kept and visitor.key not in keys
                    visitor.dismiss(no_such_link() if gone else host_away())
            for address in self._listeners.keys() - wanted:
                await self._listeners.pop(address).close()
        if self._served and not self._tending.running:
            self._tending.start(self._keep_tending)

    async def _keep_tending(self) -> None:
        while self._served:
            await asyncio.sleep(_TENDING_SECONDS)
            await self.tend()

    async def _open_ports(
        self, kept: invitations.Invitations, wanted: set[tuple[str, int]]
    ) -> None:
        """A game keeps its port, so that its links outlive a restart."""
        host, named = parse_listen(self.whereabouts.listen)
        checked_public_url(self.whereabouts.public_url)
        served = {path: it for path, it in kept.items() if self._serves(path, it)}
        others = {it.port for path, it in kept.items() if it.open and path not in served}
        free = [] if named == 0 else sorted(USUAL_PORTS, key=others.__contains__)
        for address in [it for it in self._listeners if it[0] != host]:
            await self._listeners.pop(address).close()
        for path, invitation in served.items():
            ports = [named or invitation.port]
            if ports == [0]:
                ports = [*(port for _, port in self._listeners), *free, 0]
            try:
                port = await self._open_port(host, ports)
            except GosError as error:
                self.fault = error
                continue
            wanted.add((host, port))
            if port != invitation.port:
                with invitations.changing() as latest:
                    latest.get(path, invitation).port = port

    async def _open_port(self, host: str, ports: list[int]) -> int:
        for port in ports:
            if (host, port) in self._listeners:
                return port
            try:
                listener = await self._listen(self, host, port)
            except OSError as error:
                cause = error.strerror or type(error).__name__
            else:
                self._listeners[host, listener.port] = listener
                return listener.port
        raise cannot_listen(host, ports[0], cause)


def cannot_listen(host: str, port: int, cause: str) -> GosError:
    return GosError(
        "cannot_listen",
        "GOs cannot listen at {address}: {cause}.",
        address=f"{host}:{port}",
        cause=cause.rpartition(": ")[2],
    )


def _of(table: Table, kept: invitations.Invitations) -> Invitation | None:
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
