"""A position in words and diagrams, within a budget of tokens on any board."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator

from gos_engine.pictures.layout import MARKS, slices
from gos_engine.rules.actions import Move
from gos_engine.rules.board import Group
from gos_engine.rules.color import COLORS, Color
from gos_engine.rules.notation import point_name
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, Topology

_DIAGRAM_POINTS = 729
_LEGEND = "X is Black, O is White, . is empty"
_RECENT_MOVES = 12
# In tokens. With the rules and the candidates, these keep a prompt under 4,000.
_BOARD_BUDGET = 1900
_GRAPH_BUDGET = 2500  # a crystal's short names leave it more
_MOVES_BUDGET = 450
_SHORT_OF_LIBERTIES_BUDGET = 300

_TOKEN = re.compile(r" ?[A-Za-z]{1,5}| ?[^\w\s]|.", re.S)


def estimate_tokens(text: str) -> int:
    """On the high side: every digit and mark counts, as in the least thrifty tokenizers."""
    return len(_TOKEN.findall(text))


def move_name(point: Point | None, topology: Topology) -> str:
    return "pass" if point is None else point_name(point, topology)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def describe_position(position: Position, focus: Iterable[Point]) -> str:
    """Without room for a diagram, the groups beside the last moves and `focus` come first."""
    recent = position.moves[-_RECENT_MOVES:][::-1]
    centres = [move.point for move in recent if move.point is not None]
    centres[2:2] = focus
    groups, topology = _groups(position, centres), position.topology
    moves = (_move(move, topology) for move in recent)
    sections = [_section("Recent moves, latest first:", moves, _MOVES_BUDGET)]
    if diagram := _graph(position, centres) if topology.sheet else _diagram(position):
        weak = (_group(position, group) for group in groups if len(group.liberties) <= 2)
        sections.insert(0, diagram)
        sections.append(_section("Groups short of liberties:", weak, _SHORT_OF_LIBERTIES_BUDGET))
    else:
        stones = counted(position.board.stone_count, "stone")
        lines = (_group(position, group) for group in groups)
        sections.insert(0, f"The board is too large to draw. It holds {stones}.")
        sections.append(_section("Groups, nearest the action first:", lines, _BOARD_BUDGET))
    return "\n\n".join(filter(None, sections))


def describe_in_full(position: Position) -> str:
    """Every stone and move, at any length, and nothing that is worked out from them."""
    topology = position.topology
    board = _graph(position, [], math.inf) if topology.sheet else _diagram(position)
    stones = (
        f"{color.name.title()} stones: "
        + listed(sorted(at for at, found in position.stones.items() if found == color), topology)
        for color in Color
    )
    moves = (_move(move, topology) for move in position.moves)
    sections = [board or "\n".join(stones), _section("The moves so far:", moves, math.inf)]
    return "\n\n".join(filter(None, sections))


def listed(points: Iterable[Point], topology: Topology) -> str:
    names = (point_name(point, topology) for point in points)
    return " ".join(f"({name})" if "," in name else name for name in names)


def _section(title: str, lines: Iterable[str], budget: float) -> str:
    kept = []
    for line in lines:
        budget -= estimate_tokens(line) + 1
        if budget < 0:
            kept.append("(More are left out.)")
            break
        kept.append(line)
    return "\n".join([title, *kept]) if kept else ""


def _move(move: Move, topology: Topology) -> str:
    captures = f", capturing {len(move.captured)}" if move.captured else ""
    return f"{move.player.name.title()} {move_name(move.point, topology)}{captures}"


def _graph(position: Position, centres: list[Point], budget: float = _GRAPH_BUDGET) -> str:
    """A line for each point, in the order of their names. A large crystal loses its far points."""
    topology = position.topology
    names = [point_name(point, topology) for point in topology.points()]

    def by_name(indices: Iterable[int]) -> list[int]:
        return sorted(indices, key=lambda index: (names[index][0], int(names[index][1:])))

    def line(index: int) -> str:
        beside = " ".join(names[other] for other in by_name(topology.neighbours(index)))
        return f"{names[index]} {MARKS[position.board.at(index)]} | {beside}"

    nearest = list(dict.fromkeys(map(topology.index, centres))) or [topology.size // 2]
    for index in nearest:
        nearest += [other for other in topology.neighbours(index) if other not in nearest]
    order = list(dict.fromkeys([*nearest, *range(topology.size)]))
    spent = itertools.accumulate(estimate_tokens(line(index)) + 1 for index in order)
    kept = [index for index, tokens in zip(order, spent, strict=True) if tokens <= budget]
    title = f"The board, as: a point, what is on it ({_LEGEND}) | the points adjacent to it"
    rest = [] if len(kept) == len(order) else ["(Points far from the action are left out.)"]
    return "\n".join([title, *map(line, by_name(kept)), *rest])


def _diagram(position: Position) -> str:
    topology = position.topology
    if topology.size > _DIAGRAM_POINTS:
        return ""
    # Along the two longest axes, so that a layered board shows its layers.
    axes = tuple(sorted(sorted(range(topology.dimension), key=topology.shape.__getitem__)[-2:]))
    seam = ", ~ is no point but marks an edge that wraps" if set(axes) & set(topology.wrap) else ""
    lines = [f"The board ({_LEGEND}{seam}):"]
    if topology.dimension > 2:
        lines.append("Each row starts with its number r. Columns c count from 0 at the left.")
    for shown in slices(topology, axes):
        rows = (" ".join(MARKS[it] for it in row) for row in shown.colors(position.board.at))
        if topology.dimension > 2:
            corner = dict(enumerate(map(str, shown.corner))) | dict(zip(axes, "rc", strict=True))
            head, form = "Points " + ",".join(corner.values()), "{}: {}"
        elif topology.dimension == 2:
            head, form = "   " + " ".join(shown.names(1)), "{:>2} {}"
        else:
            head, form = " ".join(shown.names(1)) or "0", "{}{}"
        lines += [head, *map(form.format, shown.names(0), rows)]
    diagram = "\n".join(lines)
    return diagram if estimate_tokens(diagram) <= _BOARD_BUDGET else ""


def _groups(position: Position, centres: list[Point]) -> Iterator[Group]:
    """Every group once, lazily: those on or beside `centres`, then the rest."""
    board, topology = position.board, position.topology
    near = (
        index
        for centre in map(topology.index, centres)
        for index in (centre, *topology.neighbours(centre))
    )
    played = (topology.index(move.point) for move in position.moves[::-1] if move.point is not None)
    walked: set[int] = set()
    for index in itertools.chain(near, played, (index for index, _ in board.cells.items())):
        if index not in walked and board.at(index):
            group = board.group(index)
            walked.update(group.stones)
            yield group


def _group(position: Position, group: Group) -> str:
    topology = position.topology

    def names(indices: Iterable[int]) -> str:
        return listed(map(topology.point, indices), topology)

    color = COLORS[position.board.at(group.stones[0])].name.title()
    stones = names(group.stones[:3])
    if len(group.stones) > 3:
        stones += f" and {len(group.stones) - 3} more"
    liberties = counted(len(group.liberties), "liberty", "liberties")
    if 0 < len(group.liberties) <= 2:
        liberties += f" at {names(sorted(group.liberties))}"
    return f"{color} {stones}: {liberties}"
