"""Sets of stones that GTP asks for: handicaps, and groups by their status."""

import math

from gos_engine.rules.board import Board
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.topology import Box, Point, Topology

STATUSES = ("alive", "dead", "seki")


def max_fixed_handicap(shape: Point) -> int:
    """The protocol's limits, which are tighter than the rules' on small boards."""
    if min(shape) < 7:
        return 0
    return 4 if min(shape) == 7 else max_handicap(Box(shape))


def free_handicap(topology: Topology, count: int) -> list[Point]:
    """The star points, then the widest gaps. Never over half the board, as the protocol allows."""
    placed = handicap_points(Box(topology.shape), min(count, max_handicap(Box(topology.shape))))
    rows, columns = topology.shape
    # The distance to the edge counts double, which keeps stones off the first lines.
    room = {
        (row, column): 2.0 * min(row + 1, column + 1, rows - row, columns - column) - 1
        for row, column in map(topology.point, range(topology.size))
    }
    for turn in range(min(count, max(topology.size // 2, 2))):
        if turn == len(placed):
            placed.append(max(room, key=room.__getitem__))
        room = {point: min(gap, math.dist(point, placed[turn])) for point, gap in room.items()}
    return placed


def groups_by_status(board: Board, dead: set[int]) -> dict[str, list[list[int]]]:
    living = board.copy()
    for index in dead:
        living.put(index, 0)
    groups: dict[str, list[list[int]]] = {status: [] for status in STATUSES}
    seen: set[int] = set()
    for index, _ in board.cells.items():
        if index not in seen:
            stones = board.group(index).stones
            seen.update(stones)
            status = "dead" if index in dead else "seki" if _in_seki(living, index) else "alive"
            groups[status].append(sorted(stones))
    return groups


def _in_seki(board: Board, stone: int) -> bool:
    """Whether the group shares a liberty that each side could fill only by self-atari."""
    enemy = -board.at(stone)
    return any(
        enemy in map(board.at, board.topology.neighbours(liberty))
        and all(_is_self_atari(board, liberty, color) for color in (1, -1))
        for liberty in board.group(stone).liberties
    )


def _is_self_atari(board: Board, index: int, color: int) -> bool:
    captured, _ = board.effect(index, color)
    board.put(index, color)
    liberties = board.group(index, enough=2).liberties
    board.put(index, 0)
    return not captured and len(liberties) < 2
