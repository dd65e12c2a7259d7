"""How a board and its points are spelled: as FF[4] does in 2-D, and privately otherwise."""

import functools
import itertools
import math
import re
import unicodedata
from string import ascii_lowercase

from gos_engine.rules.errors import GosError
from gos_engine.rules.topology import (
    Point,
    Topology,
    format_point,
    format_shape,
    make_shape,
)
from gos_engine.storage.sgf.grammar import Properties

PRIVATE = "GOS"  # GNU Go reads two letters of a name, and FF[4] has no property GO
SHAPE = PRIVATE + "SZ"
# A crystal's sides have a name of their own, so that no reader can take it for the whole board.
LATTICE, OPEN_POINTS = PRIVATE + "LATTICE", PRIVATE + "OPEN"
# So have those of a board that wraps.
ROUND, WRAP = PRIVATE + "ROUND", PRIVATE + "WRAP"
BOARD_PROPERTIES = {"GM", "SZ", SHAPE, LATTICE, OPEN_POINTS, ROUND, WRAP}

_SIZE = re.compile(r"([0-9]{1,4})(?:\.0)?(?:[:x×*]([0-9]{1,4}))?路?")
_NUMBERS = re.compile(r"[0-9]{1,4}(?:,[0-9]{1,4})*")


def unreadable(name: str, value: str) -> GosError:
    return GosError("sgf_bad_value", "Cannot read {name}[{value}].", name=name, value=value[:40])


def squeezed(value: str) -> str:
    """Mail programs wrap lines anywhere, and input methods type full-width digits."""
    return "".join(unicodedata.normalize("NFKC", value).split()).lower()


def _numbers(name: str, value: str) -> Point:
    if (text := squeezed(value)) == "()":
        return ()
    if not _NUMBERS.fullmatch(text):
        raise unreadable(name, value)
    return tuple(map(int, text.split(",")))


def read_shape(root: Properties) -> Point:
    for name in (LATTICE, ROUND, SHAPE):
        if name in root:
            return make_shape(None, _numbers(name, root[name][0]))
    if (game := squeezed(root.get("GM", [""])[0])) not in ("", "1", "go"):
        raise GosError("sgf_other_game", "GM[{value}] is not a game of Go.", value=game[:40])
    value = next((value for value in root.get("SZ", []) if value.strip()), "19")
    if not (size := _SIZE.fullmatch(squeezed(value))):
        raise unreadable("SZ", value)
    return make_shape(2, (int(size[2] or size[1]), int(size[1])))


def read_kind(root: Properties) -> dict[str, object]:
    """In the terms of config.json."""
    if LATTICE in root:
        return {"points": [_numbers(OPEN_POINTS, value) for value in root.get(OPEN_POINTS, ())]}
    if ROUND in root and not (axes := _numbers(WRAP, root.get(WRAP, [""])[0])):
        raise unreadable(WRAP, "()")
    return {"wrap": axes} if ROUND in root else {}


def board_properties(topology: Topology) -> Properties:
    shape = topology.shape
    # Some programs ignore GM, but none can open a board of size 0.
    no_game = {"GM": ["0"], "SZ": ["0"]}
    if not topology.whole:
        points = list(map(format_point, topology.points()))
        return no_game | {LATTICE: [format_point(shape)], OPEN_POINTS: points}
    if topology.wrap:
        return no_game | {ROUND: [format_point(shape)], WRAP: [format_point(topology.wrap)]}
    if not topology.flat:
        return no_game | {SHAPE: [format_point(shape)]}
    rows, columns = shape
    return {"GM": ["1"], "SZ": [str(rows) if rows == columns else f"{columns}:{rows}"]}


class Spelling:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._plain = topology.flat
        prefix = "" if self._plain else PRIVATE
        self.moves = {prefix + "B": 1, prefix + "W": -1}
        self.setups = {prefix + "AE": 0, prefix + "AB": 1, prefix + "AW": -1}
        points = map(topology.point, range(topology.size if self._plain else 0))
        self._known = {self.write(point): point for point in points}

    def write(self, point: Point | None) -> str:
        if point is None:
            return "" if self._plain else "pass"
        if self._plain:
            return ascii_lowercase[point[1]] + ascii_lowercase[point[0]]
        return format_point(point)

    def point(self, name: str, value: str) -> Point:
        if not self._plain:
            return self._topology.checked(_numbers(name, value))
        text = squeezed(value)
        if text in self._known:
            return self._known[text]
        if not re.fullmatch("[a-z]{2}", text):
            raise unreadable(name, value)
        raise GosError(
            "sgf_off_board",
            "{name}[{value}] is off the {board} board.",
            name=name,
            value=text,
            board=format_shape(self._topology.shape),
        )

    def move(self, name: str, value: str) -> Point | None:
        """None is a pass. So is "tt", on a board that has no such point."""
        if value in self._known:
            return self._known[value]
        text = squeezed(value)
        if text in ("", "pass", "tt") and text not in self._known:
            return None
        return self.point(name, value)

    def _spans(self, name: str, value: str) -> list[range]:
        """In 2-D, one value of a list may be a rectangle between two corners."""
        corners = [self.point(name, it) for it in value.split(":", 1 if self._plain else 0)]
        return [range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True)]

    def points(self, name: str, value: str) -> list[Point]:
        if value in self._known:
            return [self._known[value]]
        return list(itertools.product(*self._spans(name, value))) if value.strip() else []

    def count(self, name: str, value: str) -> int:
        """How many points a value stands for, without listing them. A faulty one counts as one."""
        try:
            return math.prod(map(len, self._spans(name, value))) if ":" in value else 1
        except GosError:
            return 1


spelling_of = functools.lru_cache(maxsize=8)(Spelling)
