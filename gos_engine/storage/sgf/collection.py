"""An SGF file: its games, each built when it is asked for."""

import contextlib
import functools
from pathlib import Path

from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES, require_reopenable
from gos_engine.storage.other_formats.translate import SUFFIXES, as_sgf, reader_for
from gos_engine.storage.sgf import grammar
from gos_engine.storage.sgf.encoding import decode
from gos_engine.storage.sgf.grammar import Property, Source, Span
from gos_engine.storage.sgf.header import title
from gos_engine.storage.sgf.reader import read_kifu
from gos_engine.storage.sgf.writer import write_kifu


class Collection:
    """A GIB, NGF or UGF file is held as the SGF it comes to, and must not be saved over."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._path = path
        text, self.encoding, self.guessed = decode(data, encoding)
        self._text = grammar.unix_lines(text)
        self._doubts = (
            self._damage() if text.count("\ufffd") > data.count("\ufffd".encode()) else []
        )
        translated = as_sgf(Source(path, self._text))
        self.is_sgf = translated is None
        self._text = translated or self._text
        self._spans = grammar.find_games(Source(path, self._text))
        if not self._text.strip():
            raise GosError("empty_file", "{path} is empty.", path=str(path))
        if not self._spans:
            raise GosError(
                "sgf_no_game",
                '{path} holds no SGF game: a game starts with "(;", and this file with "{text}".',
                path=str(path),
                text=self._text.strip()[:30].partition("\n")[0],
            )

    def _damage(self) -> list[GosError]:
        warning = GosError(
            "sgf_broken_text",
            "{path} was read as {encoding}, but some characters are damaged, first on line {line}.",
            path=str(self._path),
            encoding=self.encoding,
            line=self._text.count("\n", 0, self._text.find("\ufffd")) + 1,
        )
        return [warning]

    def __len__(self) -> int:
        return len(self._spans)

    @functools.cached_property
    def titles(self) -> list[str]:
        """A game that says nothing of itself is known by its number."""
        roots = (grammar.merged(self._root(span)) for span in self._spans)
        return [title(root) or f"#{number}" for number, root in enumerate(roots, 1)]

    def _root(self, span: Span) -> list[Property]:
        root = next(grammar.read_nodes(Source(self._path, self._text), span), None)
        return root.properties if root else []

    def game(self, index: int) -> tuple[Kifu, list[GosError]]:
        """A new `Kifu` at the end of its main line, with warnings."""
        if index not in range(len(self)):
            raise GosError(
                "sgf_no_such_game",
                "{path} has no game {number}: the last is {count}.",
                path=str(self._path),
                number=index + 1,
                count=len(self),
            )
        source, span = Source(self._path, self._text), self._spans[index]
        kifu = read_kifu(source, grammar.parse_game(source, span))
        following = self._spans[index + 1].start if index + 1 < len(self) else len(self._text)
        if not index:
            grammar.check_surroundings(source, 0, span.start)
        grammar.check_surroundings(source, span.end, following)
        return kifu, self._doubts + source.warnings

    def encode(self, edited: dict[int, Kifu]) -> bytes:
        """The file in UTF-8 with these games replaced. The rest of its text is kept."""
        parts, copied = [], 0
        for index, span in enumerate(self._spans):
            parts.append(self._text[copied : span.start])
            parts.append(write_kifu(edited[index]) if index in edited else self._kept(span))
            copied = span.end
        text = "".join(parts) + (self._text[copied:] or "\n")
        return require_reopenable(text.encode())

    def _kept(self, span: Span) -> str:
        """A game's own text, declared to be what it now is."""
        root = self._root(span)
        cuts = [(each.start, each.end) for each in root if each.name == "CA"]
        if not cuts and root and not self._text[span.start : span.end].isascii():
            cuts = [(root[0].start, root[0].start)]
        edges = [span.start, *(edge for cut in cuts for edge in cut), span.end]
        pieces = zip(edges[::2], edges[1::2], strict=True)
        return "CA[UTF-8]".join(self._text[start:end] for start, end in pieces)


def read_collection(path: Path, encoding: str | None = None) -> Collection:
    return Collection(files.read_bytes(path, MAX_FILE_BYTES), path, encoding)


def require_sgf_target(path: Path) -> None:
    """Refuse to write SGF under the name of a GIB, NGF or UGF file, or over one of any name."""
    text = ""
    with contextlib.suppress(GosError):  # whoever writes will find out what is wrong
        text = decode(files.read_bytes(path, MAX_FILE_BYTES)[:4000]).text
    if path.suffix.lower() in SUFFIXES or reader_for(grammar.unix_lines(text)):
        raise files.not_sgf(path)


def encode_sgf(kifu: Kifu) -> bytes:
    return require_reopenable(f"{write_kifu(kifu)}\n".encode())
