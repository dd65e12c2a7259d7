"""The levels of the built-in opponent, weakest first."""

from typing import NamedTuple


class Step(NamedTuple):
    level: str
    name: str | None  # easy, normal, hard or master


LADDER = tuple(
    Step(f"step{number}", name)
    for number, name in enumerate(("easy", "normal", "hard", "master"), 1)
)
