"""The root node's account of the game, to and from what config.json holds."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.storage.config import FORMAT, config_document, kifu_from_config
from gos_engine.storage.later_keys import Warn
from gos_engine.storage.sgf import info_nodes
from gos_engine.storage.sgf.clocks import control_properties, own_control
from gos_engine.storage.sgf.encoding import GUESS
from gos_engine.storage.sgf.grammar import Properties, writable
from gos_engine.storage.sgf.komi import read_komi
from gos_engine.storage.sgf.points import (
    BOARD_PROPERTIES,
    board_properties,
    read_kind,
    read_shape,
    squeezed,
)
from gos_engine.storage.sgf.private import Draft, Private, one_line
from gos_engine.storage.sgf.rule_names import doubts_about, read_rules, rules_name
from gos_engine.version import VERSION

# The root properties that are read into the game, or written afresh.
FORMAT_PROPERTIES = frozenset({"FF", "CA", GUESS, "AP", *BOARD_PROPERTIES})
HEADER_PROPERTIES = FORMAT_PROPERTIES | {"KM", "HA", "GN", "PB", "PW", "RE"}

_NAMES = {"PB": Color.BLACK, "PW": Color.WHITE}
_STANDARD_KEYS = ("name", "dimension", "komi", "handicap", "result", "comment", "sgf")
# Keys of config.json for a record's own words, which are written again while they hold.
_KOMI_TEXT, _RULES_TEXT, _PROGRAM_TEXT = "statedKomi", "statedRules", "statedProgram"


def first_text(root: Properties, name: str) -> str:
    return next(filter(None, map(one_line, root.get(name, []))), "")


def title(root: Properties) -> str:
    """Names, date and result, in no language."""
    black, white, date, result = (first_text(root, name) for name in ("PB", "PW", "DT", "RE"))
    players = f"{black or '?'} – {white or '?'}" if black or white else ""
    name = players or first_text(root, "GN") or first_text(root, "EV")
    return " · ".join(part[:100] for part in (name, date, result) if part)


def is_imported(private: Private) -> bool:
    return private.config is None or bool(private.config.get("imported"))


def names_rules(kifu: Kifu) -> bool:
    """False for another program's record with no RU that GOs can read."""
    return not kifu.header.extra.get("imported") or _RULES_TEXT in kifu.header.extra


def read_header(root: Properties, private: Private, warn: Warn) -> Kifu:
    """An empty game as `root` describes it. The properties that were used are taken out."""
    shape = read_shape(root)
    config: dict[str, Any] = {"imported": True} if private.config is None else private.config
    board = {"dimension": len(shape), "size": list(shape) or config.get("size", 1)}
    if kind := read_kind(root):
        rules = config["rules"] if isinstance(config.get("rules"), dict) else {}
        board |= {"format": FORMAT, "rules": rules | kind}
    kifu = kifu_from_config(config | board, warn)
    for name in ("DT", "RU", "TM", "OT"):  # those that GOs supplied, unless edited since
        if name in private.exact and root.get(name) == [private.exact[name][0]]:
            del root[name]
    _read_terms(kifu, root, private, warn)
    header = kifu.header
    # Its name is all that marks a problem's main line as right, so it must outlast a save.
    if (program := first_text(root, "AP").strip()).startswith("EasyGo"):
        header.extra[_PROGRAM_TEXT] = program
    header.name = private.restore("GN", first_text(root, "GN"))
    header.result = private.restore("RE", first_text(root, "RE"))
    for name, color in _NAMES.items():
        header.seats[color].name = private.restore(name, first_text(root, name))
    for name in HEADER_PROPERTIES:
        root.pop(name, None)
    return kifu


def _read_terms(kifu: Kifu, root: Properties, private: Private, warn: Warn) -> None:
    extra, native = kifu.header.extra, private.config is not None
    # Nihon Ki-in's files state the komi in KO.
    written = one_line(writable(first_text(root, "KM")))
    stated = written or first_text(root, "KO").replace("なし", "")
    fox = any("foxwq" in value.lower() for value in root.get("AP", []))
    named = first_text(root, "RU")
    rules = read_rules(named)
    chinese = rules is not None and rules[0] == "chinese"
    komi = read_komi(stated, warn, fox=fox, chinese=chinese, native=native)
    if komi is None:
        extra[_KOMI_TEXT] = written
    handicap = re.match(r"[0-9]{1,9}", squeezed(first_text(root, "HA")))
    kifu.rules = replace(kifu.rules, komi=komi or 0, handicap=int(handicap[0]) if handicap else 0)
    # Where GOs merely carried another's RU along, it had counted the game by its own rules.
    if native and "RU" not in private.exact:
        return
    for doubt in doubts_about(named):
        warn(doubt)
    if rules:
        kifu.rules = replace(kifu.rules, scoring=rules[0], ko=rules[1])
        extra[_RULES_TEXT] = one_line(writable(named))
        del root["RU"]


def _private_config(kifu: Kifu) -> dict[str, Any]:
    derived = (*_STANDARD_KEYS, _KOMI_TEXT, _PROGRAM_TEXT, info_nodes.KEY)
    config = {key: it for key, it in config_document(kifu).items() if key not in derived}
    if kifu.header.time_control and not own_control(kifu):
        del config["timeControl"]
    if config["format"] == 1:
        del config["format"]
    if kifu.rules.topology.dimension:
        del config["size"]
    for color in Color:
        config["players"][color.name.lower()].pop("name", None)
    return config


def own_date(kifu: Kifu) -> str:
    """The date of another's game is not ours to say."""
    date = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", kifu.header.created_at)
    return date[0] if date and not kifu.header.extra.get("imported") else ""


def _komi_text(kifu: Kifu) -> str:
    stated = kifu.header.extra.get(_KOMI_TEXT)
    if isinstance(stated, str) and not kifu.rules.komi:
        return one_line(writable(stated))
    return format(Decimal(repr(kifu.rules.komi)).normalize(), "f")


def _rules_text(kifu: Kifu) -> str | None:
    """None leaves the RU that is among the root's own properties."""
    rules, header, kept = kifu.rules, kifu.header, kifu.root.properties or {}
    terms = rules.scoring, rules.ko
    if "RU" in kept and rules.scoring == "area":
        # It stands if it is beyond us, or if the result is still the one that it was counted for.
        theirs = header.result and kifu.position.turn.ending is None
        if theirs or read_rules(first_text(kept, "RU")) is None:
            return None
    stated = header.extra.get(_RULES_TEXT)
    if isinstance(stated, str) and read_rules(stated) == terms:
        return one_line(writable(stated))
    unsaid = header.extra.get("imported") and stated is None and "RU" not in kept
    return "" if unsaid and terms == ("area", "superko") else rules_name(rules)


def write_header(kifu: Kifu, result: str) -> Draft:
    header, draft = kifu.header, Draft()
    program = one_line(writable(str(header.extra.get(_PROGRAM_TEXT) or f"GOs:{VERSION}")))
    draft.properties = {"FF": ["4"], "CA": ["UTF-8"], "AP": [program]}
    draft.properties |= board_properties(kifu.rules.topology)
    for name, text in {"KM": _komi_text(kifu), "HA": str(kifu.rules.handicap or "")}.items():
        draft.put(name, text, text)
    names = {name: header.seats[color].name for name, color in _NAMES.items()}
    for name, text in {"GN": header.name, **names}.items():
        draft.put(name, one_line(writable(text)), text)
    draft.put("RE", one_line(writable(result)), header.result)
    supplied = control_properties(control) if (control := own_control(kifu)) else {}
    for name, text in ({"DT": own_date(kifu)} | supplied).items():
        if name not in (kifu.root.properties or {}):
            draft.put(name, text, "")
    if (rules := _rules_text(kifu)) is not None:
        draft.put("RU", rules, rules)
        draft.private.setdefault("exact", {})["RU"] = rules, ""
    draft.private["config"] = _private_config(kifu)
    return draft
