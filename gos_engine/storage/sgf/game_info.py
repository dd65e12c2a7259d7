"""What a record says of its players and its occasion, as one value that can be edited."""

from dataclasses import dataclass

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.color import Color
from gos_engine.storage.sgf.clocks import TIME_LEFT
from gos_engine.storage.sgf.grammar import Properties, writable
from gos_engine.storage.sgf.header import first_text, own_date
from gos_engine.storage.sgf.info_nodes import GAME_INFO, homes_of
from gos_engine.storage.sgf.private import one_line

_PROPERTIES = {"black_rank": "BR", "white_rank": "WR", "event": "EV", "date": "DT", "place": "PC"}
_OCCASION = (GAME_INFO | TIME_LEFT) - {"CP"}  # a copyright goes with the moves


@dataclass(frozen=True, slots=True)
class GameInfo:
    black_name: str = ""
    white_name: str = ""
    black_rank: str = ""
    white_rank: str = ""
    event: str = ""
    date: str = ""
    place: str = ""
    result: str = ""


def _holders(kifu: Kifu) -> dict[str, Node]:
    """By property: the node that has it, or that would get it."""
    homes = homes_of(kifu)
    nodes, usual = [kifu.root, *homes.values()], homes.get("GN", kifu.root)
    return {
        name: next((node for node in nodes if name in (node.properties or ())), usual)
        for name in _PROPERTIES.values()
    }


def info_of(kifu: Kifu) -> GameInfo:
    holders, seats, dated = _holders(kifu), kifu.header.seats, {"DT": [own_date(kifu)]}
    stated = {
        field: first_text(dated | (holders[name].properties or {}), name)
        for field, name in _PROPERTIES.items()
    }
    return GameInfo(seats[Color.BLACK].name, seats[Color.WHITE].name, result=kifu.result, **stated)


def info_changes(kifu: Kifu, info: GameInfo) -> list[tuple[object, str, object]]:
    """The attributes to set so that the record says this. The record is left as it is."""
    old, header, holders = info_of(kifu), kifu.header, _holders(kifu)
    plain = {
        "black_name": (header.seats[Color.BLACK], "name"),
        "white_name": (header.seats[Color.WHITE], "name"),
        "result": (header, "result"),
    }
    changes: list[tuple[object, str, object]] = []
    edited: dict[Node, Properties] = {}
    for field in (*plain, *_PROPERTIES):
        text = one_line(writable(getattr(info, field)))
        if getattr(old, field) in (text, getattr(info, field)):
            continue
        if field in plain:
            changes.append((*plain[field], text))
            continue
        name = _PROPERTIES[field]
        properties = edited.setdefault(holders[name], dict(holders[name].properties or {}))
        properties[name] = [text]
        if not text and not (name == "DT" and own_date(kifu)):  # or that date would come back
            del properties[name]
    return changes + [(node, "properties", it or None) for node, it in edited.items()]


def without_occasion(properties: Properties | None) -> Properties | None:
    """A node's properties for a new game that goes on from this one."""
    return {name: it for name, it in (properties or {}).items() if name not in _OCCASION} or None
