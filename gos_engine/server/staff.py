"""The owner's players and analysts, as their settings have them."""

from collections.abc import Callable

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.players.llm.connect import connection_from_environment, make_provider
from gos_engine.players.llm.provider import Provider
from gos_engine.players.protocol import Player
from gos_engine.players.roster import Options, player_for, refusal
from gos_engine.players.spec import LanguageModel, PlayerSpec, checked_spec
from gos_engine.record.header import Seat
from gos_engine.rules.color import Color
from gos_engine.rules.rules import Rules
from gos_engine.server import methods, wire
from gos_engine.session.seating import Staff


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


class OwnerStaff(Staff):
    """Language models are reached with keys from the environment, as in the terminal."""

    def __init__(self) -> None:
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

    async def provider(self, name: str) -> Provider:
        return make_provider(connection_from_environment(name, None))
