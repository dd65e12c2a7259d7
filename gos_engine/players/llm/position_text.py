"""A position in words and diagrams, within a budget of tokens on any board."""

import itertools
import re
from collections.abc import Iterable, Iterator

from gos_engine.rules.actions import Move
from gos_engine.rules.board import Group
from gos_engine.rules.color import COLORS
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, format_point

_DIAGRAM_POINTS = 729
_MARKS = {0: ".", 1: "X", -1: "O"}
_RECENT_MOVES = 12
# In tokens. With the rules and the candidates, these keep a prompt under 4,000.
_BOARD_BUDGET = 1900
_MOVES_BUDGET = 450
_SHORT_OF_LIBERTIES_BUDGET = 300

_TOKEN = re.compile(r" ?[A-Za-z]{1,5}| ?[^\w\s]|.", re.S)


def estimate_tokens(text: str) -> int:
    """On the high side: every digit and mark counts, as in the least thrifty tokenizers."""
    return len(_TOKEN.findall(text))


def point_name(point: Point | None) -> str:
    return "pass" if point is None else format_point(point)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def describe_position(position: Position, focus: Iterable[Point]) -> str:
    """Without room for a diagram, the groups beside the last moves and `focus` come first."""
    recent = position.moves[-_RECENT_MOVES:][::-1]
    centres = [move.point for move in recent if move.point is not None]
    groups = _groups(position, [*centres[:2], *focus, *centres[2:]])
    sections = [_section("Recent moves, latest first:", map(_move, recent), _MOVES_BUDGET)]
    if diagram := _diagram(position):
        weak = (_group(position, group) for group in groups if len(group.liberties) <= 2)
        sections.insert(0, diagram)
        sections.append(_section("Groups short of liberties:", weak, _SHORT_OF_LIBERTIES_BUDGET))
    else:
        stones = counted(position.board.stone_count, "stone")
        lines = (_group(position, group) for group in groups)
        sections.insert(0, f"The board is too large to draw. It holds {stones}.")
        sections.append(_section("Groups, nearest the action first:", lines, _BOARD_BUDGET))
    return "\n\n".join(filter(None, sections))


def _section(title: str, lines: Iterable[str], budget: int) -> str:
    kept = []
    for line in lines:
        budget -= estimate_tokens(line) + 1
        if budget < 0:
            kept.append("(More are left out.)")
            break
        kept.append(line)
    return "\n".join([title, *kept]) if kept else ""


def _move(move: Move) -> str:
    captures = f", capturing {len(move.captured)}" if move.captured else ""
    return f"{move.player.name.title()} {point_name(move.point)}{captures}"


def _diagram(position: Position) -> str:
    topology = position.topology
    if topology.size > _DIAGRAM_POINTS:
        return ""
    *outer, rows, columns = (1, 1, *topology.shape)[-max(2, topology.dimension) :]
    marks = (_MARKS[position.board.at(index)] for index in range(topology.size))
    lines = ["The board (X is Black, O is White, . is empty):"]
    if topology.dimension >= 2:
        lines.append("Each row starts with its number r. Columns c count from 0 at the left.")
    if not outer:
        lines.append("c: " + " ".join(map(str, range(columns))))
    for prefix in itertools.product(*map(range, outer)):
        if prefix:
            lines.append(f"Points {format_point(prefix)},r,c")
        for row in range(rows):
            start = f"{row}: " if topology.dimension >= 2 else "   "
            lines.append(start + " ".join(itertools.islice(marks, columns)))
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
    def names(indices: Iterable[int]) -> str:
        return " ".join(f"({format_point(position.topology.point(index))})" for index in indices)

    color = COLORS[position.board.at(group.stones[0])].name.title()
    stones = names(group.stones[:3])
    if len(group.stones) > 3:
        stones += f" and {len(group.stones) - 3} more"
    liberties = counted(len(group.liberties), "liberty", "liberties")
    if 0 < len(group.liberties) <= 2:
        liberties += f" at {names(sorted(group.liberties))}"
    return f"{color} {stones}: {liberties}"
