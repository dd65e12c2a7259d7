"""Reading a model's answer: lenient about its form, but never guessing between two moves."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from gos_engine.players.llm.naming import WORDS, WRAPPING, chosen_in
from gos_engine.players.protocol import Choice
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point, point_name
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, format_point

REMARK_CHARACTERS = 200
# An answer comes after any musing, so the end of a long reply is what is read.
_READ_CHARACTERS = 6000

_MOVE_KEYS = "move|label|choice|candidate|answer|point|coordinates|落子|着法|选择"
_REMARK_KEYS = "remark|comment|reason|explanation|评论|理由"
_VALUE = r"""
    "(?P<double>(?:[^"\\]|\\.)*)" | '(?P<single>[^'\n]*)'(?!\w) | “(?P<curly>[^”]*)”
    | (?P<list>\[[^\]]*\]) | (?P<bare>[^\s"'“\[{][^\n}]*)
"""
# Without quotes, a key must open its line or its object: "Your last move: D4" chooses nothing.
_OPENING = r"(?:^|[{,])[ \t*#>-]*(?:(?:my|final|best)[ ]|我的)?"
_CLOSED_MOVE = re.compile(r'\s*(?:```\w*\s*)?\{\s*"move"\s*:\s*"[^"]*"')


class BadAnswer(Exception):
    """Its text tells the model what was wrong."""


class EmptyAnswer(BadAnswer):
    pass


def read_answer(text: str, position: Position, offered: Mapping[str, Point | None]) -> Choice:
    """The legal choice in `text`: one of `offered` by label, or with none offered, any."""
    text = without_thinking(text)[-_READ_CHARACTERS:]
    if not text:
        raise EmptyAnswer("It was empty.")
    move, remark = _field(text, _MOVE_KEYS, _OPENING), _field(text, _REMARK_KEYS, "(?<![a-z])")
    if move is None and "{" in text:
        raise BadAnswer('It had no complete "move".')
    if remark is None:
        remark = text if move is None and len(text) > 12 and not _is_point(text) else ""
    move = unicodedata.normalize("NFKC", text if move is None else move).strip(WRAPPING)
    return replace(_choice(move, position, offered), remark=plain_line(remark))


def survives_a_cut(text: str) -> bool:
    """Whether a reply that was cut off had given its move in full, and not merely mused."""
    return bool(_CLOSED_MOVE.match(without_thinking(text)))


def plain_line(text: str, limit: int = REMARK_CHARACTERS) -> str:
    """One short line, without controls, direction overrides or halves of surrogate pairs."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)
    line = " ".join("".join(kept).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def without_thinking(text: str) -> str:
    text = re.split(r"</think(?:ing)?>", text)[-1]
    return re.split(r"<think(?:ing)?>", text)[0].strip()


def _field(text: str, keys: str, before_bare: str) -> str | None:
    """The last value of one of `keys`, in JSON, broken JSON or a line such as `Move: B`."""
    # Quoted keys go first, so that "move: ..." inside a remark is not taken for the field.
    for name in (rf"""["'“](?:{keys})["'”]""", rf"{before_bare}(?:{keys})\**"):
        for key in keys.split("|"):
            pattern = rf"{name.replace(keys, key)}\s*[:：=][\s*]*(?:{_VALUE})"
            if found := list(re.finditer(pattern, text, re.I | re.X | re.S | re.M)):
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


def _choice(move: str, position: Position, offered: Mapping[str, Point | None]) -> Choice:
    topology = position.topology
    names = chosen_in(move, labels=bool(offered), lone_numbers=topology.dimension == 1)
    quoted = f'"{plain_line(move, 40)}"'
    not_one = f"{quoted} does not name exactly one point as your move."
    if offered:
        not_one = f"{quoted} is not one of the labels {', '.join(offered)}."

    def meaning(name: str) -> Choice:
        if word := WORDS.get(name.lower()):
            return Choice(resign=word == "resign")
        return Choice(offered[name] if name in offered else parse_point(name, topology))

    try:
        # The whole text may be a point in one of the looser forms that a person can type.
        choice, *others = {meaning(name) for name in names or [move]}
    except GosError as error:
        unread = offered or error.code == "unreadable_point"
        raise BadAnswer(not_one if unread else plain_line(str(error))) from None
    if others or (offered and (choice.resign or choice.point not in offered.values())):
        raise BadAnswer(not_one)
    if not offered and choice.point is not None:
        _require_legal(choice.point, position)
    return choice


def _require_legal(point: Point, position: Position) -> None:
    name = point_name(point, position.topology)
    try:
        position.play(point)
    except GosError as error:
        raise BadAnswer(str(error).replace(format_point(point), name, 1)) from None
    position.pop()
    if not position.is_legal(point):  # only a puzzle closes points that could be played
        raise BadAnswer(f"{name} is not one of the shaded points.")
