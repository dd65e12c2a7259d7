"""A port that serves the pages and the socket, under whatever path a proxy puts before them."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import web

from gos_engine.server.client import Client
from gos_engine.server.door import host_away
from gos_engine.server.methods import Entered
from gos_engine.web.accepting import Acceptor
from gos_engine.web.line import Enter, Line
from gos_engine.web.pages import built, page

# Connections that have shown no key. The oldest makes room, so that they cannot bar the door.
STRANGERS = 256
_STRANGER_SECONDS = 60.0

# A stranger's bad request is no news, and its text must not reach the log.
_silent = logging.Logger("silent", logging.CRITICAL + 1)


class Listener:
    port: int

    def __init__(
        self,
        size: int,
        enter: Enter,
        admits: Callable[[web.BaseRequest], bool] = lambda request: True,
    ) -> None:
        built()
        self._size, self._enter, self._admits = size, enter, admits
        self._http = web.Server(self._handle, access_log=None, logger=_silent)
        self._acceptor = Acceptor(self._accept)
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._lines: set[Line] = set()

    async def open(self, host: str, port: int) -> None:
        await self._acceptor.open(host, port)
        self.port = self._acceptor.port

    async def close(self) -> None:
        await self._acceptor.close()
        for line in self._lines:
            line.dismiss(host_away())
        for stranger in list(self._strangers):
            self._drop(stranger)
        await self._http.shutdown(3)

    def _accept(self) -> asyncio.Protocol:
        if len(self._strangers) >= STRANGERS:
            self._drop(next(iter(self._strangers)))
        handler = self._http()
        loop = asyncio.get_running_loop()
        self._strangers[handler] = loop.call_later(_STRANGER_SECONDS, self._drop, handler)
        return handler

    def _drop(self, handler: web.RequestHandler) -> None:
        self._strangers.pop(handler).cancel()
        if handler.transport:
            handler.transport.abort()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if not self._admits(request):
            return web.Response(status=403)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405)
        name = request.path.rpartition("/")[2]
        if name != "socket":
            return page(request, name)

        async def enter(line: Line, key: str) -> tuple[Client, Entered]:
            entered = await self._enter(line, key)
            if timer := self._strangers.pop(request.protocol, None):
                timer.cancel()
            return entered

        self._lines.add(line := Line(self._size, enter))
        try:
            return await line.run(request)
        finally:
            self._lines.remove(line)
