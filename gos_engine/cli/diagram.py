"""A coloured board for the terminal."""

from rich.console import Console
from rich.text import Text

from gos_engine.rules.actions import Move
from gos_engine.rules.crystal_drawing import COLUMNS
from gos_engine.rules.notation import AXIS_NAMES
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

_WOOD = "on #d9ac5f"
_STYLES = {1: f"bold #000000 {_WOOD}", -1: f"bold #ffffff {_WOOD}", 0: f"#7a5a24 {_WOOD}"}
_COLOURED = {1: "●", -1: "●", 0: "·"}
_PLAIN = {1: "X", -1: "O", 0: "."}


def last_point(position: Position) -> Point | None:
    """Where the latest stone was played."""
    moves = (action for action in reversed(position.actions) if isinstance(action, Move))
    return next((move.point for move in moves if move.point is not None), None)


def print_position(position: Position, focus: Point | None = None) -> None:
    """Print the X-Y slice through `focus`, or else through the latest stone."""
    console = Console(highlight=False, soft_wrap=True)
    glyphs = _COLOURED if console.color_system and not console.no_color else _PLAIN
    topology, last = position.topology, last_point(position)
    focus = focus or last or tuple(side // 2 for side in topology.shape)
    rows, columns = topology.shape[:2] if topology.dimension >= 2 else (1, topology.size)
    lines = []
    if topology.dimension > 2:
        fixed = ", ".join(
            f"{AXIS_NAMES[axis]}={focus[axis]}" for axis in range(2, topology.dimension)
        )
        lines.append(Text(f"Slice {fixed} (X down, Y across)"))
    if topology.dimension:
        lines.append(Text("    " + "".join(f"{at:>2} " for at in range(columns)), "dim"))
    elsewhere = position.board.stone_count
    for row in range(rows):
        # Bars, not dots, follow the labels: a line like "12. black 2,5" always reports a move.
        line = Text(f"{row:>2} |" if topology.dimension >= 2 else "   |")
        line.stylize("dim")
        for column in range(columns):
            point = (
                (row, column, *focus[2:])
                if topology.dimension >= 2
                else (column,)[: topology.dimension]
            )
            color = position.board.at(topology.index(point))
            elsewhere -= bool(color)
            cell = f"({glyphs[color]})" if point == last and color else f" {glyphs[color]} "
            line.append(cell, _STYLES[color])
        line.append(f"| {rows - row}" if topology.dimension == 2 else "|", "dim")
        lines.append(line)
    if topology.dimension == 2:
        lines.append(Text("    " + "".join(f" {letter} " for letter in COLUMNS[:columns]), "dim"))
    if elsewhere:
        lines.append(Text(f"Stones on other slices: {elsewhere}", "dim"))
    console.print(*lines, sep="\n")
