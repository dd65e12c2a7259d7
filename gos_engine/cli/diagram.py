"""A coloured board for the terminal."""

import itertools
import math

from rich.console import Console
from rich.text import Text

from gos_engine.rules.crystal_drawing import COLUMNS, places, point_names
from gos_engine.rules.notation import middle_point
from gos_engine.rules.position import Position
from gos_engine.rules.topology import AXIS_NAMES, Point, Topology

_WOOD = "on #d9ac5f"
_STYLES = {1: f"bold #000000 {_WOOD}", -1: f"bold #ffffff {_WOOD}", 0: f"#7a5a24 {_WOOD}"}
_COLOURED = {1: "●", -1: "●", 0: "·"}
_PLAIN = {1: "X", -1: "O", 0: "."}
_LEAST_LINES = 30  # that a board may take, however low the window
_GAP = 2  # between slices

_NAMED_STYLES = {1: "bold #ffffff on #000000", -1: "bold #000000 on #ffffff", 0: f"#3d2b0b {_WOOD}"}
_NAMED_PLAIN = {1: "#", -1: "@", 0: ""}
# Characters across and down between the two closest points of a crystal, so that no names touch.
_ACROSS, _DOWN = 5.6, 2.3


def print_position(position: Position, focus: Point | None = None) -> None:
    """Print the whole board if it fits, or else the X-Y slice through `focus` or the last stone."""
    console = Console(highlight=False, soft_wrap=True)
    coloured = bool(console.color_system) and not console.no_color
    if position.topology.sheet:
        lines = _crystal(position, position.topology, coloured)
    else:
        glyphs = _COLOURED if coloured else _PLAIN
        lines = _every_slice(position, glyphs, console) or _one_slice(position, glyphs, focus)
    console.print(*lines, sep="\n")


def _fixed(rest: Point) -> str:
    return ", ".join(f"{name}={at}" for name, at in zip(AXIS_NAMES[2:], rest, strict=False))


def _slice(position: Position, glyphs: dict[int, str], rest: Point) -> list[Text]:
    """The points whose coordinates beyond X and Y are `rest`."""
    topology, last = position.topology, position.last_stone
    flat = topology.dimension >= 2
    rows, columns = topology.shape[:2] if flat else (1, topology.size)
    lines = []
    if topology.dimension:
        lines.append(Text("    " + "".join(f"{at:>2} " for at in range(columns)), "dim"))
    for row in range(rows):
        # Bars, not dots, follow the labels: a line like "12. black 2,5" always reports a move.
        line = Text(f"{row:>2} |" if flat else "   |")
        line.stylize("dim")
        for column in range(columns):
            point = (row, column, *rest) if flat else (column,)[: topology.dimension]
            color = position.board.at(topology.index(point))
            cell = f"({glyphs[color]})" if point == last and color else f" {glyphs[color]} "
            line.append(cell, _STYLES[color])
        line.append(f"| {rows - row}" if topology.dimension == 2 else "|", "dim")
        lines.append(line)
    if topology.dimension == 2:
        lines.append(Text("    " + "".join(f" {letter} " for letter in COLUMNS[:columns]), "dim"))
    return lines


def _one_slice(position: Position, glyphs: dict[int, str], focus: Point | None) -> list[Text]:
    rest = (focus or position.last_stone or middle_point(position.topology))[2:]
    lines = _slice(position, glyphs, rest)
    if rest:
        lines.insert(0, Text(f"Slice {_fixed(rest)} (X down, Y across)"))
    if elsewhere := sum(point[2:] != rest for point in position.stones):
        lines.append(Text(f"Stones on other slices: {elsewhere:,}", "dim"))
    return lines


def _every_slice(position: Position, glyphs: dict[int, str], console: Console) -> list[Text]:
    """Side by side, or nothing if they do not fit."""
    shape = position.topology.shape
    if len(shape) < 3:
        return []
    width = max(3 * shape[1] + 5, len(_fixed(shape[2:])) + 4) + _GAP
    across = (console.width + _GAP) // width
    across -= across % shape[-1] if across > shape[-1] else 0  # so that the last axis lines up
    down = math.ceil(math.prod(shape[2:]) / max(across, 1))
    if not across or down * (shape[0] + 2) > max(console.height - 4, _LEAST_LINES):
        return []
    slices = [
        [Text(f"    {_fixed(rest)}"), *_slice(position, glyphs, rest)]
        for rest in itertools.product(*map(range, shape[2:]))
    ]
    lines = [Text("Slices (X down, Y across)")]
    for first in range(0, len(slices), across):
        for parts in zip(*slices[first : first + across], strict=True):
            lines.append(
                Text.assemble(*(it + " " * (width - len(it)) for it in parts[:-1]), parts[-1])
            )
    return lines


def _crystal(position: Position, board: Topology, coloured: bool) -> list[Text]:
    """Each point by its name, joined to its neighbours by strokes."""
    left, top = map(min, zip(*places(board), strict=True))
    spots = [(2 + (x - left) * _ACROSS, (y - top) * _DOWN) for x, y in places(board)]
    width, height = (round(max(way)) for way in zip(*spots, strict=True))
    cells = [[(" ", _STYLES[0])] * (width + 3) for _ in range(height + 1)]
    for lower, upper, _ in board.lines():
        (x, y), (to_x, to_y) = spots[lower], spots[upper]
        angle = math.atan2((to_y - y) / _DOWN, (to_x - x) / _ACROSS)
        stroke = "-\\|/"[round(angle / (math.pi / 4)) % 4]
        steps = max(round(abs(to_x - x) if stroke == "-" else abs(to_y - y)), 2)
        for step in range(1, steps):
            row, column = (
                round(at + (to - at) * step / steps) for at, to in ((y, to_y), (x, to_x))
            )
            cells[row][column] = stroke, _STYLES[0]
    for index, ((x, y), name) in enumerate(zip(spots, point_names(board), strict=True)):
        color = position.board.at(index)
        label = name if coloured else _NAMED_PLAIN[color] + name
        style = _NAMED_STYLES[color] + " underline" * (board.point(index) == position.last_stone)
        start = round(x - (len(label) - 1) / 2)
        cells[round(y)][start : start + len(label)] = [(letter, style) for letter in label]
    lines = [Text.assemble(("|", "dim"), *row) for row in cells]
    return lines if coloured else [*lines, Text("# is black, and @ is white.")]
