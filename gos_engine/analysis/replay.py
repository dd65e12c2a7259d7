"""A position as other programs take it: stones to place, and then moves to play."""

from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import format_vertex
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, Topology


class Replay(NamedTuple):
    start: Position
    moves: list[Move]


def vertex(point: Point | None, topology: Topology) -> str:
    return "pass" if point is None else format_vertex(point, topology)


def replays(position: Position) -> Iterator[Replay]:
    """Ways to reach `position`, each with less of its past, for a program that refuses a move.

    Such programs cannot edit a board, so the past starts at the last setup. The last move alone is
    enough to show a ko.
    """
    actions = position.actions
    edits = [
        at for at, action in enumerate(actions, 1) if isinstance(action, Setup) and action.stones
    ]
    earliest = max(edits, default=0)
    for depth in sorted({earliest, max(earliest, len(actions) - 1), len(actions)}):
        start = position.copy()
        while len(start.actions) > depth:
            start.pop()
        if _can_be_placed(start):
            yield Replay(start, [action for action in actions[depth:] if isinstance(action, Move)])


def komi_from(start: Position) -> float:
    """White's bonus for a program that knows of no prisoners taken before `start`."""
    rules, turn = start.rules, start.turn
    prisoners = 0 if rules.counts_area else turn.white_captures - turn.black_captures
    return rules.white_bonus + prisoners


def unreachable(engine: str) -> GosError:
    return GosError("gtp_position", "{engine} cannot be given this position.", engine=engine)


def _can_be_placed(position: Position) -> bool:
    """When every group has a liberty, playing the stones in any order captures nothing."""
    board = position.board
    return all(board.group(index, enough=1).liberties for index, _ in board.cells.items())
