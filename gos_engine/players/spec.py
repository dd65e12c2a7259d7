"""Who plays, as a value: read once from a command line or a seat. A name is only ever shown."""

import re
from dataclasses import dataclass, field, replace
from typing import assert_never

from gos_engine.players.ladder import LADDER
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.record.header import Seat
from gos_engine.rules.errors import GosError

DEFAULT_LEVEL = "normal"
PRO = "pro"  # the level above the ladder, which is KataGo
FRIEND = "friend"
EDITOR = "vscode"  # the provider of the editor's own models

_AGENT = re.compile(r"(\w+(?:\.\w+)*):(\w+)")
_NAMED_LEVELS = tuple(step.name for step in LADDER if step.name)
_LEVELS = (*_NAMED_LEVELS, *(step.level for step in LADDER))
_LEVEL_CHOICES = (*_NAMED_LEVELS, f"{LADDER[0].level}..{LADDER[-1].level}")


@dataclass(frozen=True, slots=True)
class Person:
    """A `friend` plays from another screen, by a link."""

    name: str = ""
    friend: bool = False


@dataclass(frozen=True, slots=True)
class RandomMover:
    pass


@dataclass(frozen=True, slots=True)
class Builtin:
    level: str = DEFAULT_LEVEL


@dataclass(frozen=True, slots=True)
class Gtp:
    """Without a command, it is the engine of the user's settings."""

    command: str = ""
    name: str = "GTP"


@dataclass(frozen=True, slots=True)
class KataGo:
    as_pro: bool = field(default=False, compare=False)  # asked for by its level, and not by name


@dataclass(frozen=True, slots=True)
class LanguageModel:
    provider: str
    model: str
    level: str = DEFAULT_LEVEL
    unaided: bool = False
    name: str = ""


@dataclass(frozen=True, slots=True)
class PythonAgent:
    """It comes from a command line alone. A seat keeps its name, which loads nothing."""

    module: str
    name: str


@dataclass(frozen=True, slots=True)
class Unknown:
    """A saved seat that cannot be filled. Its game opens, and its turn fails."""

    seat: Seat


PlayerSpec = Person | RandomMover | Builtin | Gtp | KataGo | LanguageModel | PythonAgent | Unknown


def checked_level(level: str) -> str:
    """A level of the built-in opponent."""
    if level.lower() == PRO:
        raise GosError(
            "level_not_builtin",
            "The level Pro is KataGo, and only the built-in opponent plays here. "
            "Choose from: {choices}.",
            choices=", ".join(_LEVEL_CHOICES),
        )
    return _known_level(level)


def _known_level(level: str, *others: str) -> str:
    if level.lower() not in (*_LEVELS, *others):
        raise GosError(
            "unknown_level",
            'There is no level "{level}". Choose from: {choices}.',
            level=level,
            choices=", ".join((*_LEVEL_CHOICES, *others)),
        )
    return level.lower()


def at_level(spec: PlayerSpec, level: str) -> PlayerSpec:
    """The same kind of player at another level. For a language model, Pro is Master."""
    level = _known_level(level, PRO)
    match spec:
        case Builtin() | KataGo():
            return KataGo(as_pro=True) if level == PRO else Builtin(level)
        case LanguageModel():
            return replace(spec, level=_NAMED_LEVELS[-1] if level == PRO else level)
        case _:
            return spec


def named_level(level: str) -> str:
    """Of the levels with a name, the strongest that is no stronger than `level`."""
    rank = next(at for at, step in enumerate(LADDER) if level in (step.level, step.name))
    return next((step.name for step in LADDER[rank::-1] if step.name), _NAMED_LEVELS[0])


def unknown_player(who: str) -> GosError:
    kinds = ["human", FRIEND, "builtin", *_LEVEL_CHOICES, PRO, "random", "katago", "gtp:COMMAND"]
    kinds.append("python:MODULE:NAME")
    return GosError(
        "unknown_player",
        'There is no player "{who}". Choose from: {choices}.',
        who=who,
        choices=", ".join(kinds + [f"{provider}:MODEL" for provider in PROVIDERS]),
    )


def parse_player(text: str, *, level: str = DEFAULT_LEVEL, unaided: bool = False) -> PlayerSpec:
    """Read a command line's `hard`, `gtp:COMMAND` or `openai:MODEL`."""
    level = _known_level(level, PRO)
    kind, _, detail = text.strip().partition(":")
    match kind.lower(), detail.strip():
        case "human", "":
            return Person()
        case "friend", "":
            return Person(friend=True)
        case "random", "":
            return RandomMover()
        case "builtin", "":
            return at_level(Builtin(), level)
        case named, "" if named in (*_LEVELS, PRO):
            return at_level(Builtin(), named)
        case "katago", "":
            return KataGo()
        case "python", path if agent := _AGENT.fullmatch(path):
            return PythonAgent(*agent.groups())
        case "gtp", command if command:
            return Gtp(command)
        case provider, model if model and provider in PROVIDERS:
            return at_level(LanguageModel(provider, model, unaided=unaided, name=model), level)
    raise unknown_player(text)


def checked_spec(seat: Seat) -> PlayerSpec:
    """Read a seat that a client asks for. A seat never supplies anything to run."""
    level = _known_level(seat.level or DEFAULT_LEVEL, PRO)
    provider, _, model = seat.who.partition(":")
    if not model.strip() and (provider == EDITOR or provider in PROVIDERS):
        label = PROVIDERS[provider].label if provider in PROVIDERS else "VS Code"
        raise GosError("llm_no_model", "Choose a model for {provider}.", provider=label)
    if provider == EDITOR:
        name = seat.name or model
        return at_level(LanguageModel(EDITOR, model, unaided=seat.unaided, name=name), level)
    if seat.who == "gtp":
        return Gtp(name=seat.name or "GTP")
    if provider.strip().lower() == "python":
        raise GosError(
            "agent_not_named",
            "A saved game never loads a Python agent. Give its seat to another player, or name it "
            "again with gos play --opponent python:MODULE:NAME.",
        )
    match spec := parse_player(seat.who, level=level, unaided=seat.unaided):
        case Person():
            return replace(spec, name=seat.name)
        case Gtp():
            return Gtp()
        case _:
            return spec


def spec_of(seat: Seat) -> PlayerSpec:
    """Read a saved seat, whatever it holds."""
    if seat.who == "human":
        return Person(seat.name)
    try:
        spec = checked_spec(seat)
    except GosError:
        return Unknown(seat)
    # We never save a command, so a file that holds one must not get some other engine unawares.
    return Unknown(seat) if isinstance(spec, Gtp) and seat.who != "gtp" else spec


def seat_of(spec: PlayerSpec) -> Seat:
    """What a saved game may know of a player: never its command, address or key."""
    match spec:
        case Person():
            return Seat(spec.name, FRIEND if spec.friend else "human")
        case RandomMover():
            return Seat("Random", "random")
        case Builtin():
            return Seat(spec.level.title().replace("Step", "Step "), "builtin", spec.level)
        case Gtp():
            return Seat(spec.name, "gtp")
        case KataGo():
            return Seat("KataGo", "katago")
        case LanguageModel():
            who = f"{spec.provider}:{spec.model}"
            return Seat(spec.name or spec.model, who, spec.level, spec.unaided)
        case PythonAgent():
            return Seat(f"{spec.module}:{spec.name}", "python")
        case Unknown():
            return spec.seat
        case _:
            assert_never(spec)
