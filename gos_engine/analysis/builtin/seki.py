"""Proving that an enclosed group cannot be captured, by reading out every move around it.

The fight is cut out of the board as a small graph, so it reads the same in any dimension. What
the cut leaves out is taken in the attacker's favour: a group is spared only on a proof.
"""

from collections.abc import Callable, Iterable, Iterator

from gos_engine.analysis.builtin.reading import groups_among
from gos_engine.rules.board import Board, Group
from gos_engine.rules.eyes import is_one_eye, vital_points

_MOST_POINTS = 12  # empty ones in a fight
_MOST_LIBERTIES = 8  # a group with more is in no danger
_LARGEST_SACRIFICE = 7  # stones; losing a larger group ends the fight
_STEPS = 20_000  # positions for one proof
_LONGEST_LINE = 120  # the attacker's moves. Captures let a line outgrow the points, and the stack

_Stones = tuple[int, int]


class _UnprovenError(Exception):
    """The fight is too open, or too long, to read."""


def cannot_be_captured(
    board: Board, group: Group, doubted: set[int], interrupted: Callable[[], bool]
) -> bool:
    """Whether the group stands though its enemy moves first, with no ko threat on either side.

    `doubted` holds the stones that may be dead, which are no safe place to connect to.
    """
    try:
        cut = _Cut(board, group, doubted)
        return cut.is_contested and not _Fight(cut, interrupted).captures()
    except _UnprovenError:
        return False


def is_doomed(
    board: Board, group: Group, doubted: set[int], interrupted: Callable[[], bool]
) -> bool:
    """Whether an enclosed group is captured though it moves first, with no ko threat to use.

    That is how the Japanese rules judge, and it makes bent four in the corner dead.
    """
    try:
        cut = _Cut(board, group, doubted)
        return not cut.leaves_out_a_rival and not _Fight(cut, interrupted).is_held()
    except _UnprovenError:
        return False


class _Cut:
    """The empty points and the groups that decide a target's fate, and the safe stones around."""

    def __init__(self, board: Board, target: Group, doubted: set[int]) -> None:
        self.board, self._doubted = board, doubted
        self.defender = board.at(target.stones[0])
        self.groups: list[list[int]] = []  # those that can be captured, the target first
        self.points: set[int] = set()
        self.filled: dict[int, int] = {}  # outside liberties, given to whoever can take them
        waiting = [target]
        seen = set(target.stones)
        for group in waiting:
            if self._is_safe_attacker(group) or not self._take_in(group):
                if group is target or self._is_doubted_defender(group.stones[0]):
                    raise _UnprovenError
                continue
            self.groups.append(group.stones)
            for index in sorted(self._around([*group.stones, *self.points])):
                if board.at(index) and index not in seen:
                    waiting.append(board.group(index))
                    seen.update(waiting[-1].stones)

    @property
    def is_contested(self) -> bool:
        """A seki needs an attacker who is in danger too."""
        return any(self.board.at(stones[0]) != self.defender for stones in self.groups)

    @property
    def leaves_out_a_rival(self) -> bool:
        """Whether stones beside the target were taken for safe, though dead or in a race."""
        target, inside = self.groups[0], {stone for stones in self.groups for stone in stones}
        left_out = set(filter(self.board.at, self._around(target))) - inside
        liberties = len(self.board.group(target[0]).liberties)
        racing = groups_among(self.board, sorted(left_out), liberties)
        return bool(left_out & self._doubted) or not all(map(self._is_safe_attacker, racing))

    def _is_doubted_defender(self, stone: int) -> bool:
        return stone in self._doubted and self.board.at(stone) == self.defender

    def _is_safe_attacker(self, group: Group) -> bool:
        """Whether it has room for two eyes of its own, or more liberties than a fight can take."""
        board, stone = self.board, group.stones[0]
        if board.at(stone) == self.defender:
            return False
        if len(group.liberties) > _MOST_LIBERTIES:
            return True
        spaces = {frozenset(space) for at in group.liberties if (space := self._space(at))}
        eyes = [set(space) for space in spaces if self._around(space) - space <= set(group.stones)]
        return len(eyes) > 1 or any(not is_one_eye(board.topology, eye, set()) for eye in eyes)

    def _is_dame(self, space: set[int], group: Group) -> bool:
        """Whether a space lies between a defender and safe attackers alone, who can fill it."""
        if self.board.at(group.stones[0]) != self.defender:
            return False
        walls = self._around(space) - space - set(group.stones)
        safe = all(self._is_safe_attacker(self.board.group(stone)) for stone in walls)
        return safe and all(self._around([point]) & walls for point in space)

    def _around(self, indices: Iterable[int]) -> set[int]:
        return {near for index in indices for near in self.board.topology.neighbours(index)}

    def _take_in(self, group: Group) -> bool:
        """Add the spaces that a group breathes into, unless it is safe or they are too large."""
        if len(group.liberties) > _MOST_LIBERTIES:
            return False
        enemy = -self.board.at(group.stones[0])
        points, filled = set(self.points), dict[int, int]()
        for liberty in sorted(group.liberties):
            if liberty in points:
                continue
            if (space := self._space(liberty)) and self._is_dame(space, group):
                filled |= dict.fromkeys(space, enemy)
            elif space:
                points |= space
            elif self.filled.get(liberty, enemy) == enemy and self._is_outside(liberty, group):
                filled[liberty] = enemy
            else:
                return False
        if len(points) > _MOST_POINTS or not group.liberties & points:
            return False
        self.points = points
        self.filled |= filled
        return True

    def _is_outside(self, liberty: int, group: Group) -> bool:
        """Whether living enemy stones can fill a liberty, and no friend is there to connect to."""
        color = self.board.at(group.stones[0])
        stones = set(filter(self.board.at, self._around([liberty]))).difference(group.stones)
        return bool(stones - self._doubted) and all(self.board.at(at) != color for at in stones)

    def _space(self, start: int) -> set[int] | None:
        """The empty region around a point, if it is small."""
        region, seen = [start], {start}
        for point in region:
            for near in self.board.topology.neighbours(point):
                if near not in seen and not self.board.at(near):
                    seen.add(near)
                    region.append(near)
            if len(region) > _MOST_POINTS:
                return None
        return seen


class _Fight:
    """A position is two masks of nodes: the attacker's stones and the defender's.

    A node is a point, or a whole group whose loss ends the fight. Node 0 is the target.
    """

    def __init__(self, cut: _Cut, interrupted: Callable[[], bool]) -> None:
        board, self._interrupted = cut.board, interrupted
        target, *others = cut.groups
        wholes = [target, *(stones for stones in others if len(stones) > _LARGEST_SACRIFICE)]
        singles = [at for stones in others if len(stones) <= _LARGEST_SACRIFICE for at in stones]
        liberties = board.group(target[0]).liberties  # which are tried first
        points = sorted([*singles, *cut.points], key=lambda index: (index not in liberties, index))
        nodes = wholes + [[index] for index in points]
        bit_of = {index: 1 << number for number, node in enumerate(nodes) for index in node}
        self._all, self._wholes = (1 << len(nodes)) - 1, (1 << len(wholes)) - 1
        self._topology, self._point_of = board.topology, {bit: at for at, bit in bit_of.items()}
        self._touching: dict[int, int] = {}
        # By side, the attacker first: its stones, and the nodes beside its safe ones.
        stones, self._anchors = [0, 0], [0, 0]
        for node in nodes:
            bit = bit_of[node[0]]
            around = {near for index in node for near in board.topology.neighbours(index)}
            self._touching[bit] = sum({bit_of.get(near, 0) for near in around} - {bit})
            for near in around - bit_of.keys():
                self._anchors[(board.at(near) or cut.filled[near]) == cut.defender] |= bit
            if color := board.at(node[0]):
                stones[color == cut.defender] |= bit
        self._start = stones[0], stones[1]
        self._known: dict[tuple[_Stones, _Stones | None], bool] = {}
        self._steps, self._depth = _STEPS, 0

    def captures(self) -> bool:
        return self._attack(self._start, None)

    def is_held(self) -> bool:
        return self._defend(self._start, self._start)

    def _attack(self, now: _Stones, ko: _Stones | None) -> bool:
        """Whether the attacker, to move, takes the target. `ko` is a position it may not repeat."""
        if (known := self._known.get((now, ko))) is not None:
            return known
        if self._is_alive(*now):
            return False
        self._steps -= 1
        is_spent = self._steps < 0 or self._depth == _LONGEST_LINE
        if is_spent or (not self._steps % 64 and self._interrupted()):
            raise _UnprovenError
        self._depth += 1
        self._known[now, ko] = False  # going round in a circle captures nothing
        moves = [after for after in self._moves(*now, side=0) if after != ko]
        wins = any(now[1] & ~left & self._wholes for _, left in moves) or any(
            not self._defend(after, now) for after in moves + [now] * (ko is not None)
        )
        self._depth -= 1
        self._known[now, ko] = wins
        return wins

    def _is_alive(self, attacker: int, defender: int) -> bool:
        """Whether the target has reached safe stones, or walls in two empty points by itself."""
        group, reach = self._group(1, defender)
        closed = reach & ~(attacker | defender | self._anchors[0])
        eyes = sum(not self._touching[at] & ~group for at in self._touching if at & closed)
        return eyes > 1 or bool(group & self._anchors[1])

    def _defend(self, now: _Stones, before: _Stones) -> bool:
        attacker, defender = now
        for own, left in self._moves(defender, attacker, side=1):
            taken = attacker & ~left
            if (left, own) != before and (
                self._gives_life(taken, own)
                or not self._attack((left, own), now if taken.bit_count() == 1 else None)
            ):
                return True
        return not self._attack(now, None)

    def _gives_life(self, taken: int, defender: int) -> bool:
        """Whether a capture gives the target room for two eyes. Four may be bent in a corner."""
        if not taken or not taken & self._group(1, defender)[1]:
            return False
        if taken.bit_count() <= 4 or taken & self._wholes:
            return bool(taken & self._wholes)
        shape = {index for bit, index in self._point_of.items() if bit & taken}
        return not vital_points(self._topology, shape)

    def _moves(self, own: int, other: int, side: int) -> Iterator[_Stones]:
        """Both sides' stones after each legal move, the largest captures first."""
        empty = self._all & ~(own | other)
        breathless: dict[int, int] = {}  # by last liberty, the stones that it would capture
        unseen = other
        while unseen:
            group, reach = self._group(unseen & -unseen, other)
            unseen &= ~group
            if not group & self._anchors[1 - side] and (reach & empty).bit_count() == 1:
                breathless[reach & empty] = breathless.get(reach & empty, 0) | group
        for point in sorted(breathless, key=lambda point: -breathless[point].bit_count()):
            yield own | point, other & ~breathless[point]
        for point in self._touching:
            if point & empty and point not in breathless:
                group, reach = self._group(point, own | point)
                if group & self._anchors[side] or reach & empty & ~point:
                    yield own | point, other

    def _group(self, start: int, stones: int) -> tuple[int, int]:
        """The group at a node, and every node that touches it."""
        group, reach, fresh = 0, 0, start
        while fresh:
            node = fresh & -fresh
            group |= node
            reach |= self._touching[node]
            fresh = reach & stones & ~group
        return group, reach
