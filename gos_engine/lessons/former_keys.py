"""Progress that version 0.1 stored, which names a file's problems by a digest of its whole text."""

import contextlib
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gos_engine.rules.errors import GosError
from gos_engine.storage.files import read_bytes
from gos_engine.storage.limits import MAX_FILE_BYTES
from gos_engine.storage.sgf.collection import Collection
from gos_engine.storage.sgf.encoding import text_of

_KEY = re.compile(r"file ([0-9a-f]{12}) ([1-9][0-9]{0,8}) ([1-9][0-9]{0,8})")
# The digest is of the text as that version read it, which may not be as it is read now.
_GUESSES = ("gb18030", "cp932", "cp949", "big5hkscs", "euc_jis_2004", "cp1251", "cp1252")


def former_places(keys: Iterable[str], path: Path, encoding: str) -> dict[str, tuple[int, int]]:
    """Those of the keys that are this file's, each with its game and its place there, from 0."""
    former = [found for key in keys if (found := _KEY.fullmatch(key))]
    digests = set[str]()
    for data, name in _readings(path, encoding) if former else ():
        with contextlib.suppress(GosError):  # a wrong reading need not be SGF
            digests.add(hashlib.sha256(Collection(data, path, name).encode({})).hexdigest()[:12])
    return {it[0]: (int(it[2]) - 1, int(it[3]) - 1) for it in former if it[1] in digests}


def _readings(path: Path, encoding: str) -> Iterator[tuple[bytes, str]]:
    """Each names its encoding, and so is written out in UTF-8, as the digest's text was."""
    with contextlib.suppress(GosError):  # a record that is not saved yet
        data = read_bytes(path, MAX_FILE_BYTES)
        yield text_of(data).encode(), "utf-8"
        yield from ((data, it) for it in (encoding, *_GUESSES) if not data.isascii())
