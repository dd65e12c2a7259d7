"""From the bytes of an SGF file to its text.

CA is often absent or wrong, so it counts as evidence, to be weighed against the bytes themselves.
The whole file is decoded before it is parsed, because half of a character may look like "]".
"""

import codecs
import re
from pathlib import Path

from gos_engine.rules.errors import GosError
from gos_engine.storage.sgf import likelihood

# Each is the superset that programs really write, with its handicap in bits for being less usual.
_CANDIDATES = {"utf-8": 0, "gb18030": 0, "cp932": 0, "cp949": 0, "cp1252": 0, "cp950": 1}
_CANDIDATES |= {"euc_jp": 4, "cp1251": 6}
_SCRIPTS = {
    "gb18030": (likelihood.SIMPLIFIED, likelihood.TRADITIONAL, likelihood.JAPANESE),
    "cp950": (likelihood.TRADITIONAL,),
    "big5hkscs": (likelihood.TRADITIONAL,),
    "cp932": (likelihood.JAPANESE,),
    "euc_jp": (likelihood.JAPANESE,),
    "cp949": (likelihood.KOREAN,),
}
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932"}
_SUPERSETS |= {"euc_kr": "cp949", "iso8859-1": "cp1252", "ascii": "cp1252"}
_LABELS = {"windows-31j": "cp932", "windows-949": "cp949", "windows-936": "gbk", "utf8": "utf-8"}
# Python also has codecs that are not character sets, and a file must not choose one of those.
_OTHER_CHARSETS = re.compile(r"iso8859-\d+|cp125\d|cp8[5-7]\d|koi8-.|mac-\w+|big5hkscs|iso2022_\w+")
_BOMS = (("utf-32", b"\xff\xfe\0\0"), ("utf-16", b"\xff\xfe"), ("utf-16", b"\xfe\xff"))

_DECLARED_BITS = 6
_DEFAULT_DECLARED_BITS = 3  # programs write Latin-1 or UTF-8 whatever the text is
_SECOND_SCRIPT_BITS = 5
_SAMPLE_BYTES = 3000

_DECLARATION = re.compile(rb"(?<![A-Z])(?:CA|ChArset)\s{0,9}\[\s{0,9}([\w.: -]{1,40})\]")
_WORD = re.compile(rb"[A-Za-z]?(?:[\x80-\xff]++[\x30-\x7e]?+)++")
_NEXT_GAME = re.compile(rb"(?<=\))(?=\s{0,9}\(\s{0,9};\s{0,9}(?:GM|FF|CA|SZ|AP)\[)")


def decode(data: bytes, path: Path) -> tuple[str, list[GosError]]:
    """The text, and a warning if some bytes make no character."""
    if codec := _wide_codec(data):
        parts = [(data, codec)]
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        # Files that were joined into a collection keep their own encodings.
        mixed = len(set(_DECLARATION.findall(data))) > 1 and not _is_utf8(data)
        pieces = _NEXT_GAME.split(data, 2000) if mixed else [data]
        parts = [(piece, _choose_codec(piece)) for piece in pieces]
    text = "".join(_decoded(*part) for part in parts)
    if (broken := text.find("\ufffd")) < 0 or _is_utf8(data):
        return text, []
    warning = GosError(
        "sgf_broken_text",
        "{path} was read as {encoding}, but some characters are damaged, first on line {line}.",
        path=str(path),
        encoding=parts[0][1],
        line=text.count("\n", 0, broken) + 1,
    )
    return text, [warning]


def _wide_codec(data: bytes) -> str | None:
    for codec, mark in _BOMS:
        if data.startswith(mark):
            return codec
    even, odd = (data[start:400:2].count(0) for start in (0, 1))
    if max(even, odd) > 4 * min(even, odd) + 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _declared(data: bytes) -> str | None:
    if not (found := _DECLARATION.search(data)):
        return None
    label = found[1].decode().strip().lower().removeprefix("x-")
    try:
        name = codecs.lookup(_LABELS.get(label, label)).name
    except LookupError:
        return None
    name = _SUPERSETS.get(name, name)
    return name if name in _CANDIDATES or _OTHER_CHARSETS.fullmatch(name) else None


def _sample(data: bytes) -> bytes:
    """The first words that are not ASCII, each once."""
    words: dict[bytes, None] = {}
    size = 0
    for count, found in enumerate(_WORD.finditer(data)):
        if (word := found[0][:_SAMPLE_BYTES]) not in words:
            words[word] = None
            size += len(word)
        if max(size, count) >= _SAMPLE_BYTES:
            break
    return b" ".join(words)


def _choose_codec(data: bytes) -> str:
    declared = _declared(data)
    if data.isascii():
        return declared if declared and declared.startswith("iso2022") else "utf-8"
    sample = _sample(data)
    # A short legacy name can be valid UTF-8 by chance, but hardly with longer characters in it.
    if _is_utf8(data) and (declared == "utf-8" or len(sample) > 24 or max(sample) >= 0xE0):
        return "utf-8"
    handicaps = dict(_CANDIDATES)
    if declared:
        usual = declared in ("utf-8", "cp1252")
        handicaps[declared] = -(_DEFAULT_DECLARED_BITS if usual else _DECLARED_BITS)
    return min(handicaps, key=lambda it: handicaps[it] + _bits(sample, it, it == declared))


def _bits(sample: bytes, codec: str, declared: bool) -> float:
    text = sample.decode(codec, "replace")
    if codec == "utf-8":
        # Its patterns rarely arise by chance, so whatever does decode is believed.
        return sum(
            32 if char == "\ufffd" else 4.5 if char.isascii() else 7 if char < "\u0180" else 10
            for char in text
        )
    if codec not in _SCRIPTS:
        return likelihood.alphabetic_bits(text, western=codec == "cp1252")
    return min(
        likelihood.east_asian_bits(text, script, declared) + _SECOND_SCRIPT_BITS * bool(place)
        for place, script in enumerate(_SCRIPTS[codec])
    )


def _decoded(data: bytes, codec: str) -> str:
    text = data.decode(codec, "replace")
    if codec not in _SCRIPTS or b"\\\\" not in data:
        return text
    # A program that escapes bytes, not characters, doubles a second byte that looks like "\".
    doubled = [char for char in set(text) - {"\\"} if char.encode(codec, "ignore")[-1:] == b"\\"]
    if all(text.count(char) == text.count(char + "\\") for char in doubled):
        for char in doubled:
            text = text.replace(char + "\\", char)
    return text
