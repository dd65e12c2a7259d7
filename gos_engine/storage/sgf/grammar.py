"""SGF's punctuation, read forgivingly. What a property means is not known here.

Nothing recurses, and no pattern backtracks far, so the cost is linear in any text.
"""

import bisect
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gos_engine.rules.errors import GosError
from gos_engine.storage.limits import MAX_GAMES, MAX_NODES, require_nodes, require_values

Properties = dict[str, list[str]]

_MAX_WARNINGS = 20
_MAX_STRAYS = 10_000
_COMPOSED = ("LB", "FG")  # a colon parts their two halves, and the second is free text

_NAME = r"[A-Za-z]\w{0,63}+"
_AFTER_VALUE = r"\s*+(?:[;()\[]|[A-Z]\w{0,63}+\s*+\[|\Z)"
# Chat logs hold unescaped pairs, as in "C[Ann [3k]: hi]". Such a "]" ends nothing unless SGF
# follows it, so a well-formed file is never read differently.
_CONTENT = rf"(?:[^\\\[\]]++|\\.|\[(?:[^\\\[\]]*+\](?!{_AFTER_VALUE}))?+)*+"
_ANY_VALUE = rf"\[{_CONTENT}(?:\]|\\?\Z)"
_VALUE = re.compile(rf"\[({_CONTENT})(?:(\])|\\?\Z)", re.DOTALL)
_TOKEN = re.compile(
    rf"[\s\0\ufeff]*+(?:(?P<mark>[;()])|(?P<name>{_NAME})\s*+(?P<values>(?:{_ANY_VALUE}\s*+)++)"
    rf"|(?P<stray>{_ANY_VALUE}|[A-Za-z]++|[^;()\[A-Za-z]++)|\Z)",
    re.DOTALL,
)
_PARENTHESIS = re.compile(rf"(?:[^()\[]++|{_ANY_VALUE})*+([()]|\Z)", re.DOTALL)

# Prose round a record has brackets too, so a start without "(;" must show a header property.
_HEADER = (
    r"(?:GM|FF|SZ|CA|AP|ST|KM|HA|RU|PB|PW|BR|WR|EV|TE|GN|DT|PC|RE|AB|AW"
    rf"|GaMe|FileFormat|SiZe|KoMi|EVent|Player[A-Za-z]{{5}})\[[^\]\[]{{0,200}}+\](?={_AFTER_VALUE})"
)
_START = re.compile(
    rf"\(\s*+(?:;\s*+)++(?:{_NAME}\s*+\[|[()]|\Z)"
    rf"|\(\s*+{_HEADER}|^[ \t]*+(?:;\s*+)?{_HEADER}|;{_HEADER}"
    rf"|\A\s*+(?:\(\s*+)*+(?:;\s*+)?[A-Z]++{_ANY_VALUE}(?={_AFTER_VALUE})",
    re.DOTALL | re.MULTILINE,
)
_ROOT = re.compile(r"\s*+;?(?:\s*+\w++(?:\[[^\]]{0,200}+\]){1,30}+){0,30}?\s*+(?:GM|FF|SZ)\[")
_MOVE = re.compile(r";\s*+[BW]\[[a-z]{2}\]")
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_LINE_BREAK = re.compile(r"\r\n|\n\r|\r")
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Property(NamedTuple):
    name: str
    values: list[str]
    start: int
    end: int


@dataclass(slots=True)
class RawNode:
    parent: int  # its place in the game's list of nodes, or -1 for the root
    offset: int
    properties: list[Property] = field(default_factory=list)  # in order, with any repeats


class Span(NamedTuple):
    """Where a game lies in the text."""

    start: int
    end: int
    closed: bool


class Source:
    """The text of a file, and the warnings about it, each with its line.

    A text that was made from another format has `origins`: offsets, each with its line from 0.
    """

    def __init__(self, path: Path, text: str, origins: Sequence[tuple[int, int]] = ()) -> None:
        self.path, self.text, self._origins = path, text, origins
        self.warnings: list[GosError] = []

    def _line(self, offset: int) -> int:
        if not self._origins:
            return self.text.count("\n", 0, offset)
        return self._origins[max(bisect.bisect(self._origins, (offset + 1,)) - 1, 0)][1]

    def at(self, offset: int, cause: GosError) -> GosError:
        return GosError(
            "at_line",
            "{path}, line {line}: {cause}",
            path=str(self.path),
            line=self._line(offset) + 1,
            cause=cause,
        )

    def warn(self, offset: int, cause: GosError) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(self.at(offset, cause))
        elif len(self.warnings) == _MAX_WARNINGS:
            self.warnings.append(
                GosError("more_warnings", "{path} has further faults.", path=str(self.path))
            )


def unix_lines(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def find_games(source: Source) -> list[Span]:
    spans: list[Span] = []
    offset, unbalanced = 0, False
    while found := _START.search(source.text, offset):
        try:
            span = _span(source.text, found.start(), unbalanced)
            if not span.closed and not unbalanced:
                # A game that lacks its ")" would swallow the games after it as variations.
                unbalanced = True
                span = _span(source.text, found.start(), unbalanced)
        except GosError as error:
            raise source.at(found.start(), error) from None
        spans.append(span)
        offset = span.end
        if len(spans) > MAX_GAMES:
            raise GosError(
                "too_many_games",
                "{path} holds more than {limit} games.",
                path=str(source.path),
                limit=f"{MAX_GAMES:,}",
            )
    return spans


def _span(text: str, start: int, stop_at_root: bool) -> Span:
    while text[start].isspace():
        start += 1
    depth, branches = 1, 0
    for found in _PARENTHESIS.finditer(text, start + (text[start] == "(")):
        if found[1] == "(":
            if stop_at_root and _ROOT.match(text, found.end()):
                return Span(start, found.start(1), False)
            depth, branches = depth + 1, branches + 1
            require_nodes(branches)
        elif found[1] and not (depth := depth - 1):
            return Span(start, found.end(), True)
    return Span(start, len(text), False)


def check_surroundings(source: Source, start: int, end: int) -> None:
    """Moves between games are the sign of one ")" too many."""
    if found := _MOVE.search(source.text, start, end):
        source.warn(
            found.start(),
            GosError("sgf_moves_outside", "Moves outside the game's brackets were left out."),
        )


@functools.lru_cache(maxsize=256)
def _short_name(name: str) -> str:
    """FF[3] allows lower-case letters, which don't count: AddBlack is AB."""
    if len(name) <= 2 or name.islower():
        return name.upper()
    return "".join(letter for letter in name if not letter.islower())


def _require_size(text: str, span: Span) -> None:
    require_values(text.count("[", span.start, span.end))
    if text.count(";", span.start, span.end) > MAX_NODES:
        require_nodes(_VALUE.sub("", text[span.start : span.end]).count(";"))


def parse_game(source: Source, span: Span) -> list[RawNode]:
    """The nodes of a game, each after its parent and its elder siblings' descendants."""
    try:
        _require_size(source.text, span)
    except GosError as error:
        raise source.at(span.start, error) from None
    nodes = list(read_nodes(source, span))
    if not re.compile(r"\(\s*;").match(source.text, span.start):
        source.warn(span.start, GosError("sgf_unopened", 'The game does not start with "(;".'))
    if not span.closed:
        source.warn(
            span.end - 1,
            GosError("sgf_unclosed", 'The game has no closing ")", so it may be cut short.'),
        )
    return nodes or [RawNode(-1, span.start)]


def read_nodes(source: Source, span: Span) -> Iterator[RawNode]:
    """Like `parse_game`, but lazy, and without the checks on the game as a whole."""
    node: RawNode | None = None
    forks: list[int] = []
    last, count, strays, stray_end = -1, 0, 0, -1
    for token in _TOKEN.finditer(source.text, span.start, span.end):
        mark, name, _, stray = token.groups()
        if mark and node:
            yield node
            node = None
        if mark == "(":
            forks.append(last)
        elif mark == ")":
            last = max(forks.pop() if forks else 0, min(count - 1, 0))
        elif stray:
            strays += 1
            if token.start() != stray_end or strays > _MAX_STRAYS:
                _skip_stray(source, token.start("stray"), fatal=strays > _MAX_STRAYS)
            stray_end = token.end()
        elif mark or name:
            if node is None:
                node = RawNode(last, token.start("mark" if mark else "name"))
                last, count = count, count + 1
            if name and (values := _values(token["values"])):
                node.properties.append(
                    Property(_short_name(name), values, token.start("name"), token.end())
                )
    if node:
        yield node


def _skip_stray(source: Source, offset: int, fatal: bool) -> None:
    excerpt = source.text[offset : offset + 30].partition("\n")[0]
    cause = GosError("sgf_stray", 'The text at "{text}" is not SGF.', text=excerpt)
    if fatal:
        raise source.at(offset, cause)
    source.warn(offset, cause)


def _values(text: str) -> list[str]:
    # A short value that the end of the file cuts off is half a point or number, and is dropped.
    found = [value for value, closed in _VALUE.findall(text) if closed or len(value) > 8]
    return [_ESCAPE.sub(r"\1", value) for value in found] if "\\" in text else found


def merged(properties: Iterable[Property]) -> Properties:
    """A property that is repeated gets the values of all its appearances."""
    found: Properties = {}
    for name, values, _, _ in properties:
        found.setdefault(name, []).extend(values)
    return found


def writable(text: str) -> str:
    """`text` as it will be read back: with one kind of line break and no control characters."""
    return _UNWRITABLE.sub(" ", unix_lines(text))


def format_node(properties: Properties) -> str:
    parts = [";"]
    for name, values in properties.items():
        escaped = (value.replace("\\", "\\\\").replace("]", "\\]") for value in values)
        if name in _COMPOSED:
            halves = (value.partition(":") for value in escaped)
            escaped = (first + colon + rest.replace(":", "\\:") for first, colon, rest in halves)
        parts.append(f"{name}[{']['.join(escaped)}]")
    return "".join(parts)
