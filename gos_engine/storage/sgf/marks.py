"""Marks and the visible part of the board, which a node keeps among its SGF properties.

They have FF[4]'s names on every board, with points spelled as that board's moves are. A value
that cannot be read draws nothing, and stays in the record.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from gos_engine.record.marks import Mark, MarkKind
from gos_engine.record.tree import Node
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import Point, Topology
from gos_engine.storage.sgf.grammar import Properties, writable
from gos_engine.storage.sgf.points import Spelling, spelling_of
from gos_engine.storage.sgf.private import one_line

MAX_MARKS = 20_000  # of one node; any more are kept but not drawn

_NAMES: dict[MarkKind, str] = {
    "label": "LB",
    "triangle": "TR",
    "square": "SQ",
    "circle": "CR",
    "cross": "MA",
    "selected": "SL",
    "arrow": "AR",
    "line": "LN",
}
# L and M are from before FF[4]. L letters its points in order.
_KINDS: dict[str, MarkKind] = {"L": "label", "M": "cross", **{n: k for k, n in _NAMES.items()}}
MARK_PROPERTIES = frozenset(_KINDS)


def _points(name: str, value: str, spelling: Spelling) -> list[Point]:
    try:
        return spelling.points(name, value)
    except GosError:
        return []


def _read(name: str, place: int, value: str, spelling: Spelling) -> list[Mark]:
    kind = _KINDS[name]
    if name == "L":
        letter = ascii_lowercase[place % 26]
        return [Mark(kind, point, text=letter) for point in _points(name, value, spelling)]
    if kind not in ("label", "arrow", "line"):
        return [Mark(kind, point) for point in _points(name, value, spelling)]
    first, _, second = value.partition(":")
    try:
        point = spelling.point(name, first)
        if kind == "label":
            return [Mark(kind, point, text=text)] if (text := one_line(second)) else []
        return [Mark(kind, point, spelling.point(name, second))]
    except GosError:
        return []


def _values(properties: Properties, spelling: Spelling) -> Iterator[tuple[str, str, list[Mark]]]:
    """Each value of a property that holds marks, with those it stands for."""
    count = 0
    for name, values in properties.items():
        for place, value in enumerate(dict.fromkeys(values) if name in _KINDS else ()):
            marks = _read(name, place, value, spelling) if count < MAX_MARKS else []
            count += len(marks)
            yield name, value, marks


def marks_of(properties: Properties | None, topology: Topology) -> list[Mark]:
    values = _values(properties or {}, spelling_of(topology))
    return list(dict.fromkeys(mark for _, _, marks in values for mark in marks))


def with_marks(
    properties: Properties | None, marks: Iterable[Mark], topology: Topology
) -> Properties | None:
    """New properties, which have these marks instead of their own."""
    old, spelling = properties or {}, spelling_of(topology)
    new = {name: values for name, values in old.items() if name not in _KINDS}
    for name, value, found in _values(old, spelling):
        if not found:
            new.setdefault(name, []).append(value)
    for mark in dict.fromkeys(marks):
        ends = (mark.point,) if mark.to is None else (mark.point, mark.to)
        parts = [spelling.write(topology.checked(point)) for point in ends]
        if mark.kind == "label":
            parts.append(one_line(writable(mark.text)))
        new.setdefault(_NAMES[mark.kind], []).append(":".join(parts))
    return new or None


def visible_points(path: Sequence[Node], topology: Topology) -> list[Point] | None:
    """By the latest VW on the way from the root. None is the whole board."""
    for node in reversed(path):
        if node.properties and "VW" in node.properties:
            values = itertools.islice(dict.fromkeys(node.properties["VW"]), 2000)
            spelling = spelling_of(topology)
            return sorted({at for it in values for at in _points("VW", it, spelling)}) or None
    return None
