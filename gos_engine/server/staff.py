"""The editor's players and analysts. Commands, addresses and keys come from the client."""

from collections.abc import Callable

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.analysis.katago.fetching import Stage
from gos_engine.players.llm import faults
from gos_engine.players.llm.connect import make_provider
from gos_engine.players.llm.provider import Connection, Provider, Reply, Request
from gos_engine.players.protocol import Player
from gos_engine.players.roster import Options, player_for, refusal
from gos_engine.players.spec import EDITOR, LanguageModel, PlayerSpec, checked_spec
from gos_engine.record.header import Seat
from gos_engine.rules.color import Color
from gos_engine.rules.rules import Rules
from gos_engine.server import methods, wire
from gos_engine.server.rpc import Rpc
from gos_engine.session.seating import Staff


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


def _options(preferences: methods.Preferences) -> Options:
    cores = usable_cores()
    return Options(
        seconds=preferences.seconds,
        threads=min(preferences.threads or cores, cores),
        language=preferences.language,
        marks_dead=True,
        gtp_command=preferences.gtp_command,
        katago_path=preferences.katago_path,
        katago_model=preferences.katago_model,
        analyst=preferences.analyst,
        trusted=preferences.trusted,
        in_editor=True,
    )


class EditorStaff(Staff):
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self.preferences = methods.Preferences()
        super().__init__(_options(self.preferences), self.preferences.seconds)

    async def configure(self, preferences: methods.Preferences) -> None:
        old, self.preferences = self.preferences, preferences
        self.options, self.seconds = _options(preferences), preferences.seconds
        of_katago = {"katago_path", "katago_model", "threads", "trusted"}
        if old.model_dump(include=of_katago) != preferences.model_dump(include=of_katago):
            await self.close()

    def checked(self, seat: wire.Seat, rules: Rules) -> PlayerSpec:
        """Refuse a player that could not make a move in such a game."""
        spec = checked_spec(Seat(**seat.model_dump()))
        if error := refusal(spec, rules, self.options):
            raise error
        return spec

    async def player(
        self, color: Color, spec: PlayerSpec, on_tokens: Callable[[int], None]
    ) -> Player:
        provider = await self.provider(spec.provider) if isinstance(spec, LanguageModel) else None
        return player_for(spec, self.options, provider=provider, on_tokens=on_tokens)

    def report_fetching(self, stage: Stage, fraction: float) -> None:
        progress = methods.KataGoProgress(stage=stage, fraction=fraction)
        self._rpc.notify("gos/kataGoProgress", progress)

    async def provider(self, name: str) -> Provider:
        if name == EDITOR:
            return EditorProvider(self._rpc)
        asked = methods.ProviderRef(provider=name)
        given = await self._rpc.ask("gos/connection", asked, methods.Connection)
        return make_provider(Connection(name, given.base_url, given.key, given.workspace))
