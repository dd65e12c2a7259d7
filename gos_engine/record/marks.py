"""What an annotator draws on a position."""

from dataclasses import dataclass
from typing import Literal

from gos_engine.rules.topology import Point

MarkKind = Literal["label", "triangle", "square", "circle", "cross", "selected", "arrow", "line"]


@dataclass(frozen=True, slots=True)
class Mark:
    """An arrow or a line runs from `point` to `to`. Only a label has `text`."""

    kind: MarkKind
    point: Point
    to: Point | None = None
    text: str = ""
