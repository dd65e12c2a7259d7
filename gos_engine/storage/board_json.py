"""Writing a board as JSON: a compact nested array, or a list of stones when that would be huge."""

import bisect
import functools
from collections.abc import Iterator
from typing import Any

from gos_engine.rules.cells import DENSE_POINTS
from gos_engine.rules.topology import Box, Listed, Point, Topology, make_shape
from gos_engine.rules.wrapped import whole_board, wrapped_crystal
from gos_engine.storage.fields import Stored
from gos_engine.storage.files import json_bytes

# The array is made in pieces of at most this many points, which bounds the memory used.
_PIECE_POINTS = 1 << 18

SortedStones = list[tuple[int, int]]  # index and colour, as `Cells.items` gives them


class BoardKeys(Stored):
    dimension: int
    size: int | list[int]
    points: list[Point] | None = None
    board_seed: int | None = None
    wrap: tuple[int, ...] = ()

    def topology(self) -> Topology:
        shape = make_shape(self.dimension, self.size)
        if self.points is None:
            return whole_board(shape, self.wrap)
        if self.wrap:
            raise wrapped_crystal()
        return Listed(shape, self.points, self.board_seed)


def size_of(topology: Topology) -> int | list[int]:
    """One side if all are equal, or else their list."""
    return topology.shape[0] if len(set(topology.shape)) == 1 else list(topology.shape)


def kind_keys(topology: Topology) -> dict[str, Any]:
    """What a file must say of a board besides its sides."""
    if topology.wrap:
        return {"wrap": list(topology.wrap)}
    return {} if topology.whole else {"boardSeed": topology.seed, "points": topology.listed}


@functools.lru_cache(maxsize=8)
def point_lines(topology: Topology) -> list[bytes]:
    return list(map(json_bytes, topology.listed or ()))


def board_chunks(topology: Topology, stones: SortedStones) -> Iterator[bytes]:
    """The content of GOs.json. An array alone would be taken for a plain box."""
    if topology.size <= DENSE_POINTS and topology.boxed:
        yield from nested_chunks(topology, stones)
        return
    board = {
        "format": "sparse" if topology.boxed else "wrapped" if topology.wrap else "crystal",
        "dimension": topology.dimension,
        "size": size_of(topology) or 1,
        "stones": [(topology.point(index), color) for index, color in stones],
    }
    yield json_bytes(board | kind_keys(topology))


def nested_chunks(topology: Topology, stones: SortedStones) -> Iterator[bytes]:
    """The nested array of any board's whole lattice, in pieces. Its size is not checked."""
    box = Box(topology.shape)
    if not topology.whole:
        stones = [(box.index(topology.point(index)), color) for index, color in stones]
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
            yield from level(axis + 1, start + coordinate * box.strides[axis])
        yield b"]"

    return level(0, 0)
