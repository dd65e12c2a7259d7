"""A position as lines of text, in spans that a terminal can colour."""

import math
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.pictures.layout import MARKS, SEAM, Slice, slices, through, wrapping
from gos_engine.pictures.wiring import wiring
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.rules.notation import middle_point
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, Topology

# A span is some text and its kind, which is "" for plain words.
Line = list[tuple[str, str]]

_KINDS = {0: "wood", 1: "black", -1: "white", SEAM: "wood"}
_GLYPHS = {0: "·", 1: "●", -1: "●", SEAM: "~"}
_ASCII = str.maketrans("─│╲╱╭╮╰╯", "-|\\/++++")
_LEAST_LINES = 30  # that a board may take, however low the window
_GAP = 2  # between slices


class Screen(NamedTuple):
    width: int = 80
    height: int = 25
    coloured: bool = False  # without colour, the text is ASCII


def plain(lines: list[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def diagram(position: Position, screen: Screen, focus: Point | None = None) -> list[Line]:
    """The whole board if it fits, or else the X-Y slice through `focus` or the last stone."""
    topology, last = position.topology, position.last_stone
    if topology.sheet:
        latest = None if last is None else topology.index(last)
        return crystal(topology, position.board.at, latest, screen)
    if not (lines := _every_slice(position, screen)):
        focus = focus or last or middle_point(topology)
        (shown,) = slices(topology, spans=through(topology, focus))
        lines = _slice(position, shown, screen)
        if focus[2:]:
            lines.insert(0, [(f"Slice {shown.label(', ')} (X down, Y across)", "")])
        if elsewhere := sum(point[2:] != focus[2:] for point in position.stones):
            lines.append([(f"Stones on other slices: {elsewhere:,}", "dim")])
    return lines + [[(wrapping(topology), "")]] * bool(topology.wrap)


def _slice(position: Position, shown: Slice, screen: Screen) -> list[Line]:
    glyphs, dimension = _GLYPHS if screen.coloured else MARKS, position.topology.dimension
    lines = [[("    " + "".join(f"{at:>2} " for at in shown.names(1, usual=False)), "dim")]]
    rows = shown.ways[0], shown.names(0, usual=False), shown.names(0)
    for row, number, name, colors in zip(*rows, shown.colors(position.board.at), strict=True):
        # Bars, not dots, follow the labels: a line like "12. black 2,5" always reports a move.
        line = [(f"{number:>2} |", "dim")]
        for column, color in zip(shown.ways[1], colors, strict=True):
            is_last = abs(color) == 1 and shown.spots[complex(column, row)] == position.last_stone
            line.append((("({})" if is_last else " {} ").format(glyphs[color]), _KINDS[color]))
        lines.append([*line, (f"| {name}".rstrip() if dimension == 2 else "|", "dim")])
    if dimension == 2:
        lines.append([("    " + "".join(f" {letter} " for letter in shown.names(1)), "dim")])
    return lines if dimension else lines[1:]


def _every_slice(position: Position, screen: Screen) -> list[Line]:
    """Side by side, or nothing if they do not fit."""
    topology, shape = position.topology, position.topology.shape
    if len(shape) < 3:
        return []
    (widest,) = slices(topology, spans=through(topology, shape))
    rows, columns = map(len, widest.ways)
    width = max(3 * columns + 5, len(widest.label(", ")) + 4) + _GAP
    across = (screen.width + _GAP) // width
    across -= across % shape[-1] if across > shape[-1] else 0  # so that the last axis lines up
    down = math.ceil(math.prod(shape[2:]) / max(across, 1))
    if not across or down * (rows + 2) > max(screen.height - 4, _LEAST_LINES):
        return []
    blocks = [
        [[(f"    {it.label(', ')}", "")], *_slice(position, it, screen)] for it in slices(topology)
    ]
    lines = [[("Slices (X down, Y across)", "")]]
    for first in range(0, len(blocks), across):
        for parts in zip(*blocks[first : first + across], strict=True):
            line: Line = []
            for part in parts[:-1]:
                blank, (text, kind) = " " * (width - sum(len(it) for it, _ in part)), part[-1]
                line += [*part, (blank, "")] if part[1:] else [(text + blank, kind)]
            lines.append(line + parts[-1])
    return lines


def crystal(
    board: Topology, at: Callable[[int], int], latest: int | None, screen: Screen
) -> list[Line]:
    """Without colour a stone hides its point's name, so the stones are named below."""
    names, (labels, strokes, missing) = point_names(board), wiring(board, screen.width)
    cells = {
        cell: (it if screen.coloured else it.translate(_ASCII), "wire")
        for cell, it in strokes.items()
    }
    for index, label in enumerate(labels):
        color, width = at(index), len(label)
        kind = f"{_KINDS[color]} name" + " last" * (index == latest and color != 0)
        if screen.coloured:
            text = names[index].rjust(
                width, "*" if kind.endswith("last") else " " if color else "·"
            )
        elif color:
            text = f"({MARKS[color] * (width - 2)})" if index == latest else MARKS[color] * width
        else:
            text = names[index].rjust(width, MARKS[0])
        cells |= {cell: (letter, kind) for cell, letter in zip(label, text, strict=True)}
    rows, columns = ({cell[way] for cell in cells} for way in (0, 1))
    lines = [
        [cells.get((row, column), (" ", "wood")) for column in range(max(columns) + 2)]
        for row in range(min(rows), max(rows) + 1)
    ]
    notes = {"Also joined": [f"{names[one]}-{names[other]}" for one, other in missing]}
    if not screen.coloured:
        reading = sorted(range(board.size), key=labels.__getitem__)
        for color, side in (1, "X is Black"), (-1, "O is White"):
            notes[f"{side}, from the top"] = [names[it] for it in reading if at(it) == color]
    for title, listed in notes.items():
        if listed:
            lines += [[(it, "")] for it in textwrap.wrap(f"{title}: {' '.join(listed)}", 80)]
    return lines
