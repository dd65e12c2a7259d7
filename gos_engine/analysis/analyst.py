"""What every analyst is. Hints, estimates, dead stones and reviews all go through it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point


@dataclass(frozen=True, slots=True)
class Limit:
    """What one move or one analysis may take. Whatever is None is left to whoever thinks."""

    seconds: float | None = None  # for those who go by time, as Master does
    visits: int | None = None
    at_most: float | None = None  # seconds that bind everyone, because a clock is running
    clock: tuple[TimeControl, Clock] | None = None  # for those who manage their own time


NO_LIMIT = Limit()


@dataclass(frozen=True, slots=True)
class Value:
    """How a position stands for Black. `black_lead` is in points, after komi."""

    black_win_rate: float
    black_lead: float

    def win_rate(self, color: Color) -> float:
        return self.black_win_rate if color == Color.BLACK else 1 - self.black_win_rate

    def lead(self, color: Color) -> float:
        return self.black_lead * color


@dataclass(frozen=True, slots=True)
class Candidate:
    point: Point | None  # None is a pass
    value: Value | None = None  # after it
    visits: int = 0
    line: tuple[Point | None, ...] = ()  # the expected play, from this move on
    captures: tuple[tuple[Point, ...], ...] = ()  # by each move of it, once the rules have said


@dataclass(frozen=True, slots=True)
class Analysis:
    """Values are None where the board is too large to search. The best candidate is first."""

    value: Value | None
    candidates: list[Candidate]


class Analyst(Protocol):
    """No method blocks the event loop or keeps the position. Cancelling the task stops the work."""

    @property
    def name(self) -> str: ...

    def refusal(self, rules: Rules) -> GosError | None:
        """Why it cannot judge games under these rules, if so."""
        ...

    async def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        count: int = 5,
        region: Collection[Point] | None = None,
    ) -> Analysis:
        """Up to `count` legal moves, within `region` if one is given. An ended game has none."""
        ...

    async def ownership(self, position: Position) -> dict[Point, float]:
        """From 1 for Black to -1 for White. A huge board has only the points near stones."""
        ...

    async def dead_stones(self, position: Position) -> list[Point]:
        """Every stone of the groups that look dead, in row-major order."""
        ...

    async def close(self) -> None: ...
