"""Which owned points are false eyes, and which belong to stones with less than two eyes.

The owned points and the walls around them make a graph. A false point is one that alone holds a
wall to the rest. The rules of thumb for the worth of a space follow those of goscorer
(https://github.com/lightvector/goscorer), restated for any adjacency.
"""

from collections.abc import Iterable, Iterator, Mapping

from gos_engine.rules.board import Board
from gos_engine.rules.eyes import connected_parts, is_one_eye, vital_points

_OPEN_POINTS = 64  # a wall that faces more neutral points in one region is short of nothing
_LOOSE_POINTS = 3  # nor is one that faces so many far from the enemy
_LONGEST_TAIL = 64  # walls and points. More than that has eyes of its own
_AMPLE_POINTS = 32  # a space that is two eyes whatever stands in it
_LIVING_POINTS = 6  # a space of so many mostly makes two eyes, with no stone to capture
_ROOMY = -1  # stands for the open space that a wall faces
_NEVER = 9  # moves, to wall off a point that cannot be


class EyeSpaces:
    """A wall is living stones of one colour that neutral points could join. One stone names it."""

    def __init__(self, board: Board, dead: set[int], owner: Mapping[int, int]) -> None:
        self._board, self._dead, self._owner = board, dead, owner
        self._around = board.topology.neighbours
        self._wall_at: dict[int, int] = {}
        self._stones_of: dict[int, list[int]] = {}
        self._links: dict[int, set[int]] = {_ROOMY: set()}
        for point in owner:
            near = self._around(point)
            self._links[point] = {at if at in owner else self._wall(at) for at in near}
            for wall in self._links[point] - owner.keys():
                self._links[wall].add(point)
        self._tails = {point: tails for point in owner if (tails := self._tails_at(point))}
        self._eye_at: dict[int, _Space] = {}
        for points in connected_parts(board.topology, set(owner)):
            real = points.difference(self._tails)
            if (space := _Space(board, real, points - real, points & dead)).eyes:
                self._eye_at.update(dict.fromkeys(real, space))

    def false_eyes(self) -> set[int]:
        """Where a wall with no eye must connect, or capture a stone that was thrown in."""
        found = {
            point
            for point, tails in self._tails.items()
            if any(tail.isdisjoint(self._eye_at) for tail in tails)
        }
        return (found | self._beside(found & self._dead)) & self._owner.keys()

    def in_seki(self) -> set[int]:
        return self._short() & self._owner.keys()

    def cramped(self) -> set[int]:
        """The stones around a lone eye space whose two eyes are not yet secure."""
        lone = (it for it, eyes in self._families() if len(eyes) == 1 and eyes[0].is_cramped())
        return self._stones(set[int]().union(*lone))

    def stranded(self) -> set[int]:
        """The stones with less than two eyes, among enemies who all have two. That is no seki."""
        short, found = self._short(), set[int]()
        for family, _ in self._families():
            if stones := self._stones(family & short):
                enemy, rim = -self._living(min(stones)), self._beside(stones)
                rim |= self._beside({at for at in rim if not self._living(at)})
                walls = {self._wall_at.get(at) for at in rim if self._living(at) == enemy}
                if walls and None not in walls and walls.isdisjoint(short):
                    found |= stones
        return found

    def _short(self) -> set[int]:
        """The walls and points of the families with less than two eyes."""
        short = (it for it, spaces in self._families() if sum(eye.eyes for eye in spaces) < 2)
        return set[int]().union(*short)

    def _stones(self, walls: set[int]) -> set[int]:
        return {stone for wall in walls - self._owner.keys() for stone in self._stones_of[wall]}

    def _beside(self, points: set[int]) -> set[int]:
        return {near for point in points for near in self._around(point)}

    def _families(self) -> Iterator[tuple[set[int], list["_Space"]]]:
        """The parts of the graph that face no open space, with their eyes."""
        unseen = set(self._links)
        while unseen:
            family = self._reach(unseen.pop(), set(), len(self._links))
            unseen -= family
            if _ROOMY not in family:
                yield family, list({self._eye_at[at] for at in family & self._eye_at.keys()})

    def _tails_at(self, point: int) -> list[set[int]]:
        """The parts of the graph that hang by a point at the end of a space."""
        links = self._links[point]
        walls = [node for node in links if node not in self._owner]
        if len(links) == 1 or len(links) - len(walls) > 1:
            return []
        parts = (self._reach(wall, {point}, _LONGEST_TAIL) for wall in walls)
        return [part for part in parts if _ROOMY not in part and not links <= part]

    def _reach(self, start: int, without: set[int], most: int) -> set[int]:
        found, seen = [start], {start} | without
        for node in found:
            if max(len(found), len(self._links[node])) > most:
                return {_ROOMY}
            found += self._links[node] - seen
            seen |= self._links[node]
        return set(found)

    def _wall(self, start: int) -> int:
        if start not in self._wall_at:
            color, stones, crossed = self._board.at(start), [start], set[int]()
            self._wall_at[start], self._links[start] = start, set()
            self._stones_of[start] = stones
            for stone in stones:
                for near in self._around(stone):
                    reached: Iterable[int] = [near]
                    if not self._living(near) and near not in self._owner and near not in crossed:
                        reached = self._neutral_region(near, color, crossed, start)
                    for at in reached:
                        if self._living(at) == color and at not in self._wall_at:
                            self._wall_at[at] = start
                            stones.append(at)
        return self._wall_at[start]

    def _neutral_region(self, start: int, color: int, crossed: set[int], wall: int) -> set[int]:
        """With the stones around it."""
        if _ROOMY in self._links[wall]:
            return set()
        region, seen, room = [start], {start}, 0
        for point in region:
            fresh = set(self._around(point)) - seen
            if self._is_narrow(point, color):
                fresh = {at for at in fresh if self._living(at) or not self._is_narrow(at, color)}
            seen |= fresh
            region += (at for at in fresh if not self._living(at))
            room += self._is_open(point, color)
            if len(region) > _OPEN_POINTS or room >= _LOOSE_POINTS:
                self._links[wall].add(_ROOMY)
                self._links[_ROOMY].add(wall)
                return set()
        crossed.update(region)
        return seen

    def _is_narrow(self, point: int, color: int) -> bool:
        """Two such points in a row, as in a bamboo joint, let nothing through."""
        near = self._around(point)
        return sum(self._living(at) != -color for at in near) <= min(2, len(near) - 1)

    def _is_open(self, point: int, color: int) -> bool:
        """Whether a point is beside a colour, and more than two steps from the other."""
        near = set(self._around(point))
        far = near.union(*(self._around(at) for at in near if not self._living(at)))
        return color in map(self._living, near) and -color not in map(self._living, far)

    def _living(self, point: int) -> int:
        return 0 if point in self._dead else self._board.at(point)


class _Space:
    """The real points of a space, the false ones at its ends, and the dead stones on either."""

    def __init__(self, board: Board, real: set[int], false: set[int], dead: set[int]) -> None:
        self._board, self._real, self._false, self._dead = board, real, false, dead
        self.eyes = self._eyes()

    def is_cramped(self) -> bool:
        """Whether its two eyes hang on its vital point, or on a fight with the dead stones in it.

        There is such a fight if the room is short and no capture makes two eyes at once.
        """
        if self.eyes < 2:
            return False
        if self._dead:
            return len(self._real - self._dead) < _LIVING_POINTS and not self._lives_by_capture()
        return bool(vital_points(self._board.topology, self._real))

    def _lives_by_capture(self) -> bool:
        if len(set(map(self._board.at, self._dead))) > 1:  # the dead of both sides, as in a ko
            return False
        groups = (self._board.group(stone, enough=2) for stone in self._real & self._dead)
        last = {min(it.liberties) for it in groups if len(it.liberties) == 1}
        return any(len(self._parts(self._real - {point})) > 1 for point in last)

    def _eyes(self) -> int:
        """None, one, or two for any more. Its owner moves first, and has the benefit of a doubt."""
        real, dead = self._real, self._real & self._dead
        if len(real) >= _AMPLE_POINTS:
            return 2
        cost = {point: sum(map(self._leak, self._near(point))) for point in real}
        one = int(len(dead) >= 5 or any(moves <= 1 for moves in cost.values()))
        if is_one_eye(self._board.topology, real, dead):
            return one
        firm = sum(1 - min(cost[at], 2) - (at in dead and len(self._inner(at)) > 1) for at in real)
        room = sum(max(min(len(self._inner(at)), 4) - 2, 0) for at in real - dead)
        is_two = len(dead) >= 8 or firm >= 6 or room >= 6 or self._splits(cost) or self._opens_up()
        return 2 if is_two else one

    def _leak(self, point: int) -> int:
        """The moves that it takes to keep the enemy from spoiling an eye beside this point."""
        if point in self._false:
            return _NEVER if point in self._dead else 1
        if point not in self._real:
            return 0
        ends = self._near(point) & self._false
        if point not in self._dead:
            return bool(ends & self._dead)
        return _NEVER if ends & self._dead or len(ends) > 1 else len(ends)

    def _splits(self, cost: dict[int, int]) -> bool:
        """Whether one stone parts two eyes, or one in the middle with a second to follow."""
        dead, sound = self._dead, {point for point, moves in cost.items() if not moves}
        hubs = {at for at in self._real if cost[at] <= 1 and len(self._inner(at)) > 2}
        most = 2 * self._board.topology.dimension
        for point in filter(self._is_playable, self._real):
            blocks = len(self._near(point) & self._false & dead) == 1
            eyes = {at for at, moves in cost.items() if moves <= blocks}
            if sum(bool(part & eyes) for part in self._parts(self._real - {point})) > 1:
                return True
            if point not in hubs or len(self._near(point)) < most:
                continue
            for second in self._inner(point) & hubs:
                sizes = [len(part & sound) for part in self._parts(self._real - {point, second})]
                *_, smaller, larger = sorted([0, 0, *sizes])
                if second in dead and len(self._inner(second) - dead) < 2:
                    continue
                if larger > 1 and smaller > (second in dead):
                    return True
        return False

    def _opens_up(self) -> bool:
        """Whether capturing the dead stones leaves two eyes, however the enemy adds to them."""
        dead = self._real & self._dead
        barred = {point for point in self._real - dead if not self._is_playable(point)}
        shapes = [dead | barred, *(dead | barred - {point} for point in barred)]
        thrown_in = len(self._false & self._dead)
        return bool(dead) and all(self._eyes_under(shape) - thrown_in >= 2 for shape in shapes)

    def _eyes_under(self, shape: set[int]) -> int:
        """One for each part, and another for two points that the enemy cannot both take."""
        parts = len(self._parts(shape))
        keys = sum(
            len(self._parts(shape - {point})) > parts or len(self._near(point) & shape) > 2
            for point in shape
        )
        return parts + (keys + (len(shape) >= 7)) // 2

    def _is_playable(self, point: int) -> bool:
        board, near = self._board, self._near(point)
        if point in self._dead:
            return False
        return not near <= self._dead or any(len(board.group(at).liberties) == 1 for at in near)

    def _near(self, point: int) -> set[int]:
        return set(self._board.topology.neighbours(point))

    def _inner(self, point: int) -> set[int]:
        return self._near(point) & self._real

    def _parts(self, points: set[int]) -> list[set[int]]:
        return connected_parts(self._board.topology, points)
