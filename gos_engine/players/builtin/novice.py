"""The steps below Easy: a beginner who has learnt the rules and does not yet see ataris."""

import random
from collections.abc import Callable

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import READING_SECONDS, in_background, until
from gos_engine.analysis.builtin.local import LocalJudge
from gos_engine.players.protocol import Choice, Player
from gos_engine.rules.position import Position

_NOISE = 12.0  # about all that shape and nearness to the last move are worth


class Novice:
    """Plays as `mentor` does, but on a share of its turns overlooks every capture and rescue."""

    def __init__(self, name: str, mentor: Player, oversight: float, seed: int | None) -> None:
        self.name = name
        self._mentor = mentor
        self._oversight = oversight
        self._rng = random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        choice = await self._mentor.choose(position, limit)
        if choice.point is None or self._rng.random() >= self._oversight:
            return choice
        seconds = min(READING_SECONDS, limit.at_most or READING_SECONDS) / 5
        quiet = await in_background(lambda stop: self._quiet_move(position, until(stop, seconds)))
        return choice if quiet is None else Choice(position.topology.point(quiet))

    async def close(self) -> None:
        await self._mentor.close()

    def _quiet_move(self, position: Position, interrupted: Callable[[], bool]) -> int | None:
        judge = LocalJudge(position, 1, self._rng, interrupted)
        fights = judge.fights()
        return next((move for _, move in judge.ranked(_NOISE) if move not in fights), None)
