"""`gos web`: the owner's own door, on loopback and behind a secret."""

from pathlib import Path

from aiohttp import web

from gos_engine.rules.errors import GosError
from gos_engine.server.client import Client
from gos_engine.server.desk import Desk
from gos_engine.server.door import Door, Whereabouts
from gos_engine.server.hall import Hall
from gos_engine.server.invitations import new_key, same_key
from gos_engine.server.methods import Entered, Profile
from gos_engine.server.ports import Ports
from gos_engine.server.staff import OwnerStaff
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.web import listen_for_guests
from gos_engine.web.line import Line
from gos_engine.web.listener import Listener

HOST = "127.0.0.1"
USUAL_PORT = 7410
_MESSAGE_BYTES = MAX_FILE_BYTES * 3 // 2  # an upload, in base64


def _is_own(request: web.BaseRequest) -> bool:
    """Another site's page can reach loopback too, but not under this name or from this origin.

    The port is not compared, since an SSH tunnel may change it.
    """
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    name, _, number = host.partition(":")
    local = name in (HOST, "localhost") and (number.isdigit() or not number)
    return local and origin in (None, f"http://{host}")


class Site:
    def __init__(self, folder: Path, file: Path | None) -> None:
        self._folder, self._file = folder, file
        self._staff = OwnerStaff()
        self._door = Door(Hall(self._staff), listen_for_guests)
        self._listener = Listener(_MESSAGE_BYTES, self._enter, _is_own)
        # A browser gets its address on a command line, which other users can read.
        self._secret, self._ticket = new_key(), ""

    async def open(self, port: int | None) -> None:
        await Ports(self._listen).take(HOST, [USUAL_PORT, 0] if port is None else [port])
        await self._door.settle(Whereabouts("web"))

    async def _listen(self, host: str, port: int) -> Listener:
        await self._listener.open(host, port)
        return self._listener

    def address(self, *, once: bool = False) -> str:
        """With `once`, it lets in only the first who uses it."""
        if once:
            self._ticket = new_key()
        return f"http://{HOST}:{self._listener.port}/#{self._ticket if once else self._secret}"

    async def close(self) -> None:
        await self._listener.close()
        await self._door.close()
        await self._staff.close()

    async def _enter(self, line: Line, key: str) -> tuple[Client, Entered]:
        if same_key(key, self._ticket):
            self._ticket = ""
        elif not same_key(key, self._secret):
            raise GosError(
                "not_the_owner", "Open the address that gos web printed when it started."
            )
        entered = Entered(key=self._secret, folder=str(self._folder), file=str(self._file or ""))
        desk = Desk(self._door, self._staff, line.notify)
        desk.profile = Profile(folder=entered.folder)
        return desk, entered
