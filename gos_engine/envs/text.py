"""The `ansi` render mode: X for Black and O for White."""

import itertools

import numpy as np
from numpy.typing import NDArray

from gos_engine.envs.tiling import Tile, tiles
from gos_engine.rules.crystal_drawing import COLUMNS, places, point_names
from gos_engine.rules.topology import Topology

# To one unit of a crystal's drawing. Points 1 apart never share a row and the room for a name.
_COLUMNS_A_UNIT, _ROWS_A_UNIT = 6, 2


def board_text(cells: NDArray[np.int8]) -> str:
    """With GTP's coordinates in 2-D, and otherwise with the numbers of the points."""
    bands = []
    for row in tiles(cells):
        blocks = [_block(tile, cells.ndim) for tile in row]
        width = max(map(len, itertools.chain(*blocks))) + 2
        lines = zip(*blocks, strict=True)
        bands.append(
            "\n".join("".join(part.ljust(width) for part in line).rstrip() for line in lines)
        )
    return "\n\n".join(bands)


def crystal_text(board: Topology, cells: NDArray[np.int8]) -> str:
    """Each point where it is drawn: its name if it is empty, and otherwise its stone."""
    spots = np.array(places(board))
    spots = ((spots - spots.min(axis=0)) * (_COLUMNS_A_UNIT, _ROWS_A_UNIT)).round().astype(int)
    lines = [""] * (spots[:, 1].max() + 1)
    points = zip(spots.tolist(), point_names(board), cells.tolist(), strict=True)
    for (column, row), name, color in sorted(points):
        lines[row] = lines[row].ljust(column) + (name.lower(), "X", "O")[color]
    return "\n".join(lines)


def _block(tile: Tile, dimension: int) -> list[str]:
    rows, columns = tile.cells.shape
    is_gtp = dimension == 2
    across = list(COLUMNS[:columns]) if is_gtp else list(map(str, range(columns)))
    down = range(rows, 0, -1) if is_gtp else range(rows) if dimension > 2 else [""]
    pitch = len(across[-1]) + 1
    lines = ["  " + "".join(name.rjust(pitch) for name in across)]
    for name, colors in zip(down, tile.cells.tolist(), strict=True):
        lines.append(f"{name:>2}" + "".join(".XO"[color].rjust(pitch) for color in colors))
    return [f"   {tile.label}", *lines] if tile.label else lines
