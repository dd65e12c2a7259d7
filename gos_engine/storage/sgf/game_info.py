"""The root node's account of the game, to and from what config.json holds."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.storage.config import config_document, kifu_from_config
from gos_engine.storage.sgf.clocks import control_properties
from gos_engine.storage.sgf.grammar import Properties, writable
from gos_engine.storage.sgf.komi import read_komi
from gos_engine.storage.sgf.points import (
    LATTICE,
    OPEN_POINTS,
    SHAPE,
    board_properties,
    read_open_points,
    read_shape,
    squeezed,
)
from gos_engine.storage.sgf.private import Draft, Private, one_line
from gos_engine.version import VERSION

# The root properties that are read into the game, or written afresh.
INFO = frozenset(
    {"GM", "FF", "CA", "AP", "SZ", SHAPE, LATTICE, OPEN_POINTS, "KM", "HA", "GN", "PB", "PW", "RE"}
)

_NAMES = {"PB": Color.BLACK, "PW": Color.WHITE}
_STANDARD_KEYS = ("name", "dimension", "komi", "handicap", "result", "comment", "sgf")
_SIMPLE_KO = re.compile(r"jap|jp|kor|日本|韩|韓|한국", re.IGNORECASE)


def first_text(root: Properties, name: str) -> str:
    return next(filter(None, map(one_line, root.get(name, []))), "")


def title(root: Properties) -> str:
    """Names, date and result, in no language."""
    black, white, date, result = (first_text(root, name) for name in ("PB", "PW", "DT", "RE"))
    players = f"{black or '?'} – {white or '?'}" if black or white else ""
    name = players or first_text(root, "GN") or first_text(root, "EV")
    return " · ".join(part[:100] for part in (name, date, result) if part)


def read_info(root: Properties, private: Private, warn: Callable[[GosError], None]) -> Kifu:
    """An empty game as `root` describes it. The properties that were used are taken out."""
    shape, native = read_shape(root), private.config is not None
    # Nihon Ki-in's files state the komi in KO.
    stated = first_text(root, "KM") or first_text(root, "KO").replace("なし", "")
    fox = any("foxwq" in value.lower() for value in root.get("AP", []))
    komi, doubt = read_komi(stated, fox=fox, native=native)
    if doubt:
        warn(doubt)
    handicap = re.match(r"[0-9]{1,9}", squeezed(first_text(root, "HA")))
    ko = "simple" if _SIMPLE_KO.search(first_text(root, "RU")) else "superko"
    config: dict[str, Any] = private.config or {"imported": True, "rules": {"ko": ko}}
    board = {"dimension": len(shape), "size": list(shape) or config.get("size", 1), "komi": komi}
    if (points := read_open_points(root)) is not None:
        rules = config["rules"] if isinstance(config.get("rules"), dict) else {}
        board |= {"format": 2, "rules": rules | {"points": points}}
    kifu = kifu_from_config(config | board, warn)
    header = kifu.header
    kifu.rules = replace(kifu.rules, handicap=int(handicap[0]) if handicap else 0)
    header.name = private.restore("GN", first_text(root, "GN"))
    header.result = private.restore("RE", first_text(root, "RE"))
    for name, color in _NAMES.items():
        header.seats[color].name = private.restore(name, first_text(root, name))
    supplied = [name for name, pair in private.exact.items() if root.get(name) == [pair[0]]]
    for name in INFO | ({"DT", "RU", "TM", "OT"} & set(supplied)):
        root.pop(name, None)
    return kifu


def _private_config(kifu: Kifu) -> dict[str, Any]:
    config = {key: it for key, it in config_document(kifu).items() if key not in _STANDARD_KEYS}
    if config["format"] == 1:
        del config["format"]
    if kifu.rules.topology.dimension:
        del config["size"]
    for color in Color:
        config["players"][color.name.lower()].pop("name", None)
    return config


def write_info(kifu: Kifu, result: str) -> Draft:
    header, draft = kifu.header, Draft()
    draft.properties = {"FF": ["4"], "CA": ["UTF-8"], "AP": [f"GOs:{VERSION}"]}
    draft.properties |= board_properties(kifu.rules.topology)
    draft.properties["KM"] = [format(Decimal(repr(kifu.rules.komi)).normalize(), "f")]
    if kifu.rules.handicap:
        draft.properties["HA"] = [str(kifu.rules.handicap)]
    names = {name: header.seats[color].name for name, color in _NAMES.items()}
    for name, text in {"GN": header.name, **names}.items():
        draft.put(name, one_line(writable(text)), text)
    draft.put("RE", one_line(writable(result)), header.result)
    supplied = control_properties(header.time_control) if header.time_control else {}
    if not header.extra.get("imported"):  # the date and rules of another's game are not ours to say
        date = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", header.created_at)
        supplied |= {"DT": date[0] if date else "", "RU": "Chinese"}
    for name, text in supplied.items():
        if name not in (kifu.root.properties or {}):
            draft.put(name, text, "")
    draft.private["config"] = _private_config(kifu)
    return draft
