"""What the built-in opponent does for a model: it offers candidates, and moves if need be."""

import asyncio
import random
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

from gos_engine.players.builtin.analysis import Candidate, analyse
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.builtin.random_player import RandomPlayer
from gos_engine.players.protocol import Choice, Level
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position

Result = TypeVar("Result")

_LABELS = "ABCDEFGH"
_SEARCH_SECONDS = 3.0


class _Grade(NamedTuple):
    playouts: int  # holds back a model that always takes the best win rate
    moves: int
    margin: float  # how much win rate a candidate may give away: holds up one that picks badly


_GRADES: dict[Level, _Grade] = {
    "easy": _Grade(playouts=12, moves=6, margin=1.0),
    "normal": _Grade(playouts=100, moves=5, margin=0.2),
    "hard": _Grade(playouts=800, moves=4, margin=0.08),
    "master": _Grade(playouts=6000, moves=3, margin=0.03),
}


class Coach:
    """Most of the turn's `deadline` is left to the model."""

    def __init__(self, level: Level, deadline: float, seed: int | None) -> None:
        self._level = level
        self._grade = _GRADES[level]
        self._seconds = min(_SEARCH_SECONDS, deadline / 8)
        self._patience = deadline / 3
        self._random = random.Random(seed)

    async def offer(self, position: Position) -> dict[str, Candidate]:
        """Legal moves by label, at least one. They are shuffled, so a label tells nothing."""
        grade = self._grade
        analysis = await self._searched(
            analyse(
                position,
                count=grade.moves,
                playouts=grade.playouts,
                seconds=self._seconds,
                seed=self._seed(),
            )
        )
        found = _shortlist(analysis.candidates, grade.margin) if analysis else []
        found = [one for one in found if one.point is None or position.is_legal(one.point)]
        if not found:
            found = await self._without_search(position)
        elif position.turn.passes and await self._easy_move(position) == Choice():
            # Else a model could never agree to end the game on a board too large to fill.
            found += [] if found[0].point is None else [Candidate(None, None, 0)]
        self._random.shuffle(found)
        return dict(zip(_LABELS, found, strict=False))

    async def move(self, position: Position) -> Choice:
        choice = await self._searched(self._builtin_move(position, self._level))
        return choice or await self._easy_move(position)

    async def _searched(self, work: Awaitable[Result]) -> Result | None:
        """None if the search is not installed, is broken, or is still being compiled."""
        try:
            return await asyncio.wait_for(work, self._patience)
        except TimeoutError:
            return None
        except GosError as error:
            if error.code in ("search_missing", "search_failed"):
                return None
            raise

    async def _without_search(self, position: Position) -> list[Candidate]:
        """Easy's choices, and the lower the level, the more random moves among them."""
        points = [(await self._easy_move(position)).point]
        if points != [None]:
            points += [(await self._easy_move(position)).point for _ in range(2)]
            for _ in range(self._grade.moves - len(points)):
                points.append((await RandomPlayer(self._seed()).choose(position)).point)
            points = [point for point in points if point is not None]
        return [Candidate(point, None, 0) for point in dict.fromkeys(points)]

    async def _easy_move(self, position: Position) -> Choice:
        return await self._builtin_move(position, "easy")

    async def _builtin_move(self, position: Position, level: Level) -> Choice:
        player = builtin_player(level, seconds=self._seconds, seed=self._seed())
        try:
            return await player.choose(position.copy())
        finally:
            await player.close()

    def _seed(self) -> int:
        return self._random.getrandbits(31)


def _shortlist(ranked: list[Candidate], margin: float) -> list[Candidate]:
    """The best candidate, and the plays that are nearly as good."""
    if not ranked:
        return []
    best, *others = ranked
    floor = (best.win_rate or 0.0) - margin
    return [best] + [
        other
        for other in others
        if other.point is not None and (other.win_rate is None or other.win_rate >= floor)
    ]
