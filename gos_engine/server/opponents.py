"""Players for the editor's games. Commands, addresses and keys come from the client alone."""

from collections.abc import Callable

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.players.llm import faults
from gos_engine.players.llm.connect import check_connection, make_provider
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Connection, Provider, Reply, Request
from gos_engine.players.protocol import Player
from gos_engine.players.roster import Options, checked_level, seat_for, seated_player
from gos_engine.record.header import Seat
from gos_engine.server import methods, wire
from gos_engine.server.rpc import Rpc

EDITOR = "vscode"
_EDITOR_LABEL = "VS Code"


class EditorProvider:
    """The editor's own models, which only the client can reach."""

    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc

    async def complete(self, request: Request) -> Reply:
        asked = methods.Completion(
            model=request.model, prompt=f"{request.system}\n\n{request.prompt}"
        )
        reply = await self._rpc.ask("gos/complete", asked, methods.CompletionResult)
        match reply.failure:
            case None:
                return Reply(reply.text, reply.tokens)
            case "NotFound":
                raise faults.unknown_model(_EDITOR_LABEL, request.model)
            case "NoPermissions":
                raise faults.forbidden(_EDITOR_LABEL, reply.text)
            case "Blocked":
                raise faults.no_credit(_EDITOR_LABEL)
        raise faults.outage(_EDITOR_LABEL, reply.text)

    async def list_models(self) -> list[str]:
        return []  # the client lists them itself

    async def close(self) -> None:
        """Nothing is held here."""


def is_language_model(seat: Seat) -> bool:
    return seat.who.partition(":")[0] in (EDITOR, *PROVIDERS)


def checked_seat(seat: wire.Seat) -> Seat:
    level = checked_level(seat.level or Options.level)
    kind, _, model = seat.who.partition(":")
    if kind == EDITOR and model:
        return Seat(seat.name or model, seat.who, level, seat.unaided)
    if seat.who == "gtp":
        return Seat("GTP", "gtp")
    checked = seat_for(seat.who, Options(level=level, unaided=seat.unaided))
    checked.name = checked.name or seat.name
    return checked


class Opponents:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self.preferences = methods.Preferences()

    @property
    def threads(self) -> int:
        cores = usable_cores()
        return min(self.preferences.threads or cores, cores)

    async def player(self, seat: Seat, on_tokens: Callable[[int], None]) -> Player:
        preferences, kind = self.preferences, seat.who.partition(":")[0]
        options = Options(
            seconds=preferences.seconds,
            threads=self.threads,
            language=preferences.language,
            marks_dead=True,
        )
        return seated_player(
            seat,
            options,
            gtp_command=preferences.gtp_command,
            provider=await self._provider(kind) if is_language_model(seat) else None,
            on_tokens=on_tokens,
        )

    async def models(self, params: methods.ProviderRef) -> methods.Models:
        provider = await self._provider(params.provider)
        try:
            return methods.Models(models=await provider.list_models())
        finally:
            await provider.close()

    async def test_model(self, params: methods.ModelRef) -> None:
        provider = await self._provider(params.provider)
        try:
            await check_connection(provider, params.model)
        finally:
            await provider.close()

    async def _provider(self, name: str) -> Provider:
        if name == EDITOR:
            return EditorProvider(self._rpc)
        asked = methods.ProviderRef(provider=name)
        given = await self._rpc.ask("gos/connection", asked, methods.Connection)
        return make_provider(Connection(name, given.base_url, given.key))
