"""Play that is resumed to settle life and death costs nothing in a count by territory.

It shows which stones were dead. The territories are then counted as they were when play stopped,
with those stones in them, and what was played there since is lifted. Moves elsewhere stand, and so
does all that was played in a territory where the enemy has come to live.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gos_engine.rules.actions import Move
from gos_engine.rules.areas import areas
from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.eyes import connected_parts
from gos_engine.rules.territory import closed, examined


class Stop(NamedTuple):
    """The board when both sides had passed, and every move since play was resumed."""

    board: Board
    later: list[Move]


class Restored(NamedTuple):
    board: Board
    dead: set[int]
    captures: Mapping[Color, int]
    lifted: list[int]  # the stones of the real board that are not on this one


def restored(
    board: Board, dead: set[int], captures: Mapping[Color, int], stops: Iterable[Stop]
) -> Restored:
    """What to count in place of `board`. The earliest stop comes first."""
    index_of, final = board.topology.index, _owners(board, dead)
    survivors = {color for at, color in board.cells.items() if at not in dead}
    result, now_dead, taken, done = board.copy(), set(dead), dict(captures), set[int]()
    for stop in stops:
        moves = [move for move in stop.later if move.point is not None]
        played = {index_of(at) for move in moves for at in (move.point or (), *move.captured)}
        if len(survivors) == 1 and survivors <= {color for _, color in stop.board.cells.items()}:
            owners = dict.fromkeys(played, min(survivors))  # the whole board, however large
        else:
            owners = {at: final[at] for at in played & _settled(stop.board, final)}
        points = owners.keys() - done
        done |= points
        for at in points:
            result.put(at, stop.board.at(at))
            now_dead.discard(at)
            if stop.board.at(at) == -owners[at]:
                now_dead.add(at)
        for move in moves:
            taken[move.player] -= sum(index_of(stone) in points for stone in move.captured)
    lifted = sorted(at for at in done if board.at(at) and board.at(at) != result.at(at))
    return Restored(result, now_dead, taken, lifted)


def _owners(board: Board, dead: set[int]) -> dict[int, int]:
    """The living stones and the territories, with narrow gaps closed."""
    board, dead, _ = closed(board, dead)
    living = {at: color for at, color in board.cells.items() if at not in dead}
    return {**living, **examined(board, areas(board, dead))}


def _settled(stop: Board, final: dict[int, int]) -> set[int]:
    """The points inside what a side held at the stop and has kept, away from its borders."""
    topology = stop.topology
    dead = {at for at, color in stop.cells.items() if final.get(at) == -color}
    before = _owners(stop, dead)
    spaces = {at for at in before if at in dead or not stop.at(at)}
    kept = before.keys() - spaces
    for space in connected_parts(topology, spaces):
        if all(final.get(at) != -before[at] for at in space):
            kept |= space
    return {
        at
        for at in kept
        if all(final.get(near) == before[at] for near in (at, *topology.neighbours(at)))
    }
