"""The engine over HTTP and WebSocket: the guests' listener, and the owner's for `gos web`."""

import importlib

from gos_engine.rules.errors import GosError
from gos_engine.server.door import Door
from gos_engine.server.ports import Listener


async def listen_for_guests(door: Door, host: str, port: int) -> Listener:
    """The server's libraries are imported only now. The extension may still be installing them."""
    importlib.invalidate_caches()
    try:
        from gos_engine.web import guests

        for name in ("ifaddr", "segno"):
            importlib.import_module(name)
    except ImportError as error:
        raise GosError(
            "web_missing",
            "Sharing needs the Python package {package}, which is not installed yet.",
            package=error.name,
        ) from error
    return await guests.listen(door, host, port)
