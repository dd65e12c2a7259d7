"""The `ansi` render mode: X for Black and O for White."""

import itertools
from collections.abc import Callable

from gos_engine.pictures.layout import MARKS, Slice, tiles, wrapping
from gos_engine.pictures.text import Screen, crystal, plain
from gos_engine.rules.topology import Topology


def board_text(board: Topology, at: Callable[[int], int]) -> str:
    """With GTP's coordinates in 2-D, and otherwise with the numbers of the points."""
    if board.sheet:
        return plain(crystal(board, at, None, Screen()))
    bands = []
    for row in tiles(board):
        blocks = [_block(tile, at) for tile in row]
        width = max(map(len, itertools.chain(*blocks))) + 2
        lines = zip(*blocks, strict=True)
        bands.append("\n".join("".join(it.ljust(width) for it in line).rstrip() for line in lines))
    return "\n\n".join(filter(None, [*bands, wrapping(board)]))


def _block(tile: Slice, at: Callable[[int], int]) -> list[str]:
    across = tile.names(1) if tile.axes else ["0"]
    pitch = max(map(len, across)) + 1
    lines = ["  " + "".join(name.rjust(pitch) for name in across)]
    for name, colors in zip(tile.names(0), tile.colors(at), strict=True):
        lines.append(f"{name:>2}" + "".join(MARKS[color].rjust(pitch) for color in colors))
    return [f"   {label}", *lines] if (label := tile.label(" ")) else lines
