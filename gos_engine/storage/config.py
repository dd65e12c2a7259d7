"""config.json: the board, the rules and the players."""

import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from gos_engine.record.header import Header, Seat
from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule, make_rules, make_topology
from gos_engine.storage.fields import LOOSELY, Stored, Text, validated
from gos_engine.storage.files import bad_file, json_bytes, parse_json

FORMAT = 1
_ADDRESS = re.compile(r"//|\.\.|[?#%\0-\x1f]")


class _Version(Stored):
    format: int = Field(FORMAT, ge=1)


class _Rules(Stored):
    ko: Annotated[KoRule, LOOSELY] = "superko"
    scoring: Annotated[Literal["area"], LOOSELY] = "area"


class _Seat(Stored):
    name: Text = ""
    who: str = "human"
    level: Text = ""
    unaided: bool = False


class _Config(Stored):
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


def decode_config(data: bytes, path: Path) -> Kifu:
    """The game that the file describes, still without its moves or handicap stones."""
    document = parse_json(data, path)
    try:
        version = validated(_Version, document).format
        if version <= FORMAT:
            return kifu_from_config(document)
    except GosError as error:
        raise bad_file(path, error) from None
    raise GosError(
        "newer_format",
        "{path} has format {found}, and this GOs reads up to {known}. Update GOs to open it.",
        path=str(path),
        found=version,
        known=FORMAT,
    )


def _harmless(who: str) -> str:
    """A file may name a kind of player and a model, but never a command or an address."""
    kind, _, model = who.partition(":")
    if kind.strip().lower() == "gtp":
        return "gtp"
    return "human" if _ADDRESS.search(model) else who


def kifu_from_config(document: dict[str, Any]) -> Kifu:
    config = validated(_Config, document)
    komi = config.komi if "komi" in document else None
    rules = make_rules(make_topology(config.dimension, config.size), komi, config.rules.ko)
    side = config.size if isinstance(config.size, int) else 1
    kifu = Kifu(replace(rules, handicap=config.handicap), Header(side=side))
    header = kifu.header
    header.name, header.created_at = config.name, config.created_at or header.created_at
    header.result, header.tokens = config.result, config.tokens
    header.extra = document
    for color in Color:
        if seat := config.players.get(color.name.lower()):
            header.seats[color] = Seat(seat.name, _harmless(seat.who), seat.level, seat.unaided)
    kifu.root.comment, kifu.root.properties = config.comment, config.sgf
    return kifu


def _over(old: dict[str, Any], optional: dict[str, Any]) -> dict[str, Any]:
    """`old` with its unknown keys, and those of `optional` that have a value."""
    return {key: value for key, value in (old | optional).items() if value or key not in optional}


def config_document(kifu: Kifu) -> dict[str, Any]:
    header, shape = kifu.header, kifu.rules.topology.shape
    old = header.extra
    players = dict(old.get("players", {}))
    for color, seat in header.seats.items():
        players[color.name.lower()] = _over(players.get(color.name.lower(), {}), asdict(seat))
    document = old | {
        "format": FORMAT,
        "name": header.name,
        "dimension": len(shape),
        "size": list(shape) if len(set(shape)) > 1 else shape[0] if shape else header.side,
        "createdAt": header.created_at,
        "komi": kifu.rules.komi,
        "rules": old.get("rules", {}) | {"ko": kifu.rules.ko, "scoring": "area"},
        "players": players,
    }
    optional = {
        "handicap": kifu.rules.handicap,
        "result": header.result,
        "tokens": header.tokens,
        "comment": kifu.root.comment,
        "sgf": kifu.root.properties,
    }
    return _over(document, optional)


def encode_config(kifu: Kifu) -> bytes:
    return json_bytes(config_document(kifu), indent=2) + b"\n"
