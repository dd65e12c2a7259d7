"""Hints, territory estimates and dead stones, on every board."""

import random
from dataclasses import dataclass
from threading import Event

from gos_engine.players.builtin.background import in_background
from gos_engine.players.builtin.local import LocalJudge, local_owners, lost_stones
from gos_engine.players.builtin.local_player import until
from gos_engine.rules.grid import Point
from gos_engine.rules.position import Position

_READING_SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Candidate:
    point: Point | None  # None is a pass
    win_rate: float | None
    visits: int


@dataclass(frozen=True, slots=True)
class Analysis:
    """Win rates are for the side to move, and None where the board is too large to search."""

    win_rate: float | None
    candidates: list[Candidate]


async def analyse(
    position: Position,
    *,
    count: int = 5,
    playouts: int | None = None,
    seconds: float | None = None,
    threads: int = 1,
    seed: int | None = None,
) -> Analysis:
    position = position.copy()

    def read(stop: Event) -> Analysis:
        interrupted = until(stop, seconds or _READING_SECONDS)
        ranked = LocalJudge(position, 3, random.Random(seed), interrupted).ranked(noise=0.1)
        moves = [Candidate(position.grid.point(index), None, 0) for _, index in ranked[:count]]
        return Analysis(None, moves or [Candidate(None, None, 0)])

    return await in_background(read)


async def ownership(position: Position, *, seed: int | None = None) -> dict[Point, float]:
    position = position.copy()
    owners = await in_background(lambda stop: local_owners(position, until(stop, _READING_SECONDS)))
    return {position.grid.point(index): owner for index, owner in owners.items()}


async def dead_stones(position: Position, *, seed: int | None = None) -> list[Point]:
    board = position.board.copy()
    lost = await in_background(lambda stop: lost_stones(board, until(stop, _READING_SECONDS)))
    return list(map(board.grid.point, lost))
