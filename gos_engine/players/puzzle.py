"""A puzzle as any player can be given it: a position that has a task, and few legal moves."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point


class Question(NamedTuple):
    """What the side to move must do to the `marked` stones, within so many `moves` of its own."""

    goal: str
    moves: int
    marked: list[Point]
    text: str


class Posed(Position):
    """Only the `region`, and wherever a stone is captured, is legal. `play` does not check that."""

    def __init__(self, position: Position, question: Question, region: Iterable[Point]) -> None:
        vars(self).update(vars(position.copy()))
        self.question = question
        self.region = sorted(region)
        self._open = frozenset(map(self.topology.index, [*self.region, *self.stones]))

    def is_legal_index(self, index: int) -> bool:
        return index in self._open and super().is_legal_index(index)

    def legal_moves(self) -> Iterator[Point]:
        return map(self.topology.point, filter(self.is_legal_index, sorted(self._open)))
