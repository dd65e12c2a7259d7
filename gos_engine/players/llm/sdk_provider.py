"""A provider behind an official SDK, which is loaded when the first request needs it."""

import asyncio
import importlib
from typing import TYPE_CHECKING

from gos_engine.players.llm import faults
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.rules.errors import GosError

if TYPE_CHECKING:
    from gos_engine.players.llm.wires.session import Session
    from gos_engine.players.llm.wires.wire import Wire

_LIST_SECONDS = 30.0
_PACKAGES = {
    "chat": "openai",
    "responses": "openai",
    "messages": "anthropic",
    "gemini": "google-genai",
}


class SdkProvider:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._preset = PROVIDERS[connection.provider]
        self._session: Session | None = None
        self._opening = asyncio.Lock()

    async def complete(self, request: Request) -> Reply:
        return await (await self._open()).complete(request)

    async def list_models(self) -> list[str]:
        session = await self._open()
        async with faults.within(_LIST_SECONDS, self._preset.label):
            return await session.list_models()

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def _open(self) -> "Session":
        async with self._opening:
            if self._session is None:
                # A wire that a cancelled call leaves behind has opened nothing yet.
                wire = await asyncio.to_thread(self._load_wire)
                from gos_engine.players.llm.wires.session import Session

                self._session = Session(wire, self._connection)
            return self._session

    def _load_wire(self) -> "Wire":
        # The extension installs the SDKs while the engine is already running.
        importlib.invalidate_caches()
        try:
            module = importlib.import_module(f"{__package__}.wires.{self._preset.wire}")
        except ImportError as error:
            raise GosError(
                "sdk_missing",
                "{provider} needs the Python package {package}, which is not installed.",
                provider=self._preset.label,
                package=_PACKAGES[self._preset.wire],
            ) from error
        try:
            wire: Wire = module.Adapter(self._connection)
        except Exception as error:
            # Proxy and certificate settings are read here. Their errors may quote a password.
            raise GosError(
                "llm_network_settings",
                "Cannot use this computer's proxy or certificate settings ({reason}).",
                reason=type(error).__name__,
            ) from None
        return wire
