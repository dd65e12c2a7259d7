"""A game on its way to SGF."""

import re
from string import ascii_lowercase

from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.outcome import format_points
from gos_engine.rules.topology import Box, make_shape
from gos_engine.storage.limits import require_nodes
from gos_engine.storage.sgf.grammar import Properties, format_node


def unreadable_line(line: str) -> GosError:
    return GosError("record_bad_line", 'Cannot read "{text}".', text=line.strip()[:60])


def whole(text: str, line: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,9}\s*", text):
        raise unreadable_line(line)
    return int(text)


def iso_date(text: str) -> str:
    found = re.search(r"(\d{4})\D{0,3}(\d\d?)\D{0,3}(\d\d?)", text)
    return "{}-{:02}-{:02}".format(*map(int, found.groups())) if found else ""


def win(color: str, by: str | float) -> str:
    return f"{color}+{by if isinstance(by, str) else format_points(by)}"


class Transcript:
    """`line` is the one being read, from 0. Each move stays on its line, for the warnings."""

    def __init__(self) -> None:
        self.line = 0
        self.size = 19
        self.info: dict[str, str] = {}
        self.setup: Properties = {}
        self.moves: list[tuple[int, Properties]] = []

    def set_size(self, size: int) -> None:
        self.size = make_shape(2, size)[0]

    def point(self, column: int, row: int) -> str | None:
        """From 0 at the top left. None is off the board."""
        if 0 <= column < self.size and 0 <= row < self.size:
            return ascii_lowercase[column] + ascii_lowercase[row]
        return None

    def place_handicap(self, count: int) -> None:
        if points := handicap_points(Box((self.size, self.size)), count):
            self.info["HA"] = str(count)
            self.setup["AB"] = [self.point(column, row) or "" for row, column in points]

    def play(self, color: str, point: str) -> None:
        self.moves.append((self.line, {color: [point]}))
        require_nodes(len(self.moves))

    def sgf(self) -> str:
        info = {name: [text.strip()] for name, text in self.info.items() if text.strip()}
        root = {"GM": ["1"], "FF": ["4"], "SZ": [str(self.size)]} | info | self.setup
        parts, reached = ["(", format_node(root)], 0
        for line, properties in self.moves:
            parts += ["\n" * (line - reached), format_node(properties)]
            reached = line
        return "".join([*parts, ")\n"])
