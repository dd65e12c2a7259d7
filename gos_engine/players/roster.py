"""From the text that names a player, such as `hard` or `openai:MODEL`, to the player."""

from dataclasses import dataclass
from typing import cast

from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.protocol import LEVELS, Level, Player
from gos_engine.rules.errors import GosError
from gos_engine.rules.kifu import Seat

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
    raise GosError(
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
    # Each kind is imported when it is first wanted, to keep start-up quick.
    if seat.who == "random":
        from gos_engine.players.builtin.random_player import RandomPlayer

        return RandomPlayer(options.seed)
    if seat.who == "builtin":
        from gos_engine.players.builtin.levels import builtin_player

        level = checked_level(seat.level)
        return builtin_player(
            level, seconds=options.seconds, threads=options.threads, seed=options.seed
        )
    if seat.who == "gtp":
        from gos_engine.players.gtp import GtpPlayer

        return GtpPlayer(who.partition(":")[2])
    from gos_engine.players.llm.connect import connection_from_environment, make_provider
    from gos_engine.players.llm.player import LlmPlayer

    connection = connection_from_environment(seat.who.partition(":")[0], options.base_url)
    return LlmPlayer(
        make_provider(connection),
        seat.name,
        level=options.level,
        unaided=options.unaided,
        language=options.language,
    )
