"""An SGF file: its games, each built when it is asked for."""

import bisect
import contextlib
import functools
import itertools
from pathlib import Path

from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.storage import files
from gos_engine.storage.limits import MAX_FILE_BYTES, require_reopenable
from gos_engine.storage.other_formats.translate import SUFFIXES, as_sgf, reader_for
from gos_engine.storage.sgf import grammar
from gos_engine.storage.sgf.encoding import GUESS, Decoded, decode, encode, text_of
from gos_engine.storage.sgf.grammar import Property, Source, Span
from gos_engine.storage.sgf.header import title
from gos_engine.storage.sgf.reader import read_kifu
from gos_engine.storage.sgf.writer import write_kifu


class Collection:
    """A GIB, NGF or UGF file is held as the SGF it comes to, and must not be saved over."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._path = path
        self._parts = [
            part._replace(text=grammar.unix_lines(part.text)) for part in decode(data, encoding)
        ]
        telling = max(self._parts, key=lambda part: (part.guessed, part.encoding != "utf-8"))
        self.encoding, self.guessed = telling.encoding, telling.guessed
        self._text = "".join(part.text for part in self._parts)
        damaged = self._text.count("\ufffd") > data.count("\ufffd".encode())
        self._doubts = self._damage() if damaged else []
        translated = as_sgf(original := Source(path, self._text))
        self._doubts += original.warnings
        self._origins = translated.origins if translated else []
        self.is_sgf = translated is None
        if translated:
            self._text, self._parts = translated.text, [Decoded(translated.text, "utf-8")]
        self._ends = list(itertools.accumulate(len(part.text) for part in self._parts))
        self._keeps_encoding = not (encoding or translated or self.encoding.startswith("utf"))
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
        source, span = Source(self._path, self._text, self._origins), self._spans[index]
        kifu = read_kifu(source, grammar.parse_game(source, span))
        following = self._spans[index + 1].start if index + 1 < len(self) else len(self._text)
        if not index:
            grammar.check_surroundings(source, 0, span.start)
        grammar.check_surroundings(source, span.end, following)
        return kifu, self._doubts + source.warnings

    def encode(self, edited: dict[int, Kifu]) -> bytes:
        """The file with these games replaced. The rest of its text is kept.

        So is an encoding that nobody confirmed, so that a wrong one destroys nothing. Text that it
        lacks makes the file UTF-8 only if it was not a guess.
        """
        written = {index: write_kifu(kifu) for index, kifu in edited.items()}
        if self._keeps_encoding:
            texts = self._texts(written, converted=False)
            data = b"".join(map(encode, texts, self._parts))
            if self.guessed or text_of(data) == "".join(texts):
                return require_reopenable(data)
        return require_reopenable("".join(self._texts(written, converted=True)).encode())

    def _texts(self, written: dict[int, str], converted: bool) -> list[str]:
        """The new text of each part, in which each game says how it is encoded."""
        texts, copied = [list[str]() for _ in self._parts], 0
        for index, span in enumerate(self._spans):
            place, fresh = bisect.bisect(self._ends, span.start), index in written
            part, game = self._parts[place], written.get(index, self._text[span.start : span.end])
            cuts = (it for it in self._root(span) if it.name == "CA")
            labels = "".join(self._text[it.start : it.end] for it in cuts)
            if converted or part.encoding.startswith("utf"):
                labels = "CA[UTF-8]" if labels or fresh or not game.isascii() else ""
            elif part.guessed:
                labels += f"{GUESS}[{part.encoding}]"
            elif fresh:
                labels = labels or f"CA[{part.encoding}]"
            texts[place] += self._text[copied : span.start], self._labelled(game, labels)
            copied = span.end
        texts[-1].append(self._text[copied:] or "\n")
        return list(map("".join, texts))

    def _labelled(self, game: str, labels: str) -> str:
        """A game's text with these in place of what its root says of the encoding."""
        root = next(grammar.read_nodes(Source(self._path, game), Span(0, len(game), True)), None)
        if not (root and root.properties):
            return game
        cuts = [(it.start, it.end) for it in root.properties if it.name in ("CA", GUESS)]
        cuts = cuts or [(root.properties[0].start,) * 2]
        edges = [0, *(edge for cut in cuts for edge in cut), len(game)]
        first, *rest = (game[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return "".join([first, labels, *rest])


def read_collection(path: Path, encoding: str | None = None) -> Collection:
    return Collection(files.read_bytes(path, MAX_FILE_BYTES), path, encoding)


def require_sgf_target(path: Path) -> None:
    """Refuse to write SGF under the name of a GIB, NGF or UGF file, or over one of any name."""
    text = ""
    with contextlib.suppress(GosError):  # whoever writes will find out what is wrong
        text = text_of(files.read_bytes(path, MAX_FILE_BYTES)[:4000])
    if path.suffix.lower() in SUFFIXES or reader_for(grammar.unix_lines(text)):
        raise files.not_sgf(path)


def encode_sgf(kifu: Kifu) -> bytes:
    return require_reopenable(f"{write_kifu(kifu)}\n".encode())
