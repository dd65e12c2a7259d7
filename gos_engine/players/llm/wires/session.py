"""A wire in use: its faults named, brief failures retried, and the key kept out of the results."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gos_engine.players.llm.faults import AskedToWait
from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.players.llm.redaction import Redactor
from gos_engine.players.llm.wires.diagnosis import diagnose, retry_after
from gos_engine.players.llm.wires.wire import Format, Wire
from gos_engine.rules.errors import GosError

Result = TypeVar("Result")

# The SDKs' own retries are off: they retry an empty account, and wait an hour if told to.
_PAUSES = (0.5, 1.5)
_LONGEST_PAUSE = 5.0
_PASSING_FAULTS = ("llm_rate_limit", "llm_outage")


class Session:
    def __init__(self, wire: Wire, connection: Connection) -> None:
        self._wire = wire
        self._connection = connection
        self._formats: dict[str, Format] = {}  # what each model turned out to accept
        self._redactor = Redactor(connection.key)
        self._redactor.watch_logs()

    async def complete(self, request: Request) -> Reply:
        formats = self._wire.formats
        *stricter, loosest = formats[formats.index(self._formats.get(request.model, formats[0])) :]
        for form in stricter:
            try:
                return await self._complete(request, form)
            except GosError as fault:
                # No two servers word "I take no schema" alike, so any plain rejection counts.
                if fault.code != "llm_rejected":
                    raise
        return await self._complete(request, loosest)

    async def list_models(self) -> list[str]:
        async def listed() -> list[str]:
            return list(dict.fromkeys(map(self._redactor.redact, await self._wire.list_models())))

        return await self._call(listed, None)

    async def close(self) -> None:
        await self._wire.http.aclose()
        self._redactor.release_logs()

    async def _complete(self, request: Request, form: Format) -> Reply:
        reply = await self._call(partial(self._checked_reply, request, form), request.model)
        self._formats[request.model] = form
        return reply

    async def _checked_reply(self, request: Request, form: Format) -> Reply:
        reply = await self._wire.complete(request, form)
        tokens = reply.tokens if isinstance(reply.tokens, int) and 0 < reply.tokens < 2**31 else 0
        return replace(reply, text=self._redactor.redact(reply.text), tokens=tokens)

    async def _call(self, send: Callable[[], Awaitable[Result]], model: str | None) -> Result:
        for pause in (*_PAUSES, None):
            try:
                return await send()
            except Exception as error:
                fault = diagnose(error, self._connection, model, self._redactor.redact)
                asked = retry_after(error)
            if pause is None or fault.code not in _PASSING_FAULTS or (asked or 0) > _LONGEST_PAUSE:
                break
            await asyncio.sleep(pause if asked is None else asked)
        # Raised out here, it has no link to the SDK's exception, which may quote the key.
        raise AskedToWait(fault, seconds=asked) if asked else fault
