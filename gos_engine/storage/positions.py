"""Reading a board without its history, as the start of a new game."""

import codecs
import contextlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from gos_engine.record.cursor import Cursor
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import make_rules
from gos_engine.rules.topology import MAX_DIMENSION, Box, Point, Topology, format_point, make_shape
from gos_engine.storage import files
from gos_engine.storage.board_json import BoardKeys, SortedStones, nested_chunks
from gos_engine.storage.config import decode_config
from gos_engine.storage.fields import LOOSELY, excerpt, validated
from gos_engine.storage.folder import BOARD, CONFIG, HISTORY
from gos_engine.storage.limits import MAX_ARRAY_BYTES, MAX_FILE_BYTES, MAX_VALUES, require_values

_Board = tuple[Topology, SortedStones]


class _Sparse(BoardKeys):
    format: Annotated[Literal["sparse", "crystal", "wrapped"], LOOSELY] = "sparse"
    stones: list[tuple[Point, Annotated[Literal[1, -1, 0], LOOSELY]]]


def read_position(path: Path) -> Kifu:
    """A new game that starts from a folder's GOs.json, or from any file of that form.

    A board does not say whose turn it is. White gets it if Black has more stones.
    """
    if path.name in (CONFIG, HISTORY):
        path = path.parent
    if path.is_dir():
        path = path / BOARD
    topology, stones = _read_board(path)
    kifu = Kifu(make_rules(topology))
    if path.name == BOARD:
        with contextlib.suppress(GosError):  # the config may be lost with the history
            config = path.with_name(CONFIG)
            old, _ = decode_config(files.read_bytes(config, MAX_FILE_BYTES), config)
            if old.rules.topology == topology:
                kifu = Kifu(replace(old.rules, handicap=0))
                kifu.header.seats, kifu.header.side = old.header.seats, old.header.side
    to_move = Color.WHITE if sum(color for _, color in stones) > 0 else Color.BLACK
    Cursor(kifu).append(
        Setup(tuple((topology.point(index), color) for index, color in stones), to_move)
    )
    return kifu


def _read_board(path: Path) -> _Board:
    data = files.read_bytes(path, MAX_ARRAY_BYTES)
    if board := _scan(data):
        return board
    # Slower and far larger in memory, but it takes any spelling and can say what is wrong.
    document = files.parse_json(files.read_bytes(path, MAX_FILE_BYTES), path)
    try:
        board = _from_sparse(document) if isinstance(document, dict) else _from_nested(document)
    except GosError as error:
        raise files.bad_file(path, error) from None
    return board


def _scan(data: bytes) -> _Board | None:
    """Guess the board from the commas, and accept it only if it gives these very bytes back."""
    data = data.removeprefix(codecs.BOM_UTF8).translate(None, b" \t\r\n")
    head = data[: MAX_DIMENSION + 1]
    dimension = len(head) - len(head.lstrip(b"["))
    shape: list[int] = []
    inner = 1
    for depth in range(1, dimension + 1):
        points = data.count(b",", 0, data.find(b"]" * depth)) + 1
        shape.insert(0, points // inner)
        inner = points
    try:
        topology = Box(make_shape(None, shape))
    except GosError:
        return None
    if topology.size > len(data) or data.count(b"1") > MAX_VALUES:
        return None
    stones, index, offset = [], 0, 0
    for found in re.finditer(b"1", data):
        index += data.count(b",", offset, found.start())
        offset = found.start()
        stones.append((index, -1 if data[offset - 1 : offset] == b"-" else 1))
    offset = 0
    for chunk in nested_chunks(topology, stones):
        if not data.startswith(chunk, offset):
            return None
        offset += len(chunk)
    return (topology, stones) if offset == len(data) else None


def _from_sparse(document: dict[str, Any]) -> _Board:
    sparse = validated(_Sparse, document)
    require_values(len(sparse.stones))
    topology = sparse.topology()
    stones = {topology.index(topology.checked(point)): color for point, color in sparse.stones}
    return topology, sorted((index, color) for index, color in stones.items() if color)


def _from_nested(array: Any) -> _Board:
    sides, first = [], array
    while isinstance(first, list):
        sides.append(len(first))
        first = first[0] if first else None
    topology = Box(make_shape(None, sides))
    cells = [array]
    for axis, side in enumerate(topology.shape):
        for index, row in enumerate(cells):
            if not isinstance(row, list) or len(row) != side:
                raise GosError(
                    "ragged_array",
                    "The part of the board at {place} should be a list of {count}.",
                    place=format_point(Box(topology.shape[:axis]).point(index)),
                    count=side,
                )
        cells = [cell for row in cells for cell in row]
    for index, cell in enumerate(cells):
        if isinstance(cell, bool) or cell not in (0, 1, -1):
            raise GosError(
                "bad_cell",
                "The point {point} holds {value}, not 1, -1 or 0.",
                point=format_point(topology.point(index)),
                value=excerpt(cell),
            )
    require_values(len(cells) - cells.count(0))
    return topology, [(index, int(cell)) for index, cell in enumerate(cells) if cell]
