"""The GTP commands that bring an engine's empty board to a position."""

from collections.abc import Collection, Iterator

from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.notation import format_vertex
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Topology


def play_command(move: Move, topology: Topology) -> str:
    vertex = "pass" if move.point is None else format_vertex(move.point, topology)
    return f"play {move.player.name.lower()} {vertex}"


def scripts(position: Position, known: Collection[str]) -> Iterator[list[str]]:
    """Ways to reach `position`, each with less of its past, for an engine that refuses a move.

    GTP cannot edit a board, so the past starts at the last setup. The last move alone is enough
    to show a ko.
    """
    actions = position.actions
    edits = [
        at for at, action in enumerate(actions, 1) if isinstance(action, Setup) and action.stones
    ]
    earliest = max(edits, default=0)
    start = position.copy()
    for depth in sorted({earliest, max(earliest, len(actions) - 1), len(actions)}):
        while len(start.actions) > depth:
            start.pop()
        if _can_be_placed(start):
            moves = [action for action in actions[depth:] if isinstance(action, Move)]
            yield _placement(start, known) + [play_command(move, start.topology) for move in moves]
        start = position.copy()


def _can_be_placed(position: Position) -> bool:
    """When every group has a liberty, playing the stones in any order captures nothing."""
    board = position.board
    return all(board.group(index, enough=1).liberties for index, _ in board.cells.items())


def _placement(position: Position, known: Collection[str]) -> list[str]:
    stones, topology = dict(position.stones), position.topology
    is_handicap = len(stones) > 1 and Color.WHITE not in stones.values()
    if is_handicap and "set_free_handicap" in known:
        return [" ".join(["set_free_handicap", *(format_vertex(at, topology) for at in stones)])]
    return [play_command(Move(color, point), topology) for point, color in stones.items()]
