"""From the bytes of a record to its text, and back: by CA if the bytes fit it, or else by chardet.

The whole file is decoded before it is parsed, because half of a character may look like "]".
"""

import codecs
import re
import sys
from typing import NamedTuple

from gos_engine.rules.errors import GosError

# In a file that GOs saved under a guess: that guess. CA would press it on other programs.
GUESS = "GOSCA"

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = ("gb18030", "cp932", "cp949", "big5hkscs", "euc_jis_2004", "cp1251", "cp1252")
# What programs really write under each label.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "cp950": "big5hkscs"}
_SUPERSETS |= {"shift_jis": "cp932", "euc_jp": "euc_jis_2004", "euc_kr": "cp949"}
_SUPERSETS |= {"iso8859-1": "cp1252"}
# Python also has codecs that are not character sets, and a file must not choose one of those.
_EASTERN = re.compile(r"gb|big5|euc|cp9|iso2022")
_CHARSET = re.compile(rf"{_EASTERN.pattern}|iso|koi8|mac|cp125|cp8[5-6]")
_CA = re.compile(rb"(?<![A-Z])(?:CA|ChArset)\s{0,9}\[\s{0,9}([\w.: -]{1,40})\]")
_UGF_CA = re.compile(rb"[\r\n]Lang=(\w{1,40})")
_GUESS = re.compile(rb"%s\[(\w{1,40})\]" % GUESS.encode())
_NEXT_GAME = re.compile(rb"(?<=\))(?=\s{0,9}\(\s{0,9};\s{0,9}(?:GM|FF|CA|SZ|AP|GOSCA)\[)")
_WIDE = re.compile(rb"(?:[\t-~]\0{1,3}){4}")
_WORDS = re.compile(rb"(?:[\x80-\xff][0-~]?|[ A-Za-z])++")
_REFERENCE = re.compile(r"&#([0-9]{1,7});")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False
    doubled: bool = False  # its writer escaped second bytes that look like "\"


def decode(data: bytes, encoding: str | None = None) -> list[Decoded]:
    """The file in parts. CA belongs to a game, and files that were joined keep their own."""
    if encoding is None:
        games = _NEXT_GAME.split(data, 2000) if len(set(_CA.findall(data))) > 1 else [data]
        return [_decoded(game, *_choose(game)) for game in games]
    try:
        return [_decoded(data, codecs.lookup(encoding).name, guessed=False)]
    except (LookupError, ValueError):
        raise GosError(
            "bad_encoding",
            'There is no encoding "{name}". Try one like gb18030, big5, shift_jis or euc-kr.',
            name=encoding[:40],
        ) from None


def text_of(data: bytes) -> str:
    return "".join(part.text for part in decode(data))


def _choose(data: bytes) -> tuple[str, bool]:
    """The encoding, and whether it is a guess."""
    if _WIDE.search(data, 0, 4000):
        return _detect(data), False
    earlier = _named(_GUESS.search(data), data)
    named = earlier or _named(_CA.search(data) or _UGF_CA.search(data, 0, 2000), data)
    # Editors convert to UTF-8 and leave CA as it was. But an Eastern name can pass for UTF-8, if
    # hardly for its characters of three bytes.
    mimics = named and _EASTERN.match(named) and not re.search(rb"[\xe0-\xef]", data)
    if not mimics and _fits(data, "utf-8"):
        return "utf-8", False
    if named:
        return named, bool(earlier)
    # The moves would drown two names, and a text that is repeated misleads chardet.
    texts = dict.fromkeys(it for it in _WORDS.findall(data) if not it.isascii())
    return _detect(b"\n".join(texts)), True


def _detect(sample: bytes) -> str:
    import chardet

    found = chardet.detect(
        sample, prefer_superset=True, compat_names=False, include_encodings=_UNICODE + _USUAL
    )
    return found["encoding"] or "utf-8"


def _fits(data: bytes, codec: str) -> bool:
    """Servers cut long names inside a character, so a little damage proves nothing.

    Other damage must be rare, unless in UTF-8, which hardly any other bytes resemble.
    """
    text = data.decode(codec, "replace")
    wide = len(text) - len(text.encode("ascii", "ignore"))
    damage = text.count("\ufffd") - data.count("\ufffd".encode())
    uncut = 0 if codec == "utf-8" else damage - text.count("\ufffd]")
    return 6 * damage <= wide and 100 * uncut <= wide


def _named(label: re.Match[bytes] | None, data: bytes) -> str | None:
    """The encoding that a label names, if the bytes fit it."""
    text = label[1].decode().strip().lower() if label else ""
    try:
        name = codecs.lookup(re.sub("^windows-(?=9)", "cp", text.removeprefix("x-"))).name
        # Programs write SGF's default whatever the text is. No Latin word has four accents running.
        if name == "iso8859-1" and re.search(rb"[\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", data):
            return None
        name = _SUPERSETS.get(name, name)
        return name if _CHARSET.match(name) and _fits(data, name) else None
    except (LookupError, ValueError):
        return None


def _ending_in_backslash(text: str, codec: str) -> list[str]:
    return [it for it in set(text) - {"\\"} if it.encode(codec, "ignore")[-1:] == b"\\"]


def _decoded(data: bytes, codec: str, guessed: bool) -> Decoded:
    text, doubled = data.decode(codec, "replace").removeprefix("\ufeff"), False
    if b"\\\\" in data and not codec.startswith("utf"):
        chars = _ending_in_backslash(text, codec)
        doubled = bool(chars) and all(text.count(it) == text.count(it + "\\") for it in chars)
        for char in chars if doubled else ():
            text = text.replace(char + "\\", char)
    if _GUESS.search(data):
        text = _REFERENCE.sub(_referred, text)
    if text.isascii():  # whatever its label, it will be saved as UTF-8
        return Decoded(text, codec if codec.startswith("utf") else "utf-8")
    return Decoded(text, codec, guessed, doubled)


def _referred(reference: re.Match[str]) -> str:
    number = int(reference[1])
    known = number == ord("&") or 0x80 <= number < 0xD800 or 0xE000 <= number <= sys.maxunicode
    return chr(number) if known else reference[0]


def encode(text: str, like: Decoded) -> bytes:
    """As `like` was written. What its encoding lacks becomes a reference, such as &#26607;.

    Only a file that has GUESS gets those back as characters.
    """
    codec = like.encoding
    lacking = (it for it in set(text) if it.encode(codec, "replace").decode(codec, "replace") != it)
    spellings = {ord(char): f"&#{ord(char)};" for char in lacking}
    if like.doubled:
        spellings |= {ord(char): char + "\\" for char in _ending_in_backslash(text, codec)}
    if like.guessed:
        text = _REFERENCE.sub(r"&#38;#\1;", text)
    return text.translate(spellings).encode(codec)
