"""What a finished review says, apart from how it was found."""

from dataclasses import dataclass
from typing import NamedTuple

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color


class Lapse(NamedTuple):
    """A mistake. `better` is a legal line in its place, of one move or more."""

    node: Node
    played: Move
    points: float
    better: tuple[Move, ...]


@dataclass(frozen=True)
class Report:
    """A rough one has only its leads: no mistakes, and no mean loss."""

    kifu: Kifu
    line: list[Node]  # from the root
    analyst: str  # its name, or "" for the built-in one
    leads: list[float]  # Black's, before the first move and after each
    mistakes: list[Lapse]  # in the order of play
    mean_loss: dict[Color, float]  # points a move, of each side that has moved
    rough: bool = False
    katago_helps: bool = False  # it is rough, on a board that KataGo takes
