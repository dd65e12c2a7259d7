"""Sets of stones that GTP asks for: handicaps, groups by their status, and dead ones to take."""

import itertools
import math
from collections.abc import Sequence

from gos_engine.rules.actions import Move
from gos_engine.rules.board import Board, Group
from gos_engine.rules.color import Color
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Box, Point, Topology

STATUSES = ("alive", "dead", "seki")


def max_fixed_handicap(shape: Point) -> int:
    """The protocol's limits, which are tighter than the rules' on small boards."""
    if min(shape) < 7:
        return 0
    return 4 if min(shape) == 7 else max_handicap(Box(shape))


def played_handicap(moves: Sequence[Move]) -> int:
    """Black's opening stones, while White passes at most. Some controllers send a handicap so.

    If White then moves twice running, they are setting up a position.
    """
    count = 0
    for move, following in itertools.zip_longest(moves, moves[1:]):
        if move.player == Color.BLACK:
            count += move.point is not None
        elif following and following.player == Color.WHITE:
            return 0
        elif move.point is not None:
            break
    return count if count > 1 else 0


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


def cleanup_move(position: Position, dead: set[int]) -> Point | None:
    """A step towards capturing the opponent's stones among `dead`, if one can be made."""
    board, color, point = position.board, position.to_move, position.topology.point
    targets = [index for index in dead if board.at(index) == -color]
    liberties = sorted({liberty for index in targets for liberty in board.group(index).liberties})

    def outcome(index: int) -> tuple[int, Group]:
        captured = len(position.play(point(index)).captured)
        group = board.group(index)
        position.pop()
        return captured, group

    outcomes = {index: outcome(index) for index in liberties if position.is_legal_index(index)}
    if not outcomes:
        return None
    best = max(outcomes, key=lambda index: (outcomes[index][0], len(outcomes[index][1].liberties)))
    if outcomes[best][0] or len(outcomes[best][1].liberties) > 1:
        return point(best)
    # Each is a self-atari. Connect behind one first if that helps, or else give up the fewest.
    for _, group in outcomes.values():
        (behind,) = group.liberties
        if position.is_legal_index(behind) and len(outcome(behind)[1].liberties) > 2:
            return point(behind)
    return point(min(outcomes, key=lambda index: len(outcomes[index][1].stones)))
