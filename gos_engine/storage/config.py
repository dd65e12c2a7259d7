"""config.json: the board, the rules and the players."""

import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.komi import plain_komi
from gos_engine.rules.rules import KoRule, Rules, RuleSet, make_rules
from gos_engine.storage.board_json import BoardKeys, kind_keys, point_lines, size_of
from gos_engine.storage.fields import LOOSELY, Stored, Text, validated
from gos_engine.storage.files import bad_file, json_bytes, parse_json
from gos_engine.storage.later_keys import Warn, take_time_control, time_control_keys

FORMAT = 3
_ADDRESS = re.compile(r"//|\.\.|[?#%\0-\x1f]")
_BOARD_KEYS = {"points": 2, "boardSeed": 2, "wrap": 3}  # with the format that each needs


class _Version(Stored):
    format: int = Field(1, ge=1)


class _Rules(Stored):
    ko: Annotated[KoRule | None, LOOSELY] = None
    scoring: Annotated[RuleSet, LOOSELY] = "area"


class _Seat(Stored):
    name: Text = ""
    who: str = "human"
    level: Text = ""
    unaided: bool = False


class _Config(_Version):
    name: Text = ""
    dimension: int
    size: int | list[int]
    created_at: Text = ""
    komi: float = 0  # absent, it follows the board; null is refused rather than guessed at
    handicap: int = Field(0, ge=0)
    rules: _Rules = _Rules()
    players: dict[str, _Seat] = Field(default_factory=dict)
    result: Text = ""
    tokens: int = Field(0, ge=0)
    comment: Text = ""
    sgf: dict[str, list[str]] | None = None


def format_for(rules: Rules) -> int:
    """The oldest format whose readers play and count by these rules."""
    ordinary = rules.scoring == "area" and rules.ko != "situational"
    return max(
        map(_BOARD_KEYS.__getitem__, kind_keys(rules.topology)), default=1 if ordinary else 2
    )


def require_known_format(document: object, path: Path) -> None:
    try:
        version = validated(_Version, document).format
    except GosError as error:
        raise bad_file(path, error) from None
    if version > FORMAT:
        raise GosError(
            "newer_format",
            "{path} has format {found}, and this GOs reads up to {known}. Update GOs to open it.",
            path=str(path),
            found=version,
            known=FORMAT,
        )


def decode_config(data: bytes, path: Path) -> tuple[Kifu, list[GosError]]:
    """The game that the file describes, still without its moves or handicap stones."""
    document = parse_json(data, path)
    require_known_format(document, path)
    doubts: list[GosError] = []
    try:
        kifu = kifu_from_config(document, doubts.append)
    except GosError as error:
        raise bad_file(path, error) from None
    return kifu, [bad_file(path, doubt) for doubt in doubts[:10]]


def _harmless(who: str) -> str:
    """A file may name a kind of player and a model, but never a command or an address."""
    kind, _, model = who.partition(":")
    if kind.strip().lower() in ("gtp", "katago"):
        return kind.strip().lower()
    return "human" if _ADDRESS.search(model) else who


def _ignored(key: str) -> GosError:
    return GosError("ignored_key", 'GOs does not know "{field}", and ignores it.', field=key[:60])


def kifu_from_config(document: dict[str, Any], warn: Warn) -> Kifu:
    config = validated(_Config, document)
    board, unknown = {"dimension": config.dimension, "size": config.size}, {}
    for key, value in (config.rules.model_extra or {}).items():
        if config.format == 1:
            unknown[key] = value
            warn(_ignored(f"rules.{key}"))
        elif key in _BOARD_KEYS and _BOARD_KEYS[key] <= config.format:
            board[key] = value
        else:
            raise GosError(
                "unknown_rule",
                'This game has the rule "{name}", which this GOs does not know.',
                name=key[:60],
            )
    topology = validated(BoardKeys, board).topology()
    komi = config.komi if "komi" in document else plain_komi(topology)
    rules = make_rules(topology, komi, config.rules.ko, config.rules.scoring)
    side = config.size if isinstance(config.size, int) else 1
    kifu = Kifu(replace(rules, handicap=config.handicap), Header(side=side))
    header = kifu.header
    header.name, header.created_at = config.name, config.created_at or header.created_at
    header.result, header.tokens = config.result, config.tokens
    header.extra = document | {"rules": unknown}
    header.time_control = take_time_control(header.extra, warn)
    colors = {color.name.lower(): color for color in Color}
    for key, seat in config.players.items():
        if key in colors:
            who = _harmless(seat.who)
            header.seats[colors[key]] = Seat(seat.name, who, seat.level, seat.unaided)
        else:
            warn(_ignored(f"players.{key}"))
    kifu.root.comment, kifu.root.properties = config.comment, config.sgf
    return kifu


def _over(old: dict[str, Any], optional: dict[str, Any]) -> dict[str, Any]:
    """`old` with its unknown keys, and those of `optional` that have a value."""
    return {key: value for key, value in (old | optional).items() if value or key not in optional}


def config_document(kifu: Kifu) -> dict[str, Any]:
    """All of config.json but a crystal's points."""
    header, rules = kifu.header, kifu.rules
    old, version = header.extra, format_for(rules)
    players = dict(old.get("players", {}))
    for color, seat in header.seats.items():
        players[color.name.lower()] = _over(players.get(color.name.lower(), {}), asdict(seat))
    known: dict[str, Any] = {"ko": rules.ko, "scoring": rules.scoring}
    for key, value in kind_keys(rules.topology).items():
        if key != "points" and value is not None:
            known[key] = value
    unknown = {key: value for key, value in old.get("rules", {}).items() if key not in known}
    document = old | {
        "format": version,
        "name": header.name,
        "dimension": rules.topology.dimension,
        "size": size_of(rules.topology) or header.side,
        "createdAt": header.created_at,
        "komi": rules.komi,
        "rules": known | unknown if version == 1 else known,
        "players": players,
    }
    if unknown and version > 1:  # the game has been given new rules, and these would be refused
        document["ignoredRules"] = unknown
    optional = {
        "handicap": rules.handicap,
        "result": header.result,
        "tokens": header.tokens,
        "comment": kifu.root.comment,
        "sgf": kifu.root.properties,
    }
    return _over(document | time_control_keys(header.time_control), optional)


def encode_config(kifu: Kifu) -> bytes:
    data = json_bytes(config_document(kifu), indent=2) + b"\n"
    if lines := point_lines(kifu.rules.topology):
        # A point a line: indented like the rest, each coordinate would have its own.
        opening = b'\n  "rules": {\n'
        points = b'    "points": [\n      %s\n    ],\n' % b",\n      ".join(lines)
        data = data.replace(opening, opening + points)
    return data
