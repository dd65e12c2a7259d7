"""The territory of a board too large to search, quickly enough to ask on every turn."""

from collections import Counter

from gos_engine.rules.areas import areas
from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

# The exact count takes about 0.4 s at this many stones times the square of the dimension.
_EXACT_WORK = 250_000
_LARGEST_ENCLOSURE = 2000  # points
_LISTED_POINTS = 20_000


def _counts_quickly(board: Board) -> bool:
    return board.stone_count * board.topology.dimension**2 <= _EXACT_WORK


def margin(position: Position, dead: set[int]) -> float:
    """Black's lead after komi, if the game were counted without these whole groups."""
    board, rules = position.board, position.rules
    if _counts_quickly(board):
        return position.score(map(board.topology.point, dead)).margin
    lead = sum(enclosed_points(board, dead).values()) - sum(map(board.at, dead))
    if rules.counts_area:
        lead += sum(color for _, color in board.cells.items())
    else:
        lead += position.turn.black_captures - position.turn.white_captures
    return lead - rules.white_bonus


def enclosed_points(board: Board, dead: set[int]) -> dict[int, Color]:
    """The points that one colour surrounds, leaving out the open space of the board."""
    if _counts_quickly(board):
        owned = areas(board, dead).territory(_LISTED_POINTS)
        return {board.topology.index(point): color for point, color in owned}
    stones = {index: color for index, color in board.cells.items() if index not in dead}
    owners: dict[int, Color] = {}
    neutral: set[int] = set()
    for start in _last_points(board, stones):
        if start in owners or start in neutral:
            continue
        region, seen, colors = [start], {start}, set()
        for point in region:
            for near in board.topology.neighbours(point):
                if near in stones:
                    colors.add(stones[near])
                elif near not in seen:
                    seen.add(near)
                    region.append(near)
            if len(colors) > 1 or len(region) > _LARGEST_ENCLOSURE or point in neutral:
                neutral |= seen
                break
        else:
            owners |= dict.fromkeys(region, Color(colors.pop()))
    return owners


def _last_points(board: Board, stones: dict[int, int]) -> list[int]:
    """Empty points among which is the last of each region: its later neighbours are all stones."""
    later_stones: Counter[int] = Counter()
    needed = {board.topology.size - 1: 0}
    for stone in stones:
        around = board.topology.neighbours(stone)
        earlier = [near for near in around if near < stone]
        later_stones.update(earlier)
        # A point has no fewer later neighbours than any of them has.
        needed.update(dict.fromkeys(earlier, len(around) - len(earlier)))
    return [at for at, count in needed.items() if later_stones[at] >= count and at not in stones]
