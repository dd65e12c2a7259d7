"""A player that reads only around the stones."""

import random
import time
from collections.abc import Callable
from threading import Event

from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.builtin.background import in_background
from gos_engine.players.builtin.local import URGENT, LocalJudge
from gos_engine.players.protocol import Choice
from gos_engine.rules.actions import Move
from gos_engine.rules.position import Position

READING_SECONDS = 3.0  # a bound that only boards with thousands of stones come near
# Further behind than this, playing on against an opponent who only passes is not Go.
_HOPELESS = 30


def until(stop: Event, seconds: float) -> Callable[[], bool]:
    """A test that turns true when `stop` is set or the time is up."""
    deadline = time.monotonic() + seconds
    return lambda: stop.is_set() or time.monotonic() > deadline


def opponent_passes(position: Position) -> int:
    """How many of the opponent's latest turns, up to three, were passes."""
    count = 0
    for action in reversed(position.actions[-6:]):
        if not isinstance(action, Move):
            break
        if action.player != position.to_move:
            if action.point is not None:
                break
            count += 1
    return count


def _accepts_end(position: Position) -> bool:
    """Whether to answer a pass with a pass, though there are moves left."""
    board, passes = position.board, opponent_passes(position)
    if not passes:
        return False
    if board.grid.size > SEARCH_POINTS:
        # Such a board holds next to no territory, and an exact count can take seconds.
        stones = sum(color for _, color in board.cells.items())
        return not -_HOPELESS <= (stones - position.komi) * position.to_move <= 0
    played_out = passes > 1 or 3 * board.stone_count > board.grid.size
    return played_out and position.score().winner == position.to_move


class LocalPlayer:
    """`reach` is how far it reads (see `Reader`), and `noise` how much chance sways quiet moves."""

    def __init__(self, name: str, reach: int, noise: float, seed: int | None) -> None:
        self.name = name
        self._reach = reach
        self._noise = noise
        self._rng = random.Random(seed)

    async def choose(self, position: Position) -> Choice:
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
        return Choice(position.grid.point(ranked[0][1]))
