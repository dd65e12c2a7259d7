"""The controller's clocks, and how much of one a move may use."""

from dataclasses import dataclass, replace

from gos_engine.cli.gtp import framing
from gos_engine.cli.gtp.framing import Failure
from gos_engine.rules.color import Color

# Kept back from each move for the pipe, the controller and perhaps a network.
_LAG_SECONDS = 0.15
_SAFE_SHARE = 0.9
_LEAST_SECONDS = 0.02
_LEAST_MOVES_AHEAD = 15


@dataclass
class Clock:
    """Under Canadian overtime. Byo-yomi is that with one stone, since we never use up a period."""

    left: float
    period: float = 0.0
    period_stones: int = 0
    stones: int = 0  # still to play in this period; 0 in main time

    def allowance(self, empty_points: int, spent: float = 0.0) -> float:
        """`spent` is what this turn has taken already."""
        if self.stones:
            share = self.left / self.stones
        else:
            share = self.left / max(empty_points / 2, _LEAST_MOVES_AHEAD)
            if self.period_stones:
                share = max(share, self.period / self.period_stones)
        return max(share * _SAFE_SHARE - _LAG_SECONDS - spent, _LEAST_SECONDS)

    def spend(self, seconds: float) -> None:
        """Keep time for a controller that never sends `time_left`."""
        self.left -= seconds
        if not self.period_stones:
            return
        if not self.stones and self.left <= 0:
            self.left, self.stones = self.left + self.period, self.period_stones
        if self.stones:
            self.stones -= 1
            if not self.stones:
                self.left, self.stones = self.period, self.period_stones


class Clocks:
    """Both colours' clocks, and the commands that set them."""

    def __init__(self) -> None:
        self._start: Clock | None = None
        self._counts_periods = False
        self.running: dict[Color, Clock] = {}

    def reset(self) -> None:
        self.running = {color: replace(self._start) for color in Color} if self._start else {}

    def time_settings(self, main: str, overtime: str, stones: str) -> None:
        left, period, count = framing.real(main), framing.real(overtime), framing.integer(stones)
        # The protocol says "no limit" with overtime for no stones, and controllers with all zeros.
        unlimited = not count if period > 0 else left <= 0
        self._start = None if unlimited else Clock(left, period, count if period > 0 else 0)
        self._counts_periods = False
        self.reset()

    def kgs_time_settings(self, kind: str, *numbers: str) -> None:
        match kind.lower(), numbers:
            case "none", ():
                self.time_settings("0", "0", "0")
            case "absolute", (main,):
                self.time_settings(main, "0", "0")
            case "canadian", (main, period, stones):
                self.time_settings(main, period, stones)
            case "byoyomi", (main, period, periods):
                framing.real(period)
                self.time_settings(main, period if framing.integer(periods) else "0", "1")
                self._counts_periods = True
            case _:
                raise Failure("syntax error")

    def time_left(self, color: str, seconds: str, stones: str) -> None:
        player, left, count = framing.color(color), framing.real(seconds), framing.integer(stones)
        clock = self.running.setdefault(player, Clock(left))
        clock.left, clock.stones = left, min(count, 1) if self._counts_periods else count
