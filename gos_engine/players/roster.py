"""From a player's spec to the player. Each kind is imported when first wanted, to start quickly."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, assert_never

from gos_engine.players import spec as specs
from gos_engine.players.llm.provider import Provider
from gos_engine.players.protocol import Player
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules

if TYPE_CHECKING:
    from gos_engine.analysis.katago import KataGoAnalyst
    from gos_engine.players.llm.ledger import Ledger

_AGENT_SECONDS = 60.0

# "auto" is KataGo once GOs has fetched it or the user has named it, on the boards that it takes.
AnalystChoice = Literal["auto", "builtin", "katago"]


@dataclass(frozen=True)
class Options:
    """What a player may need besides its name. It comes from the user, never from a game."""

    seconds: float = 3.0
    threads: int = 1
    seed: int | None = None
    base_url: str | None = None
    language: str = "en"
    marks_dead: bool = False  # dead stones are marked at the count, and need not be captured
    gtp_command: str = ""
    katago_path: str = ""
    katago_model: str = ""
    analyst: AnalystChoice = "builtin"  # so that what is installed changes no measured result
    trusted: bool = True  # if not, only the KataGo that GOs fetched may run
    in_editor: bool = False  # advice then names settings, and not flags or variables
    move_timeout: float | None = None  # seconds, for a Python agent or a language model
    ledger: "Ledger | None" = None  # a transcript and a budget, for language models
    rated: bool = False  # nobody moves for a language model, and nobody is there to press Retry


def refusal(spec: specs.PlayerSpec, rules: Rules, options: Options) -> GosError | None:
    """Why it cannot play under these rules, as far as can be told without starting anything."""
    try:
        match spec:
            case specs.Person() | specs.RandomMover() | specs.Builtin() | specs.PythonAgent():
                pass
            case specs.LanguageModel():
                if not options.in_editor:  # whose client holds the addresses and keys
                    _provider(spec, options)
            case specs.Gtp():
                from gos_engine.players.gtp.command_line import launch_arguments, require_flat

                require_flat(rules)
                launch_arguments(_gtp_command(spec, options), rules)
            case specs.KataGo():
                return _katago_refusal(spec, rules, options)
            case specs.Unknown():
                return _unfilled(spec.seat)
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
    match spec:
        case specs.RandomMover():
            from gos_engine.players.builtin.random_player import RandomPlayer

            return RandomPlayer(options.seed)
        case specs.Builtin():
            from gos_engine.players.builtin.levels import builtin_player

            return builtin_player(
                spec.level,
                seconds=options.seconds,
                threads=options.threads,
                seed=options.seed,
                clears_dead=not options.marks_dead,
            )
        case specs.Gtp():
            from gos_engine.players.gtp import GtpPlayer

            return GtpPlayer(_gtp_command(spec, options))
        case specs.KataGo():
            from gos_engine.players.katago import KataGoPlayer

            return KataGoPlayer(katago_for(options, plays=True))
        case specs.LanguageModel():
            return _language_model(spec, options, provider, on_tokens)
        case specs.PythonAgent():
            from gos_engine.players.agent import AgentPlayer

            return AgentPlayer(spec.module, spec.name, options.move_timeout or _AGENT_SECONDS)
        case specs.Unknown():
            raise _unfilled(spec.seat)
        case specs.Person():
            raise ValueError("A person's moves do not come from a Player.")
        case _:
            assert_never(spec)


def _gtp_command(spec: specs.Gtp, options: Options) -> str:
    if command := (spec.command or options.gtp_command).strip():
        return command
    if options.in_editor:
        raise GosError(
            "no_gtp_command",
            "The GTP engine needs a command. Set one in the settings, in a trusted workspace.",
        )
    raise GosError(
        "no_gtp_command_flag",
        "A saved game holds no command for its GTP engine. Pass --opponent gtp:COMMAND.",
    )


def katago_paths(options: Options) -> tuple[str, str]:
    """The program and the network that the user has named. Either may be empty."""
    from gos_engine.analysis.katago.installation import IN_TERMINAL

    path, model = ("" if options.in_editor else os.environ.get(name, "") for name in IN_TERMINAL)
    return (options.katago_path or path).strip(), (options.katago_model or model).strip()


def katago_for(options: Options, *, plays: bool = False) -> "KataGoAnalyst":
    from gos_engine.analysis.katago import KataGoAnalyst, installation

    path, model = katago_paths(options)
    settings = installation.IN_EDITOR if options.in_editor else installation.IN_TERMINAL
    if not options.trusted and (path or model):
        raise GosError("katago_untrusted", "KataGo runs only in a trusted workspace.")
    if not (options.trusted or installation.is_fetched()):
        raise installation.absent(settings)
    return KataGoAnalyst(path, model, options.threads, settings, plays=plays)


def _katago_refusal(spec: specs.KataGo, rules: Rules, options: Options) -> GosError | None:
    from gos_engine.analysis.katago.query import unsupported

    if (error := unsupported(rules)) and spec.as_pro:
        return GosError(
            "pro_refused",
            "The level Pro is KataGo, so the strongest here is Master. {cause}",
            cause=error,
        )
    return error or katago_for(options).refusal(rules)


def _language_model(
    spec: specs.LanguageModel,
    options: Options,
    provider: Provider | None,
    on_tokens: Callable[[int], None] | None,
) -> Player:
    from gos_engine.players.llm.player import TURN_SECONDS, LlmPlayer

    return LlmPlayer(
        provider or _provider(spec, options),
        spec.model,
        level=spec.level,
        unaided=spec.unaided,
        language=options.language,
        deadline=options.move_timeout or TURN_SECONDS,
        seed=options.seed,
        on_tokens=on_tokens,
        ledger=options.ledger,
        rated=options.rated,
    )


def _provider(spec: specs.LanguageModel, options: Options) -> Provider:
    from gos_engine.players.llm.connect import connection_from_environment, make_provider

    if spec.provider == specs.EDITOR:
        raise GosError(
            "llm_editor_only",
            "{model} is one of VS Code's own models, and plays only there. Pass --opponent.",
            model=spec.model,
        )
    return make_provider(connection_from_environment(spec.provider, options.base_url))


def _unfilled(seat: Seat) -> GosError:
    try:
        specs.checked_spec(seat)
    except GosError as error:
        return error
    return specs.unknown_player(seat.who)
