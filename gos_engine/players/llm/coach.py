"""What the built-in opponent does for a model: it offers candidates, and moves if need be."""

import asyncio
import random
from collections.abc import Awaitable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from gos_engine.analysis.analyst import Analyst, Candidate, Limit
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.builtin.random_player import RandomPlayer
from gos_engine.players.protocol import Choice
from gos_engine.players.spec import named_level
from gos_engine.rules.areas import areas
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

Result = TypeVar("Result")

_LABELS = "ABCDEFGH"
_SEARCH_SECONDS = 3.0
_MOST_TERRITORY = 1000


class _Grade(NamedTuple):
    """`playouts` holds back a model that always takes the best. The rest hold up a poor one."""

    playouts: int
    moves: int
    margin: float  # the win rate that a candidate may give away
    share: float  # of the best candidate's visits, below which a win rate is not trusted


_GRADES = {
    # Even a dozen playouts are too strong for a beginner, so Easy has no search.
    "easy": _Grade(playouts=0, moves=6, margin=1.0, share=0.0),
    "normal": _Grade(playouts=30, moves=5, margin=0.3, share=0.0),
    "hard": _Grade(playouts=250, moves=4, margin=0.1, share=0.15),
    "master": _Grade(playouts=2000, moves=3, margin=0.03, share=0.4),
}


class Coach:
    """Most of the turn's `deadline` is left to the model."""

    def __init__(self, level: str, deadline: float, seed: int | None) -> None:
        self._level = level
        self._grade = _GRADES[named_level(level)]
        self._seconds = min(_SEARCH_SECONDS, deadline / 8)
        self._patience = deadline / 3
        self._random = random.Random(seed)
        self._analyst: Analyst = BuiltinAnalyst(seed=self._seed())

    async def offer(self, position: Position, limit: Limit) -> dict[str, Candidate]:
        """Legal moves by label, at least one. They are shuffled, so a label tells nothing."""
        found = await self._from_search(position, limit) if self._grade.playouts else []
        if not found:
            found = await self._without_search(position)
        elif position.turn.passes and await self._easy_move(position) == Choice():
            # Else a model could never agree to end the game on a board too large to fill.
            found += [] if found[0].point is None else [Candidate(None)]
        if not position.rules.counts_area:
            own = await asyncio.to_thread(_own_territory, position.copy())
            found[1:] = [other for other in found[1:] if other.point not in own]
        self._random.shuffle(found)
        return dict(zip(_LABELS, found, strict=False))

    async def move(self, position: Position, limit: Limit) -> Choice:
        choice = await self._searched(self._builtin_move(position, self._level, self._share(limit)))
        return choice or await self._easy_move(position)

    async def close(self) -> None:
        await self._analyst.close()

    def _share(self, limit: Limit) -> Limit:
        return Limit(self._seconds, at_most=limit.at_most and limit.at_most / 4)

    async def _searched(self, work: Awaitable[Result]) -> Result | None:
        """None if the search is not installed, is broken, or is still being compiled."""
        try:
            async with asyncio.timeout(self._patience):
                return await work
        except TimeoutError:
            return None
        except GosError as error:
            if error.code in ("search_missing", "search_failed"):
                return None
            raise

    async def _from_search(self, position: Position, limit: Limit) -> list[Candidate]:
        grade = self._grade
        share = replace(self._share(limit), visits=grade.playouts)
        analysis = await self._searched(self._analyst.analyse(position, share, count=grade.moves))
        ranked = analysis.candidates if analysis else []
        legal = [one for one in ranked if one.point is None or position.is_legal(one.point)]
        rivals = [it for it in legal[1:] if _is_rival(it, legal[0], grade, position.to_move)]
        return legal[:1] + rivals

    async def _without_search(self, position: Position) -> list[Candidate]:
        """Easy's choices, and the lower the level, the more random moves among them."""
        points = [(await self._easy_move(position)).point]
        if points != [None]:
            points += [(await self._easy_move(position)).point for _ in range(2)]
            for _ in range(self._grade.moves - len(points)):
                points.append((await RandomPlayer(self._seed()).choose(position)).point)
            points = [point for point in points if point is not None]
        return [Candidate(point) for point in dict.fromkeys(points)]

    async def _easy_move(self, position: Position) -> Choice:
        return await self._builtin_move(position, "easy", Limit())

    async def _builtin_move(self, position: Position, level: str, limit: Limit) -> Choice:
        player = builtin_player(level, seed=self._seed(), clears_dead=False)
        try:
            return await player.choose(position.copy(), limit)
        finally:
            await player.close()

    def _seed(self) -> int:
        return self._random.getrandbits(31)


def _own_territory(position: Position) -> set[Point]:
    """Where a stone costs a point under territory rules. Most of the board is nobody's yet."""
    owned = areas(position.board).territory(min(position.topology.size // 2, _MOST_TERRITORY))
    return {point for point, owner in owned if owner == position.to_move}


def _is_rival(other: Candidate, best: Candidate, grade: _Grade, color: Color) -> bool:
    """Whether `other` is a play nearly as good as `best`. A second-rate pass never is."""
    if other.point is None or other.visits < grade.share * best.visits:
        return False
    if other.value is None or best.value is None:
        return True
    return best.value.win_rate(color) - other.value.win_rate(color) <= grade.margin
