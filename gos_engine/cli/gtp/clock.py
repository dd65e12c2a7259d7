"""One colour's clock under Canadian overtime, and how much of it a move may use."""

from dataclasses import dataclass

# Kept back from each move for the pipe, the controller and perhaps a network.
_LAG_SECONDS = 0.15
_SAFE_SHARE = 0.9
_LEAST_SECONDS = 0.02
_LEAST_MOVES_AHEAD = 15


@dataclass
class Clock:
    left: float
    period: float = 0.0
    period_stones: int = 0
    stones: int = 0  # still to play in this period; 0 in main time

    def allowance(self, empty_points: int) -> float:
        if self.stones:
            share = self.left / self.stones
        else:
            share = self.left / max(empty_points / 2, _LEAST_MOVES_AHEAD)
            if self.period_stones:
                share = max(share, self.period / self.period_stones)
        return max(share * _SAFE_SHARE - _LAG_SECONDS, _LEAST_SECONDS)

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
