"""From the text that names a player, such as `hard` or `openai:MODEL`, to the player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Provider
from gos_engine.players.protocol import LEVELS, Level, Player
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError

HUMAN = "human"


@dataclass(frozen=True)
class Options:
    """What a player may need besides its name. It comes from the user, never from a game."""

    level: Level = "normal"
    seconds: float = 3.0
    threads: int = 1
    seed: int | None = None
    base_url: str | None = None
    unaided: bool = False
    language: str = "en"
    marks_dead: bool = False  # dead stones are marked at the count, and need not be captured


def checked_level(level: str) -> Level:
    if level.lower() not in LEVELS:
        raise GosError(
            "unknown_level",
            'There is no level "{level}". Choose from: {choices}.',
            level=level,
            choices=", ".join(LEVELS),
        )
    return cast(Level, level.lower())


def seat_for(who: str, options: Options) -> Seat:
    """What a saved game may know of a player: never its command, address or key."""
    kind, _, detail = who.strip().partition(":")
    kind = kind.lower()
    if kind in (HUMAN, "random") and not detail:
        return Seat("" if kind == HUMAN else "Random", kind)
    if kind in (*LEVELS, "builtin") and not detail:
        level = options.level if kind == "builtin" else kind
        return Seat(level.title(), "builtin", level)
    if kind == "gtp" and detail.strip():
        return Seat("GTP", "gtp")
    if kind in PROVIDERS and detail.strip():
        return Seat(detail.strip(), f"{kind}:{detail.strip()}", options.level, options.unaided)
    raise _unknown_player(who)


def _unknown_player(who: str) -> GosError:
    return GosError(
        "unknown_player",
        'There is no player "{who}". Choose from: {choices}.',
        who=who,
        choices=", ".join(
            [HUMAN, "builtin", *LEVELS, "random", "gtp:COMMAND"]
            + [f"{provider}:MODEL" for provider in PROVIDERS]
        ),
    )


def make_player(who: str, options: Options) -> Player | None:
    """The player that `who` names, or None for a person. Keys come from the environment."""
    seat = seat_for(who, options)
    if seat.who == HUMAN:
        return None
    return seated_player(seat, options, gtp_command=who.partition(":")[2])


def seated_player(
    seat: Seat,
    options: Options,
    *,
    gtp_command: str = "",
    provider: Provider | None = None,
    on_tokens: Callable[[int], None] | None = None,
) -> Player:
    """The computer in a seat, which may come from a file and so cannot name a command.

    A language model is reached through `provider`, or else with a key from the environment.
    """
    level = checked_level(seat.level or options.level)
    kind, _, model = seat.who.partition(":")
    # Each kind is imported when it is first wanted, to keep start-up quick.
    if seat.who == "random":
        from gos_engine.players.builtin.random_player import RandomPlayer

        return RandomPlayer(options.seed)
    if seat.who == "builtin":
        from gos_engine.players.builtin.levels import SearchPlayer, builtin_player

        player = builtin_player(
            level, seconds=options.seconds, threads=options.threads, seed=options.seed
        )
        if isinstance(player, SearchPlayer):
            player.clears_dead = not options.marks_dead
        return player
    if seat.who == "gtp":
        if not gtp_command.strip():
            raise GosError(
                "no_gtp_command",
                "A saved game holds no command for its GTP engine. Set gos.gtpCommand in a "
                "trusted workspace, or in the terminal pass --opponent gtp:COMMAND.",
            )
        from gos_engine.players.gtp import GtpPlayer

        return GtpPlayer(gtp_command)
    if not model or not (provider or kind in PROVIDERS):
        raise _unknown_player(seat.who)
    from gos_engine.players.llm.connect import connection_from_environment, make_provider
    from gos_engine.players.llm.player import LlmPlayer

    return LlmPlayer(
        provider or make_provider(connection_from_environment(kind, options.base_url)),
        model,
        level=level,
        unaided=seat.unaided,
        language=options.language,
        seed=options.seed,
        on_tokens=on_tokens,
    )
