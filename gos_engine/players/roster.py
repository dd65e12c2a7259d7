"""From a player's spec to the player. Each kind is imported when first wanted, to start quickly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never, cast

from gos_engine.players import spec as specs
from gos_engine.players.ladder import LADDER
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Provider
from gos_engine.players.protocol import LEVELS, Level, Player
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box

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
    gtp_command: str = ""
    katago_path: str = ""
    katago_model: str = ""


def refusal(spec: specs.PlayerSpec, rules: Rules, options: Options) -> GosError | None:
    """Why it cannot play under these rules, as far as can be told without starting anything."""
    try:
        match spec:
            case specs.Person() | specs.RandomMover() | specs.Builtin():
                pass
            case specs.Gtp():
                from gos_engine.players.gtp.command_line import launch_arguments

                if not isinstance(rules.topology, Box) or rules.topology.dimension != 2:
                    raise GosError(
                        "gtp_dimension",
                        "A GTP engine plays only on 2-D boards, and this board is {board}.",
                        board=str(rules.topology),
                    )
                launch_arguments(spec.command or options.gtp_command)
            case specs.LanguageModel():
                pass
            case specs.KataGo() | specs.Unknown():
                raise _unfilled(specs.seat_of(spec))
            case _:
                assert_never(spec)
    except GosError as error:
        return error
    return None


def player_for(
    spec: specs.PlayerSpec,
    options: Options,
    *,
    provider: Provider | None = None,
    on_tokens: Callable[[int], None] | None = None,
) -> Player:
    """A language model is reached through `provider`, or else with a key from the environment."""
    if isinstance(spec, specs.Person):
        raise ValueError("A person's moves do not come from a Player.")
    if isinstance(spec, specs.KataGo | specs.Unknown):
        raise _unfilled(specs.seat_of(spec))
    seat = specs.seat_of(spec)
    seat.level = next((it.name for it in LADDER if it.level == seat.level and it.name), seat.level)
    command = (isinstance(spec, specs.Gtp) and spec.command) or options.gtp_command
    return seated_player(seat, options, gtp_command=command, provider=provider, on_tokens=on_tokens)


def _unfilled(seat: Seat) -> GosError:
    specs.checked_level(seat.level or specs.DEFAULT_LEVEL)
    return specs.unknown_player(seat.who)


def checked_level(level: str) -> Level:
    return cast(Level, specs.checked_level(level))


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
    raise specs.unknown_player(who)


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
        raise specs.unknown_player(seat.who)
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
