"""Time controls, and what one side has left under them. All times are in seconds."""

import math
from dataclasses import dataclass
from typing import Literal

from gos_engine.rules.errors import GosError

ClockKind = Literal["absolute", "fischer", "byoyomi"]
MAX_SECONDS = 1_000_000


@dataclass(frozen=True, slots=True)
class Clock:
    """Between turns. A period that has been begun is whole again for the next move."""

    main: float
    periods: int = 0


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Fischer adds `increment` after each move. Byo-yomi has `periods` of `period` each.

    One that is `recorded` only shows the times in another program's record, and is never run.
    """

    kind: ClockKind
    main: float
    increment: float = 0
    period: float = 0
    periods: int = 0
    recorded: bool = False

    def __post_init__(self) -> None:
        numbers = self.main, self.increment, self.period, self.periods
        overtime = self.kind == "byoyomi"
        if not (
            all(0 <= number <= MAX_SECONDS for number in numbers)
            and bool(self.increment) == (self.kind == "fischer")
            and bool(self.period) == bool(self.periods) == overtime
            and (self.main or overtime)
        ):
            raise GosError(
                "bad_clock",
                "A clock needs main time, Fischer time an increment too, and byo-yomi its periods.",
            )

    @property
    def start(self) -> Clock:
        return Clock(self.main, self.periods)

    def lasts(self, clock: Clock) -> float:
        """How long a turn may take before it loses."""
        return clock.main + clock.periods * self.period

    def during(self, clock: Clock, seconds: float) -> tuple[Clock, float]:
        """So far into a turn: what is left, and what is left of the period under way."""
        overtime = max(seconds - clock.main, 0)
        used = min(math.floor(overtime / self.period), clock.periods) if self.period else 0
        left = Clock(max(clock.main - seconds, 0), clock.periods - used)
        return left, (used + 1) * self.period - overtime if left.periods else 0

    def after(self, clock: Clock, seconds: float) -> Clock:
        """Once a move that took so long has been made in time."""
        left, _ = self.during(clock, seconds)
        return Clock(round(left.main + self.increment, 3), left.periods)

    def allowance(self, clock: Clock, moves_left: int) -> float:
        """What a computer can spend on a move, with a margin, and still last so many more."""
        share = clock.main / max(moves_left, 10)
        return 0.8 * min(share + self.increment + self.period, clock.main + self.period)
