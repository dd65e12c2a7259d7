"""The engine as the editor's server. Language models' addresses and keys come from the editor."""

import functools
import gc
from typing import BinaryIO

from gos_engine.players.llm import faults
from gos_engine.players.llm.connect import make_provider
from gos_engine.players.llm.provider import Connection, Provider, Reply, Request
from gos_engine.players.spec import EDITOR
from gos_engine.server import methods
from gos_engine.server.desk import Desk
from gos_engine.server.door import Door, Listen
from gos_engine.server.hall import Hall
from gos_engine.server.requests import REQUESTS
from gos_engine.server.rpc import Rpc
from gos_engine.server.staff import OwnerStaff


class EditorProvider:
    """The editor's own models, which only the client can reach."""

    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc

    async def complete(self, request: Request) -> Reply:
        asked = methods.Completion(
            model=request.model, prompt=f"{request.system}\n\n{request.prompt}"
        )
        reply = await self._rpc.ask("gos/complete", asked, methods.CompletionResult)
        if reply.failure:
            raise faults.from_editor(reply.failure, request.model, reply.text)
        return Reply(reply.text, reply.tokens)

    async def list_models(self) -> list[str]:
        return []  # the client lists them itself

    async def close(self) -> None:
        """Nothing is held here."""


class EditorStaff(OwnerStaff):
    def __init__(self, rpc: Rpc) -> None:
        super().__init__()
        self._rpc = rpc

    async def provider(self, name: str) -> Provider:
        if name == EDITOR:
            return EditorProvider(self._rpc)
        asked = methods.ProviderRef(provider=name)
        given = await self._rpc.ask("gos/connection", asked, methods.Connection)
        return make_provider(Connection(name, given.base_url, given.key, given.workspace))


def serve(reader: BinaryIO, writer: BinaryIO, listen: Listen) -> None:
    rpc = Rpc()
    staff = EditorStaff(rpc)
    desk = Desk(Door(Hall(staff), listen), staff, rpc.notify)
    for method, request in REQUESTS.items():
        rpc.handle(method, request.takes, functools.partial(request.handler, desk))
    # Or each full collection would walk every imported module, and hold a reply up by 80 ms.
    gc.freeze()
    try:
        rpc.serve(reader, writer)
    finally:
        desk.put_away()
