"""From the bytes of a record to its text. chardet reads the bytes, and CA breaks its near ties.

The whole file is decoded before it is parsed, because half of a character may look like "]".
"""

import codecs
import re
from typing import NamedTuple

from gos_engine.rules.errors import GosError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = ("ascii", "gb18030", "cp932", "cp949", "big5hkscs", "euc_jis_2004", "cp1251", "cp1252")
_WEAK = 0.03  # chardet is about this sure of two short names
# What programs really write under each label.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "cp950": "big5hkscs"}
_SUPERSETS |= {"shift_jis": "cp932", "euc_jp": "euc_jis_2004", "euc_kr": "cp949"}
_SUPERSETS |= {"iso8859-1": "cp1252"}
# Python also has codecs that are not character sets, and a file must not choose one of those.
_CHARSET = re.compile(r"(iso|gb|big5|euc|koi8|mac|cp(125|8[5-6]|9)).*")
_CA = re.compile(rb"(?<![A-Z])(?:CA|ChArset)\s{0,9}\[\s{0,9}([\w.: -]{1,40})\]")
# The moves would drown two names. Bytes are cut in pairs, so that UTF-16 stays in step.
_ASCII_RUN = re.compile(rb"([\t-~]{4})(?:[\t-~]{2})++")
_NEXT_GAME = re.compile(rb"(?<=\))(?=\s{0,9}\(\s{0,9};\s{0,9}(?:GM|FF|CA|SZ|AP)\[)")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding is not None:
        try:
            return Decoded(_text(data, encoding), codecs.lookup(encoding).name, guessed=False)
        except (LookupError, ValueError):
            raise GosError(
                "bad_encoding",
                'There is no encoding "{name}". Try one like gb18030, big5, shift_jis or euc-kr.',
                name=encoding[:40],
            ) from None
    # CA belongs to a game, and files that were joined into a collection keep their own.
    games = _NEXT_GAME.split(data, 2000) if len(set(_CA.findall(data))) > 1 else [data]
    parts = list(map(_detected, games))
    telling = max(parts, key=lambda part: (part.guessed, part.encoding != "utf-8"))
    return telling._replace(text="".join(part.text for part in parts))


def _detected(data: bytes) -> Decoded:
    import chardet

    ranking = chardet.detect_all(
        _ASCII_RUN.sub(rb"\1", data),
        ignore_threshold=True,
        prefer_superset=True,
        compat_names=False,
        include_encodings=_UNICODE + _USUAL,
    )
    odds = dict.fromkeys(_USUAL, 0.0) | {it["encoding"]: it["confidence"] for it in ranking}
    name, declared = ranking[0]["encoding"] or "ascii", _declared(data)
    if name in _UNICODE:
        return Decoded(_text(data, name), name, guessed=False)
    # Programs write Latin-1 whatever the text is, so that label settles only near ties.
    weak = odds[name] < _WEAK and declared != "cp1252"
    if _fits(data, "utf-8") and not data.isascii():
        name = "utf-8"
    elif declared and (weak or 3 * odds.get(declared, 1) >= odds[name]):
        name = declared
    elif data.isascii() or name == "ascii":
        name = "utf-8"
    return Decoded(_text(data, name), name, guessed=name not in (declared, "utf-8"))


def _fits(data: bytes, codec: str) -> bool:
    """Servers cut long names inside a character, so a little damage proves nothing."""
    text = data.decode(codec, "replace")
    return 6 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _declared(data: bytes) -> str | None:
    """The encoding that CA names, if the bytes fit it."""
    label = found[1].decode().strip().lower() if (found := _CA.search(data)) else ""
    try:
        name = codecs.lookup(re.sub("^windows-(?=9)", "cp", label.removeprefix("x-"))).name
        name = _SUPERSETS.get(name, name)
        return name if _CHARSET.fullmatch(name) and _fits(data, name) else None
    except (LookupError, ValueError):
        return None


def _text(data: bytes, codec: str) -> str:
    text = data.decode(codec, "replace").removeprefix("\ufeff")
    if b"\\\\" in data and not codec.lower().startswith("utf"):
        # A program that escapes bytes, not characters, doubles a second byte that looks like "\".
        doubled = [it for it in set(text) - {"\\"} if it.encode(codec, "ignore")[-1:] == b"\\"]
        if all(text.count(char) == text.count(char + "\\") for char in doubled):
            for char in doubled:
                text = text.replace(char + "\\", char)
    return text
