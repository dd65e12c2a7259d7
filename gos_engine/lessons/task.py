"""What a proved puzzle asks: a goal for some marked stones, within so many moves and a region."""

from dataclasses import dataclass
from typing import Literal, get_args

from gos_engine.rules.topology import Point

Goal = Literal["capture", "escape", "connect", "live", "kill"]
GOALS: tuple[Goal, ...] = get_args(Goal)
ESCAPE_LIBERTIES = 4


@dataclass(frozen=True, slots=True)
class Task:
    """Both sides may pass, or play on the `region` and wherever stones have been captured.

    By the last of the solver's `moves`, the marked stones must be off the board (capture), have
    `ESCAPE_LIBERTIES` (escape), be one group (connect), be safe from capture however long play
    goes on (live), or be sure to be captured in the end (kill). So a seki lives.
    """

    goal: Goal
    moves: int
    marked: tuple[Point, ...]
    region: tuple[Point, ...]

    @property
    def plies(self) -> int:
        return 2 * self.moves - 1
