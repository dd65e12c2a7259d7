"""One WebSocket, carrying the same JSON-RPC as the editor's pipe. Its first request is a key."""

import asyncio
import contextlib
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import WSMsgType, web
from pydantic import BaseModel, ValidationError

from gos_engine.rules.errors import GosError
from gos_engine.server import methods, present
from gos_engine.server.client import Client, Role
from gos_engine.server.registry import parsed
from gos_engine.server.requests import REQUESTS
from gos_engine.server.wire import Wire
from gos_engine.session.jobs import as_gos_error
from gos_engine.web.budget import Budget

_PING_SECONDS = 20.0
_KEY_SECONDS = 10.0
_CLOSING_SECONDS = 1.0
_AT_ONCE = 32
_PATIENCE = 1.0, 0.2  # a `Budget` of refusals: 160 a second, and 32 at once. More is a flood.
_MOST_UNSENT = 16 << 20  # characters, for one who does not read


class _Call(BaseModel):
    method: str
    id: int | str | None = None
    params: dict[str, Any] = {}


def too_fast() -> GosError:
    return GosError("too_fast", "Too many requests. Wait a moment.")


Enter = Callable[["Line", str], Awaitable[tuple[Client, methods.Entered]]]


class Line:
    """`size` is the most bytes that a message may have."""

    def __init__(self, size: int, enter: Enter) -> None:
        self.client: Client | None = None
        self.budget: Budget | None = None  # a guest's
        self._enter = enter
        self._socket = web.WebSocketResponse(
            heartbeat=_PING_SECONDS,
            max_msg_size=size,
            compress=False,
            timeout=_CLOSING_SECONDS,
        )
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._unsent = 0
        self._answers: dict[asyncio.Task[None], int | str] = {}
        self._refusals = Budget(*_PATIENCE)
        self._over = asyncio.Event()

    async def run(self, request: web.BaseRequest) -> web.WebSocketResponse:
        await self._socket.prepare(request)
        reading, writing = asyncio.create_task(self._read()), asyncio.create_task(self._write())
        reading.add_done_callback(lambda _: self._over.set())
        try:
            await self._over.wait()
        finally:
            for task in (reading, *self._answers):
                task.cancel()
            self._outbox.put_nowait(None)
            if self.client:
                await self.client.leave()
            await asyncio.wait([writing], timeout=_CLOSING_SECONDS)
            writing.cancel()
        if not writing.done() and request.transport:
            request.transport.abort()
        return self._socket

    def notify(self, method: str, params: Wire) -> None:
        self._send(method=method, params=params.model_dump(by_alias=True))

    def dismiss(self, why: GosError) -> None:
        self.notify("gos/dismissed", present.guest_problem(why))
        self._over.set()

    def _send(self, **message: object) -> None:
        if not self._over.is_set():
            self._outbox.put_nowait(text := json.dumps({"jsonrpc": "2.0", **message}))
            if self._unsent > _MOST_UNSENT:
                self._over.set()
            self._unsent += len(text)

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_str(text)
                self._unsent -= len(text)
            await self._socket.close()

    async def _next(self) -> _Call | None:
        message = await self._socket.receive()
        with contextlib.suppress(ValidationError):
            if message.type is WSMsgType.TEXT and not self._over.is_set():
                return _Call.model_validate_json(message.data)
        return None

    async def _read(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_KEY_SECONDS):
                first = await self._next()
            if first:
                await self._reply(first.id, self._admit(first))
        while self.client and (call := await self._next()):
            self._take(call, self.client)
            await asyncio.sleep(0)  # one who sends without pause must not keep the others waiting

    async def _admit(self, call: _Call) -> Wire:
        key = parsed(methods.Entering, call.params).key if call.method == "gos/enter" else ""
        self.client, entered = await self._enter(self, key)
        return entered

    def _take(self, call: _Call, client: Client) -> None:
        if self.budget and (len(self._answers) >= _AT_ONCE or not self.budget.admit()):
            self._refuse(call.id, too_fast())
            if not self._refusals.admit():
                self.dismiss(too_fast())
        elif call.id is None:
            for task, id_ in self._answers.items():
                if call.method == "$/cancelRequest" and id_ == call.params.get("id"):
                    task.cancel()
        else:
            task = asyncio.create_task(self._reply(call.id, _answer(client, call)))
            self._answers[task] = call.id
            task.add_done_callback(self._answers.pop)

    async def _reply(self, id_: int | str | None, answer: Awaitable[Wire | None]) -> None:
        began = time.thread_time()
        try:
            result = await answer or methods.Nothing()
        except asyncio.CancelledError:
            self._refuse(id_, GosError("cancelled", "It was cancelled."))
            raise
        except Exception as error:
            self._refuse(id_, as_gos_error(error))
        else:
            self._send(id=id_, result=result.model_dump(by_alias=True))
        if self.budget:
            self.budget.charge(time.thread_time() - began)

    def _refuse(self, id_: int | str | None, error: GosError) -> None:
        owner = self.client and self.client.role is Role.OWNER
        problem = present.problem(error) if owner else present.guest_problem(error)
        data = problem.model_dump(by_alias=True)
        self._send(
            id=id_, error={"code": methods.GOS_ERROR, "message": problem.message, "data": data}
        )


async def _answer(client: Client, call: _Call) -> Wire | None:
    if call.method == "gos/ping":  # a page cannot see WebSocket's own
        return None
    request = REQUESTS.get(call.method)
    if request is None or request.role > client.role:
        raise GosError("not_allowed", "This link does not allow that.")
    return await request.handler(client, parsed(request.takes, call.params))
