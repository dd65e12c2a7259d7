"""Points as people type them, and as GTP writes them."""

import re
import unicodedata

from gos_engine.rules.crystal_drawing import COLUMNS, point_names
from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import AXIS_NAMES, Point, Topology, format_point, off_board

_VERTEX = re.compile(r"([A-HJ-Z]) ?(\d{1,3})")
_STEP = re.compile(r"([P-Z]) ?([+-])(\d{0,2})[\s,;、]*")
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_SEPARATOR = re.compile(r"\s*[,;、]\s*|\s+")


def parse_point(text: str, topology: Topology, last: Point | None = None) -> Point:
    """Read `2,5,8`, `2 5 8`, `(2, 5, 8)`, their full-width forms, a name, or steps from `last`.

    Names such as `D4` are those of a 2-D board or a crystal. Steps are written `W+` or `X- Z+2`.
    """
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip().upper()
    plain = plain.rstrip(",;、 ").lstrip("([【 ").rstrip(")]】,;、 ")
    if vertex := _VERTEX.fullmatch(plain):
        if topology.sheet:
            return _from_name(f"{vertex[1]}{int(vertex[2])}", topology)
        if topology.dimension == 2:
            return _from_vertex(vertex[1], int(vertex[2]), topology)
    steps = _STEP.findall(plain) if not _STEP.sub("", plain) else []
    if steps and all(AXIS_NAMES.index(name) < topology.dimension for name, _, _ in steps):
        return topology.checked(_stepped(topology, last, steps))
    numbers = _SEPARATOR.split(plain) if plain else []
    if not all(map(_NUMBER.fullmatch, numbers)):
        raise GosError(
            "unreadable_point",
            'Cannot read "{text}" as a point. Type one like {example}.',
            text=text.strip()[:60],
            example=point_name(middle_point(topology), topology),
        )
    return topology.checked(map(int, numbers))


def middle_point(topology: Topology) -> Point:
    if topology.sheet:
        return topology.point(topology.size // 2)
    return tuple(side // 2 for side in topology.shape)


def point_name(point: Point, topology: Topology) -> str:
    """The shortest thing that a person can type for it."""
    if topology.sheet:
        return point_names(topology)[topology.index(point)]
    return format_vertex(point, topology) if topology.dimension == 2 else format_point(point)


def _stepped(topology: Topology, last: Point | None, steps: list[tuple[str, str, str]]) -> Point:
    if last is None:
        raise GosError(
            "no_last_move", "A step starts from the last stone played, and there is none."
        )
    for name, sign, count in steps:
        last = topology.stepped(last, AXIS_NAMES.index(name), int(sign + (count or "1")))
    return last


def _from_name(name: str, board: Topology) -> Point:
    names = point_names(board)
    if name not in names:
        raise GosError("no_such_name", "This crystal has no point called {text}.", text=name)
    return board.point(names.index(name))


def _from_vertex(letter: str, number: int, topology: Topology) -> Point:
    rows, columns = topology.shape
    if COLUMNS.index(letter) >= columns or not 1 <= number <= rows:
        raise off_board(f"{letter}{number}", "A1", format_vertex((0, columns - 1), topology))
    return rows - number, COLUMNS.index(letter)


def format_vertex(point: Point, topology: Topology) -> str:
    """A 2-D point in GTP's form: columns are letters without I, and row 1 is at the bottom."""
    return f"{COLUMNS[point[1]]}{topology.shape[0] - point[0]}"
