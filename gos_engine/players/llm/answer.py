"""Reading a model's answer: lenient about its form, but never guessing between two moves."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from gos_engine.players.protocol import Choice
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point, point_name
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Listed, Point, format_point

REMARK_CHARACTERS = 200
# An answer comes after any musing, so the end of a long reply is what is read.
_READ_CHARACTERS = 6000

_MOVE_KEYS = "move|label|choice|candidate|answer|point|coordinates|落子|着法|选择"
_REMARK_KEYS = "remark|comment|reason|explanation|评论|理由"
_VALUE = r"""
    "(?P<double>(?:[^"\\]|\\.)*)" | '(?P<single>[^'\n]*)'(?!\w) | “(?P<curly>[^”]*)”
    | (?P<list>\[[^\]]*\]) | (?P<bare>[^\s"'“\[{][^\n}]*)
"""
_NUMBERS = re.compile(r"(?<![\w.,-])-?\d{1,9}(?:\s*[,、]\s*-?\d{1,9})+(?![\w%]|\.\d)", re.ASCII)
_LABEL = re.compile(r"(?<![A-Za-z0-9'-])[A-H](?![A-Za-z0-9-])")
# "A" at the start of a sentence, unless a verb or a conjunction shows it to be a label.
_ARTICLE = re.compile(
    r"(?:^|[.!?]\s+)A (?!(?:\w+s|or|and|at|for|because|since|would|will|can|should)\b)[a-z]", re.M
)
_WORDS = {"pass": "pass", "停一手": "pass", "虚着": "pass", "resign": "resign", "认输": "resign"}
_WRAPPING = " \t\r\n\"'`*_.,:;!。<>"


class BadAnswer(Exception):
    """Its text tells the model what was wrong. No user sees it."""


def read_answer(text: str, position: Position, offered: Mapping[str, Point | None]) -> Choice:
    """The legal choice in `text`: one of `offered` by label, or with none offered, any."""
    text = re.split(r"</think(?:ing)?>", text)[-1]
    text = re.split(r"<think(?:ing)?>", text)[0][-_READ_CHARACTERS:].strip()
    if not text:
        raise BadAnswer("It was empty.")
    move, remark = _field(text, _MOVE_KEYS), _field(text, _REMARK_KEYS)
    if move is None and "{" in text:
        raise BadAnswer('It had no complete "move".')
    if remark is None:
        remark = text if move is None and len(text) > 12 and not _is_point(text) else ""
    move = unicodedata.normalize("NFKC", text if move is None else move).strip(_WRAPPING)
    if offered:
        return Choice(_candidate(move, position, offered), remark=plain_line(remark))
    if word := _word(move):
        return Choice(resign=word == "resign", remark=plain_line(remark))
    return Choice(_legal_point(move, position), remark=plain_line(remark))


def plain_line(text: str, limit: int = REMARK_CHARACTERS) -> str:
    """One short line, without controls, direction overrides or halves of surrogate pairs."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)
    line = " ".join("".join(kept).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _field(text: str, keys: str) -> str | None:
    """The last value of one of `keys`, in JSON, broken JSON or a line such as `Move: B`."""
    # Quoted keys go first, so that "move: ..." inside a remark is not taken for the field.
    for name in (rf"""["'“](?:{keys})["'”]""", rf"(?<![a-z])(?:{keys})\**"):
        for key in keys.split("|"):
            pattern = rf"{name.replace(keys, key)}\s*[:：=][\s*]*(?:{_VALUE})"
            if found := list(re.finditer(pattern, text, re.I | re.X | re.S)):
                return _value(found[-1])
    return None


def _value(found: re.Match[str]) -> str:
    if found["double"] is not None:
        with suppress(ValueError):
            return str(json.loads(f'"{found["double"]}"', strict=False))
    value = next(group for group in found.groups() if group is not None)
    if found["bare"] is not None:
        return re.split(rf"""["'*]*(?:{_REMARK_KEYS})["'*]*\s*[:：=]""", value, flags=re.I)[0]
    return value


def _is_point(text: str) -> bool:
    return not any(map(str.isalpha, text))


def _word(move: str) -> str | None:
    """Whether the move is "pass" or "resign". A mere mention of either is not enough."""
    found = re.match(
        rf"(?:i |i'll |i will |我)?({'|'.join(_WORDS)})(?:$|\s*[-.,:;!。(])", move.lower()
    )
    return _WORDS[found[1]] if found else None


def _candidate(move: str, position: Position, offered: Mapping[str, Point | None]) -> Point | None:
    leading = re.match(r"[(\[]?([A-Za-z])(?:$|\s*[.:)\]。(\n]|\s+-)", move)
    labels = {leading[1].upper()} if leading else set(_LABEL.findall(_ARTICLE.sub(" ", move)))
    if len(labels) == 1 and (label := labels.pop()) in offered:
        return offered[label]
    if not labels:
        with suppress(BadAnswer, GosError):
            point = None if _word(move) == "pass" else _point(move, position)
            if point in offered.values():
                return point
    raise BadAnswer(f'"{plain_line(move, 40)}" is not one of the labels {", ".join(offered)}.')


def _point(move: str, position: Position) -> Point:
    topology = position.topology
    try:
        return parse_point(move, topology)
    except GosError as error:
        if error.code != "unreadable_point":
            raise
    if topology.dimension == 1:
        named = re.findall(r"(?<![\w.-])-?\d{1,9}(?![\w%]|\.\d)", move, re.ASCII)
    else:
        named = _NUMBERS.findall(move)
    if not named and (topology.dimension == 2 or isinstance(topology, Listed)):
        named = re.findall(r"\b[A-HJ-Z]\d{1,2}\b", move, re.ASCII)
    points = {parse_point(name, topology) for name in named}
    if len(points) != 1:
        raise BadAnswer(f'"{plain_line(move, 40)}" does not name exactly one point.')
    return points.pop()


def _legal_point(move: str, position: Position) -> Point:
    try:
        point = _point(move, position)
    except GosError as error:
        raise BadAnswer(plain_line(str(error))) from None
    try:
        position.play(point)
    except GosError as error:
        name = point_name(point, position.topology)
        raise BadAnswer(str(error).replace(format_point(point), name, 1)) from None
    position.pop()
    if not position.is_legal(point):  # only a puzzle closes points that could be played
        raise BadAnswer(f"{point_name(point, position.topology)} is not one of the shaded points.")
    return point
