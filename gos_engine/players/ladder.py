"""The levels of the built-in opponent, weakest first."""

from typing import NamedTuple


class Step(NamedTuple):
    level: str
    name: str | None  # easy, normal, hard or master

    @property
    def title(self) -> str:
        return self.name.title() if self.name else self.level.replace("step", "Step ")


_NAMES = {3: "easy", 8: "normal", 11: "hard", 14: "master"}
LADDER = tuple(Step(f"step{number}", _NAMES.get(number)) for number in range(1, 15))

# As `benchmarks.opponents.ladder` measures them; docs/measurements.md has the matches.
_RATINGS = (0, 174, 281, 420, 546, 766, 905, 1051, 1272, 1522, 1772, 1996, 2286, 2396)
ELO = {step.level: rating for step, rating in zip(LADDER, _RATINGS, strict=True)}


def step_of(level: str) -> Step:
    """The step that a level spells, by its number or its name."""
    return next(step for step in LADDER if level in (step.level, step.name))
