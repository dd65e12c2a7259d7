"""Taking the connections that come to a port.

asyncio's own server will not do. On Windows it closes the port for good when one caller hangs up
before it has been accepted, as a phone that loses its signal may.
"""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Callable

_PAUSE_SECONDS = 0.01  # after a failure, which may last: there may be no descriptor left
# Where asyncio on Windows logs a traceback for a caller that has merely hung up.
_HANG_UPS = ("accept_coro", "_call_connection_lost")


def _is_news(record: logging.LogRecord) -> bool:
    lost = record.exc_info and isinstance(record.exc_info[1], OSError)
    return not (lost and any(place in record.getMessage() for place in _HANG_UPS))


logging.getLogger("asyncio").addFilter(_is_news)


class Acceptor:
    port: int

    def __init__(self, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._new_protocol = new_protocol

    async def open(self, host: str, port: int) -> None:
        loop = asyncio.get_running_loop()
        bound = await loop.create_server(asyncio.Protocol, host, port, start_serving=False)
        with contextlib.closing(bound), contextlib.ExitStack() as on_failure:
            self._sockets = [on_failure.enter_context(it.dup()) for it in bound.sockets]
            for listening in self._sockets:
                listening.listen()
            on_failure.pop_all()
        self.port = self._sockets[0].getsockname()[1]
        self._tasks = [asyncio.create_task(self._accept_all(it)) for it in self._sockets]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        try:
            await asyncio.wait(self._tasks)
        finally:
            for listening in self._sockets:
                listening.close()

    async def _accept_all(self, listening: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(listening)
                await loop.connect_accepted_socket(self._new_protocol, connection)
            except OSError:
                await asyncio.sleep(_PAUSE_SECONDS)
