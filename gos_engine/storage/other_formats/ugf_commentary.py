"""UGF's comments and variations: the figures of a commentary, and the tree of a review."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point
from gos_engine.storage.limits import require_nodes, require_values
from gos_engine.storage.other_formats.transcript import Step, Transcript, unreadable_line

Lines = list[tuple[int, str]]  # each with its place in the file

_STONE = re.compile(r"([A-Z])([A-Z]) *, *([BW])\d? *, *(\d{1,9})(?: *,.*)?")
_NODE = re.compile(r"NODE,(\d{1,9}),(\d),(\d{1,9}),(\d{1,9})(?:,.*)?")
_COMMENT = re.compile(r"\.Comment,(\d{1,9})(?:,.*)?")
_OPENING = re.compile(r"\.(Text|Fig)(?:,(\d{0,9})(?:,(.*))?)?")
_LABEL = re.compile(r"\.#,(\d{1,9}),(\d{1,9}),(.+)")
_COLORS = {"B": Color.BLACK, "W": Color.WHITE}


class Stone(NamedTuple):
    color: str
    point: str  # empty for a pass
    number: int


class Grid(NamedTuple):
    game: Transcript
    from_top: bool

    def point(self, column: int, row: int) -> str | None:
        """Both are counted from 1."""
        return self.game.point(column - 1, row - 1 if self.from_top else self.game.size - row)

    def stone(self, line: str) -> Stone | None:
        """None for a line that does not claim to be one."""
        if not line or line.startswith(("#", ".")) or ",MK" in line:
            return None
        if not (found := _STONE.fullmatch(line.upper())):
            raise unreadable_line(line)
        point = self.point(*(ord(letter) - ord("A") + 1 for letter in found.group(1, 2)))
        if not point and found[1] not in "YZ":  # a pass is YA
            raise unreadable_line(line)
        return Stone(found[3], point or "", int(found[4]))


@dataclass
class _Figure:
    """A diagram that is shown at a move: a position of its own, and moves from there."""

    line: int
    number: int
    title: str
    stones: dict[str, str] = field(default_factory=dict)  # colours by point
    moves: list[tuple[int, Stone]] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


class Commentary:
    """`numbered` has the game's moves by the numbers that the file gives them."""

    def __init__(self, game: Transcript, grid: Grid) -> None:
        self._game, self._grid = game, grid
        self.numbered: dict[int, Step] = {0: game.root}
        self._values = 0

    def _at(self, number: int) -> Step:
        """What is said of a move that the game lacks goes to its end."""
        return self.numbered.get(number) or (self._game.moves or [self._game.root])[-1]

    def read_review(self, nodes: Lines, comments: Lines) -> None:
        """The nodes repeat the game, and a variation goes on from the node before it."""
        game, steps, forks = self._game, {}, list[Step]()
        step, setup = game.root, game.root.properties
        for game.line, line in nodes:
            if line.startswith("VARIATIONEND"):
                step = forks.pop() if forks else step
            elif line.startswith("VARIATION"):
                forks.append(step)
            elif found := _NODE.fullmatch(line):
                color = {"1": "B", "2": "W"}.get(found[2])
                point = self._grid.point(int(found[3]), int(found[4])) or ""
                if color and not (step is game.root and point in setup.get(f"A{color}", ())):
                    step = game.vary(step, (color, point))
                steps[int(found[1])] = step
        step = game.root
        for _, line in comments:
            if found := _COMMENT.fullmatch(line):
                step = steps.get(int(found[1])) or self._at(int(found[1]) - 1)
            else:
                step.say(line)

    def read_figures(self, lines: Lines) -> None:
        game, figures, figure = self._game, [], None
        rest = iter(lines)
        for game.line, line in rest:
            if found := _OPENING.fullmatch(line):
                number = int(found[2] or 0)
                if found[1] == "Fig":  # the title follows the four edges of its view
                    title = "".join((found[3] or "").split(",")[4:5])
                    figures.append(figure := _Figure(game.line, number, title))
                    require_nodes(len(figures))
                elif figure:
                    figure.text += _text(rest)
                else:
                    self._write(self._at(number), _text(rest))
            elif line.startswith(".EndFig"):
                figure = None
            elif figure and _STONE.fullmatch(line.upper()) and (stone := self._grid.stone(line)):
                if stone.number:
                    figure.moves.append((game.line, stone))
                elif stone.point:
                    figure.stones[stone.point] = stone.color
        places = self._places() if figures else {}
        for figure in figures:
            self._draw(figure, places)

    def _write(self, step: Step, text: list[str]) -> None:
        for line in text:
            found = _LABEL.fullmatch(line)
            if found and (point := self._grid.point(int(found[1]), int(found[2]))):
                step.properties.setdefault("LB", []).append(f"{point}:{found[3]}")
            else:
                step.say(line)

    def _position(self, stones: dict[str, str]) -> Position:
        position = Position(Rules.box((self._game.size,) * 2, 0))
        position.push(Setup(tuple((_point(at), _COLORS[color]) for at, color in stones.items())))
        return position

    def _places(self) -> dict[int, Step]:
        """The positions of the game by their hash, each with the move that first reached it."""
        root = self._game.root
        stones = {at: color for color in "BW" for at in root.properties.get(f"A{color}", ())}
        position = self._position(stones)
        places = {position.board.hash: root}
        for step in self._game.moves:
            if step.move and step.move[1]:
                position.push(Move(_COLORS[step.move[0]], _point(step.move[1])), force=True)
                places.setdefault(position.board.hash, step)
        return places

    def _draw(self, figure: _Figure, places: dict[int, Step]) -> None:
        """As a variation from where the game had its position, or else with that set up."""
        game = self._game
        game.line = figure.line
        if not (step := places.get(self._position(figure.stones).board.hash)):
            step = game.vary(self._at(figure.number), None)
            self._values += game.size**2
            require_values(self._values)
            sides = range(1, game.size + 1)
            for point in (self._grid.point(column, row) or "" for column in sides for row in sides):
                step.properties.setdefault(f"A{figure.stones.get(point, 'E')}", []).append(point)
        for game.line, stone in figure.moves:
            step = game.vary(step, (stone.color, stone.point))
        self._write(step, [figure.title] * bool(figure.title) + figure.text)


def _text(lines: Iterator[tuple[int, str]]) -> list[str]:
    text = []
    for _, line in lines:
        if line.startswith(".EndText"):
            break
        text.append(line)
    return text


def _point(letters: str) -> Point:
    return ord(letters[1]) - ord("a"), ord(letters[0]) - ord("a")
