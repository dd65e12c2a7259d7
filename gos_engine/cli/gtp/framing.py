"""GTP's lines, replies and argument types. Nothing here knows how a game goes."""

import math
import re
from typing import NamedTuple

from gos_engine.cli.terminal import printable
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.topology import Point, Topology

_IGNORED = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ufeff]")
_INTEGER = re.compile(r"[0-9]{1,10}")
_VERTEX = re.compile(r"[A-HJ-Za-hj-z][0-9]{1,2}")
_COLORS = {"b": Color.BLACK, "black": Color.BLACK, "w": Color.WHITE, "white": Color.WHITE}


class Failure(Exception):
    """A failed command. Controllers match the text, so it uses the protocol's own words."""


class Request(NamedTuple):
    id: str
    name: str
    arguments: list[str]


def parse_request(line: str) -> Request | None:
    """None for a line that holds no command, which gets no reply."""
    words = _IGNORED.sub("", line).partition("#")[0].split()
    if not words:
        return None
    number = words.pop(0) if is_integer(words[0]) else ""
    return Request(number, words[0] if words else "", words[1:])


def format_reply(request: Request, text: str, *, ok: bool) -> str:
    return f"{'=' if ok else '?'}{request.id} {text if ok else printable(text)}\n\n"


def is_integer(word: str) -> bool:
    return bool(_INTEGER.fullmatch(word))


def integer(word: str) -> int:
    if not is_integer(word):
        raise Failure("syntax error")
    return int(word)


def real(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        raise Failure("syntax error") from None
    if not math.isfinite(value):
        raise Failure("syntax error")
    return value


def color(word: str) -> Color:
    if word.lower() not in _COLORS:
        raise Failure("syntax error")
    return _COLORS[word.lower()]


def vertex(word: str, topology: Topology, off_board: str) -> Point | None:
    """A point, or None for a pass. `off_board` is the failure that this command gives for one."""
    if word.lower() == "pass":
        return None
    if not _VERTEX.fullmatch(word):
        raise Failure("syntax error")
    try:
        return parse_point(word, topology)
    except GosError:
        raise Failure(off_board) from None
