"""Choosing moves and judging stones by what lies near them, on a board of any size.

This is what every level does where the board is too large to search.
"""

import itertools
import random
from collections.abc import Callable, Iterator

from gos_engine.analysis.builtin.enclosures import enclosed_points
from gos_engine.analysis.builtin.reading import Reader, groups_among, is_eye
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.rules.actions import Move
from gos_engine.rules.board import Board, Group
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Topology

# What a move is worth. A fight always outranks shape, which stays within about 20.
_CAPTURE, _ESCAPE, _CHASE, _GUARD, _PER_STONE = 100.0, 96.0, 50.0, 45.0, 10.0
URGENT = 40.0

_FIGHTS = 60  # weak groups read each turn, those in atari and then the largest first
_QUIET_MOVES = 120  # points drawn near the latest moves, and as many again from the whole board
_STONES_AT_A_TIME = 500  # between looks at the clock
_LIBERTIES = 8  # more than this are not counted
_LARGEST_TERRITORY = 120
_LINE_COSTS = 2.5, 1.0, 0.0  # of a stone on the first line, the second, and further in
_TWO_STEPS = 13  # points within two steps of one in the middle of a plane; 9 on its edge
_SPOILING = 25.0  # taking the last gap in an eye, where an eye may decide the game
_SHADED_STONES = 300  # the latest stones, beside which half-enclosed points are looked for


def recent_stones(position: Position, count: int) -> list[int]:
    """Where the latest stones were played, newest first."""
    points = (action.point for action in reversed(position.actions) if isinstance(action, Move))
    played = (position.topology.index(point) for point in points if point is not None)
    return list(itertools.islice(played, count))


def _weak_groups(
    board: Board, first: list[int], liberties: int, interrupted: Callable[[], bool]
) -> list[Group]:
    """The groups with few liberties, weakest first. Those at `first` are found even in a hurry."""
    found = {min(group.stones): group for group in groups_among(board, first, liberties)}
    stones = [index for index, _ in board.cells.items()]
    for start in range(0, len(stones), _STONES_AT_A_TIME):
        for group in groups_among(board, stones[start : start + _STONES_AT_A_TIME], liberties):
            found[min(group.stones)] = group
        if interrupted():
            break
    return sorted(found.values(), key=lambda group: (len(group.liberties), -len(group.stones)))


def _edge_cost(topology: Topology, index: int) -> float:
    if topology.whole:
        sides = enumerate(zip(topology.point(index), topology.shape, strict=True))
        lines = (
            2 if axis in topology.wrap else min(at, side - 1 - at, 2) for axis, (at, side) in sides
        )
        return sum(_LINE_COSTS[line] for line in lines) * 2 / max(topology.dimension, 1)
    # A crystal's rim is not where its coordinates end. It is where few points are in reach.
    beside = topology.neighbours(index)
    in_reach = set(beside).union(*map(topology.neighbours, beside))
    return _LINE_COSTS[0] * max(_TWO_STEPS - len(in_reach), 0) / 4


class LocalJudge:
    """Ranks the useful moves of one position. `reach` is the `Reader`'s."""

    def __init__(
        self, position: Position, reach: int, rng: random.Random, interrupted: Callable[[], bool]
    ) -> None:
        self._position = position
        self._board = position.board.copy()
        self._color = int(position.to_move)
        self._reader = Reader(self._board, reach, interrupted)
        self._rng = rng
        self._interrupted = interrupted
        self._recent = recent_stones(position, 4)
        self._enclosed: dict[int, bool] = {}

    def ranked(self, noise: float) -> list[tuple[float, int]]:
        """Legal moves with their worth, best first. Empty when nothing useful is left."""
        if self._position.ended:
            return []
        worth = self.fights()
        if self._board.topology.size > SEARCH_POINTS:
            worth = dict.fromkeys(self._gaps_in_eyes(), _SPOILING) | worth
        for index in self._quiet_moves():
            if worth and self._interrupted():
                break
            if (shape := self._shape(index)) is not None:
                worth[index] = worth.get(index, 0.0) + shape + self._rng.uniform(0, noise)
        return sorted(((value, index) for index, value in worth.items()), reverse=True)

    def fights(self) -> dict[int, float]:
        """The legal moves that capture or save stones, with their worth."""
        worth: dict[int, float] = {}
        latest = self._recent + self._beside_recent()
        weak = _weak_groups(self._board, latest, self._reader.reach, self._interrupted)
        for group in weak[:_FIGHTS]:
            if len(group.liberties) > 1 and self._interrupted():
                break
            own = self._board.at(group.stones[0]) == self._color
            base, moves = self._defences(group) if own else self._attacks(group)
            for move in moves:
                worth[move] = max(worth.get(move, 0.0), base) + _PER_STONE * len(group.stones)
        return worth

    def _attacks(self, group: Group) -> tuple[float, list[int]]:
        moves = list(filter(self._position.is_legal_index, sorted(group.liberties)))
        if len(group.liberties) == 1:
            return _CAPTURE, moves
        if self._reader.is_lost(group.stones[0]):
            return 0.0, []
        return _CHASE, [move for move in moves if self._catches(move, group.stones[0])]

    def _catches(self, move: int, stone: int) -> bool:
        with self._reader.trying(move, self._color):
            return self._reader.is_lost(stone)

    def _defences(self, group: Group) -> tuple[float, list[int]]:
        stone = group.stones[0]
        if not self._reader.can_be_caught(stone):
            return 0.0, []
        moves = filter(self._position.is_legal_index, self._reader.rescues(group))
        base = _ESCAPE if len(group.liberties) == 1 else _GUARD
        return base, [move for move in moves if self._saves(move, stone)]

    def _saves(self, move: int, stone: int) -> bool:
        with self._reader.trying(move, self._color):
            return not self._reader.can_be_caught(stone)

    def _gaps_in_eyes(self) -> Iterator[int]:
        """Where the opponent's next stone or two would close an eye."""
        board = self._board
        for eye in self._beside_recent():
            around = board.topology.neighbours(eye)
            gaps = [near for near in around if board.at(near) != -self._color]
            if not board.at(eye) and len(gaps) <= 2 and not any(map(board.at, gaps)):
                yield from (gap for gap in gaps if self._shape(gap) is not None)

    def _beside_recent(self) -> list[int]:
        return [near for stone in self._recent for near in self._board.topology.neighbours(stone)]

    def _quiet_moves(self) -> list[int]:
        topology, rng = self._board.topology, self._rng
        beside = self._beside_recent()
        beyond = [far for near in beside for far in topology.neighbours(near)]
        rng.shuffle(beyond)
        if topology.size <= 4 * _QUIET_MOVES or 2 * self._board.stone_count > topology.size:
            anywhere = [index for index in range(topology.size) if not self._board.at(index)]
            rng.shuffle(anywhere)
        else:
            anywhere = [rng.randrange(topology.size) for _ in range(_QUIET_MOVES)]
        return list(dict.fromkeys(beside + beyond[:_QUIET_MOVES] + anywhere))

    def _shape(self, index: int) -> float | None:
        """What a quiet move is worth, or None if it is illegal, harmful or pointless."""
        board, color = self._board, self._color
        if not self._position.is_legal_index(index) or is_eye(board, index, color):
            return None
        if self._in_territory(index):
            return None
        around = board.topology.neighbours(index)
        friends = sum(board.at(neighbour) == color for neighbour in around)
        touched = [
            (board.at(group.stones[0]), len(group.liberties))
            for group in groups_among(board, list(around), _LIBERTIES)
        ]
        with self._reader.trying(index, color):
            liberties = len(board.group(index, enough=_LIBERTIES).liberties)
            if liberties == 1:
                return None
            worth = -15.0 if self._reader.can_be_caught(index) else -8.0 / liberties
        for owner, had in touched:
            if owner != color:
                worth += 7.0 / had
            elif liberties > had:
                worth += 12.0 / had**2 * min(liberties - had, 2)
        if friends and not any(board.at(neighbour) == -color for neighbour in around):
            worth -= 6.0 * friends / len(around)  # a stone among its own gains little
        return worth + self._placement(index)

    def _placement(self, index: int) -> float:
        """Near the latest move, and off the edge."""
        topology = self._board.topology
        point = topology.point(index)
        worth = -_edge_cost(topology, index)
        if self._recent:
            last = topology.point(self._recent[0])
            distance = sum(abs(here - there) for here, there in zip(point, last, strict=True))
            worth += 8.0 / max(distance, 2)
        return worth

    def _in_territory(self, index: int) -> bool:
        """Whether the point lies in a small empty region that only one colour touches."""
        if index in self._enclosed:
            return self._enclosed[index]
        board = self._board
        limit = min(board.topology.size // 3, _LARGEST_TERRITORY)
        region, seen, colors = [index], {index}, set()
        for point in region:
            for neighbour in board.topology.neighbours(point):
                if found := board.at(neighbour):
                    colors.add(found)
                elif neighbour not in seen:
                    seen.add(neighbour)
                    region.append(neighbour)
            if len(colors) == 2 or len(region) > limit:
                break
        enclosed = len(colors) == 1 and len(region) <= limit
        self._enclosed.update(dict.fromkeys(region, enclosed))
        return enclosed


def lost_stones(board: Board, interrupted: Callable[[], bool]) -> list[int]:
    """The stones of groups that can be captured even if they move first."""
    reader = Reader(board.copy(), 3, interrupted)
    weak = _weak_groups(board, [], reader.reach, interrupted)
    lost = (group for group in weak if not interrupted() and reader.is_lost(group.stones[0]))
    return sorted(stone for group in lost for stone in group.stones)


def local_owners(position: Position, interrupted: Callable[[], bool]) -> dict[int, float]:
    """What a count would give now, and a share of each point that one colour has half walled in."""
    board = position.board
    lost = set(lost_stones(board, interrupted))
    owners = {at: float(-color if at in lost else color) for at, color in board.cells.items()}
    played = [stone for stone in recent_stones(position, _SHADED_STONES) if stone in owners]
    shading = list(dict.fromkeys([*played, *owners]))[:_SHADED_STONES]
    shaded = {near for stone in shading for near in board.topology.neighbours(stone)}
    shades = {}
    for index in shaded - owners.keys():
        if interrupted():
            break
        around = board.topology.neighbours(index)
        share = sum(owners.get(neighbour, 0.0) for neighbour in around) / len(around)
        if abs(share) >= 0.5:
            shades[index] = share
    return owners | shades | {at: float(to) for at, to in enclosed_points(board, lost).items()}


def opponent_passes(position: Position) -> int:
    """How many of the opponent's latest turns, up to three, were passes."""
    count = 0
    for action in reversed(position.actions[-6:]):
        if not isinstance(action, Move):
            break
        if action.player != position.to_move:
            if action.point is not None:
                break
            count += 1
    return count
