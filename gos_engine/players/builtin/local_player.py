"""A player that reads only around the stones."""

import random
from collections.abc import Callable

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import READING_SECONDS, in_background, until
from gos_engine.analysis.builtin.local import URGENT, LocalJudge, opponent_passes
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position

# Further behind than this, playing on against an opponent who only passes is not Go.
_HOPELESS = 30


def _accepts_end(position: Position) -> bool:
    """Whether to answer a pass with a pass, though there are moves left."""
    board, passes = position.board, opponent_passes(position)
    if not passes:
        return False
    if board.topology.size > SEARCH_POINTS:
        # Such a board holds next to no territory, and an exact count can take seconds.
        stones = sum(color for _, color in board.cells.items())
        return not -_HOPELESS <= (stones - position.rules.komi) * position.to_move <= 0
    played_out = passes > 1 or 3 * board.stone_count > board.topology.size
    return played_out and position.score().winner == position.to_move


class LocalPlayer:
    """`reach` is how far it reads (see `Reader`), and `noise` how much chance sways quiet moves."""

    def __init__(self, name: str, reach: int, noise: float, seed: int | None) -> None:
        self.name = name
        self._reach = reach
        self._noise = noise
        self._rng = random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        return await self.choose_within(position, READING_SECONDS)

    async def choose_within(self, position: Position, seconds: float) -> Choice:
        limit = 0.8 * min(seconds, READING_SECONDS)
        return await in_background(lambda stop: self._decide(position, until(stop, limit)))

    async def close(self) -> None:
        pass

    def _decide(self, position: Position, interrupted: Callable[[], bool]) -> Choice:
        judge = LocalJudge(position, self._reach, self._rng, interrupted)
        ranked = judge.ranked(self._noise)
        if not ranked or (ranked[0][0] < URGENT and _accepts_end(position)):
            return Choice()
        return Choice(position.topology.point(ranked[0][1]))
