"""A game on its way to SGF."""

import re
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import NamedTuple

from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import handicap_points
from gos_engine.rules.outcome import format_points
from gos_engine.rules.topology import Box, make_shape
from gos_engine.storage.limits import require_nodes
from gos_engine.storage.sgf.grammar import Properties, format_node


class Translation(NamedTuple):
    text: str
    origins: list[tuple[int, int]]  # where each node starts, and its line in the file, from 0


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


@dataclass(eq=False, slots=True)
class Step:
    """A node, and the line of the file that it came from."""

    line: int
    move: tuple[str, str] | None = None  # B or W, and the point
    properties: Properties = field(default_factory=dict)
    children: list["Step"] = field(default_factory=list)

    def say(self, text: str) -> None:
        """Add a line to the comment."""
        self.properties.setdefault("C", []).append(text)


class Transcript:
    """`line` is the one being read, from 0. `moves` is the game itself, without its variations."""

    def __init__(self) -> None:
        self.line = 0
        self.size = 19
        self.info: dict[str, str] = {}
        self.root = Step(0)
        self.moves: list[Step] = []
        self.cut_short = False
        self._count = 0
        self._replies: dict[tuple[Step, tuple[str, str]], Step] = {}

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
            self.root.properties["AB"] = [self.point(column, row) or "" for row, column in points]

    @property
    def _end(self) -> Step:
        return self.moves[-1] if self.moves else self.root

    def _add(self, parent: Step, move: tuple[str, str] | None) -> Step:
        self._count += 1
        require_nodes(self._count)
        parent.children.append(step := Step(self.line, move))
        if move:
            self._replies[parent, move] = step
        return step

    def play(self, color: str, point: str) -> Step:
        self.moves.append(self._add(self._end, (color, point)))
        return self._end

    def vary(self, parent: Step, move: tuple[str, str] | None) -> Step:
        """Follow a move from `parent`, or add it. What is added never becomes the game."""
        if move and (known := self._replies.get((parent, move))):
            return known
        if self.moves and parent is self._end and not parent.children:
            self._add(parent, None)
        return self._add(parent, move)

    def sgf(self) -> Translation:
        info = {name: [text.strip()] for name, text in self.info.items() if text.strip()}
        header = {"GM": ["1"], "FF": ["4"], "SZ": [str(self.size)]} | info
        parts, origins, length = [], [], 0
        pending: list[Step | str] = [")\n", self.root, "("]
        while pending:
            if isinstance(item := pending.pop(), Step):
                origins.append((length, item.line))
                for child in reversed(item.children):
                    pending += (")", child, "(") if len(item.children) > 1 else (child,)
                item = _text(item, header if item is self.root else {})
            parts.append(item)
            length += len(item)
        return Translation("".join(parts), origins)


def _text(step: Step, header: Properties) -> str:
    properties = header | ({step.move[0]: [step.move[1]]} if step.move else {}) | step.properties
    if comment := "\n".join(properties.pop("C", ())).strip():
        properties["C"] = [comment]
    return format_node(properties) + "\n"
