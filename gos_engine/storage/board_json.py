"""Writing a board as JSON: a compact nested array, or a list of stones when that would be huge."""

import bisect
from collections.abc import Iterator

from gos_engine.rules.cells import DENSE_POINTS
from gos_engine.rules.topology import Box, Topology
from gos_engine.storage.files import json_bytes

# The array is made in pieces of at most this many points, which bounds the memory used.
_PIECE_POINTS = 1 << 18

SortedStones = list[tuple[int, int]]  # flat index and colour, as `Cells.items` gives them


def board_chunks(topology: Topology, stones: SortedStones) -> Iterator[bytes]:
    """The content of GOs.json."""
    if topology.size <= DENSE_POINTS:
        yield from nested_chunks(topology, stones)
        return
    size = list(topology.shape) if len(set(topology.shape)) > 1 else topology.shape[0]
    listed = [(topology.point(index), color) for index, color in stones]
    yield json_bytes(
        {"format": "sparse", "dimension": topology.dimension, "size": size, "stones": listed}
    )


def nested_chunks(topology: Topology, stones: SortedStones) -> Iterator[bytes]:
    """The nested array of any board, in pieces. Its size is not checked."""
    piece_axis, points, blank = topology.dimension, 1, b"0"
    steps: list[tuple[int, int]] = []  # innermost axis first: its side, and bytes per element
    while piece_axis and points * topology.shape[piece_axis - 1] <= _PIECE_POINTS:
        piece_axis -= 1
        side = topology.shape[piece_axis]
        steps.append((side, len(blank) + 1))
        points, blank = points * side, b"[%s]" % b",".join([blank] * side)

    def piece(start: int) -> bytes:
        parts, copied = [], 0
        first, last = (bisect.bisect_left(stones, (at, -1)) for at in (start, start + points))
        for index, color in stones[first:last]:
            rest, offset = index - start, len(steps)
            for side, width in steps:
                rest, coordinate = divmod(rest, side)
                offset += coordinate * width
            parts += [blank[copied:offset], b"%d" % color]
            copied = offset + 1
        return b"".join([*parts, blank[copied:]])

    def level(axis: int, start: int) -> Iterator[bytes]:
        if axis == piece_axis:
            yield piece(start)
            return
        for coordinate in range(topology.shape[axis]):
            yield b"," if coordinate else b"["
            yield from level(axis + 1, start + coordinate * Box(topology.shape).strides[axis])
        yield b"]"

    return level(0, 0)
