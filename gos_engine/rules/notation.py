"""Points as people type them, and as GTP writes them."""

import re
import unicodedata

from gos_engine.rules.errors import GosError
from gos_engine.rules.grid import Grid, Point, off_board

GTP_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
AXIS_NAMES = ("X", "Y", "Z", "W", "5", "6", "7", "8", "9", "10", "11")

_VERTEX = re.compile(r"([A-HJ-Z]) ?(\d{1,2})")
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_SEPARATOR = re.compile(r"\s*[,;、]\s*|\s+")


def parse_point(text: str, grid: Grid) -> Point:
    """Read `2,5,8`, `2 5 8`, `(2, 5, 8)`, their full-width forms, or `D4` on a 2-D board."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip().upper()
    plain = plain.rstrip(",;、 ").lstrip("([【 ").rstrip(")]】,;、 ")
    if grid.dimension == 2 and (vertex := _VERTEX.fullmatch(plain)):
        return _from_vertex(vertex[1], int(vertex[2]), grid)
    numbers = _SEPARATOR.split(plain) if plain else []
    if not all(map(_NUMBER.fullmatch, numbers)):
        raise GosError(
            "unreadable_point",
            'Cannot read "{text}" as a point. Type one like {example}.',
            text=text.strip()[:60],
            example=",".join(str(side // 2) for side in grid.shape) or "()",
        )
    return grid.checked(map(int, numbers))


def _from_vertex(letter: str, number: int, grid: Grid) -> Point:
    rows, columns = grid.shape
    if GTP_COLUMNS.index(letter) >= columns or not 1 <= number <= rows:
        raise off_board(f"{letter}{number}", "A1", format_vertex((0, columns - 1), grid))
    return rows - number, GTP_COLUMNS.index(letter)


def format_vertex(point: Point, grid: Grid) -> str:
    """A 2-D point in GTP's form: columns are letters without I, and row 1 is at the bottom."""
    return f"{GTP_COLUMNS[point[1]]}{grid.shape[0] - point[0]}"
