"""The first edition of the count by territory. Stored results depend on it, so it must not change.

It withholds false eyes and the eyes of plain sekis, and plays nothing out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from gos_engine.rules.areas import Regions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.eyes import connected_parts, is_one_eye
from gos_engine.rules.territory import Withholding, examined


def first_edition_territories(board: Board, dead: set[int]) -> Regions:
    regions = areas(board, dead)
    walls = _Walls(board, dead, regions)
    withheld = walls.fill_false_eyes() | walls.in_seki() & walls.owner.keys()
    return Withholding(regions, {board.topology.point(at): walls.owner[at] for at in withheld})


@dataclass(eq=False, slots=True)
class _Wall:
    """Living groups of one colour that are joined, or could be at a neutral point."""

    stones: list[int]
    inner: set[int]  # the liberties that its colour owns
    roomy: bool  # it faces open space, so it is short of neither liberties nor eyes


class _Walls:
    """The living groups, on a board of its own without the dead ones."""

    def __init__(self, board: Board, dead: set[int], regions: Regions) -> None:
        self._topology, self._as_played = board.topology, board
        self._board, self._dead = board.copy(), set(dead)
        for stone in dead:
            self._board.put(stone, 0)
        self.owner = examined(board, regions)
        self._wall_at: dict[int, _Wall] = {}
        self._add_groups(near for at in self.owner for near in self._topology.neighbours(at))

    def _add_groups(self, indices: Iterable[int]) -> None:
        waiting = [index for index in indices if self._board.at(index)]
        links = []
        while waiting:
            if (index := waiting.pop()) in self._wall_at:
                continue
            stones, liberties = self._board.group(index)
            color = self._board.at(index)
            neutral = [liberty for liberty in liberties if liberty not in self.owner]
            roomy = any(self._is_open(liberty, color) for liberty in neutral)
            wall = _Wall(stones, liberties.difference(neutral), roomy)
            self._wall_at.update(dict.fromkeys(stones, wall))
            if neutral and not roomy:
                links.append(self._beside(neutral, color))
                waiting += links[-1]
        for stones in links:
            self._merge({self._wall_at[stone] for stone in stones})

    def fill_false_eyes(self) -> set[int]:
        """Answer every atari that filling the neutral points will bring, and return where."""
        return self._fill(self._answer_to_atari)

    def in_seki(self) -> set[int]:
        """The stones and eye points of the walls that have less than two eyes."""
        self._fill(self._answer_to_throw_in)
        empty = {point for point in self.owner if not self._board.at(point)}
        eyeless = set(self._wall_at.values()) - self._walls_beside(empty)
        found = {stone for wall in eyeless if not wall.roomy for stone in wall.stones}
        for eye, stones in self.lone_eyes():
            if is_one_eye(self._topology, eye, self._dead):
                found |= eye | stones
        return found

    def lone_eyes(self) -> Iterator[tuple[set[int], set[int]]]:
        """Each eye space whose walls have no other, with their stones."""
        empty = {point for point in self.owner if not self._board.at(point)}
        eyes = [(eye, self._walls_beside(eye)) for eye in connected_parts(self._topology, empty)]
        eye_count = Counter(wall for _, walls in eyes for wall in walls)
        for eye, walls in eyes:
            if all(eye_count[wall] == 1 and not wall.roomy for wall in walls):
                yield eye, {stone for wall in walls for stone in wall.stones}

    def _answer_to_atari(self, wall: _Wall) -> int | None:
        if len(wall.inner - self._dead) > 1:
            return None
        # Its other liberties hold dead stones: it captures one that was thrown in, or connects.
        for stone in sorted(wall.inner & self._dead):
            thrown_in, liberties = self._as_played.group(stone, enough=2)
            if len(liberties) == 1 and self._connects(thrown_in):
                self._dead.difference_update(thrown_in)
                if (last := min(liberties)) in self.owner and not self._board.at(last):
                    return last
        if len(wall.inner) == 1:
            return min(wall.inner)
        return next((point for point in wall.inner - self._dead if self._connects([point])), None)

    def _answer_to_throw_in(self, wall: _Wall) -> int | None:
        """Two liberties side by side are as false an eye as one, though they may be counted."""
        if len(wall.inner) != 2:
            return self._answer_to_atari(wall)
        one, other = sorted(wall.inner)
        if other not in self._topology.neighbours(one):
            return None
        # The opponent throws in where the wall would connect, and is captured from the other point.
        return other if self._connects([one]) else one if self._connects([other]) else None

    def _connects(self, points: Iterable[int]) -> bool:
        return len(self._walls_beside(points)) > 1

    def _fill(self, answer: Callable[[_Wall], int | None]) -> set[int]:
        filled = set()
        waiting = sorted(min(wall.stones) for wall in set(self._wall_at.values()))
        while waiting:
            wall = self._wall_at[waiting.pop()]
            if wall.roomy or (point := answer(wall)) is None:
                continue
            liberties = {at for at in self._topology.neighbours(point) if not self._board.at(at)}
            joined = self._merge({_Wall([point], liberties, False), *self._walls_beside([point])})
            joined.inner.discard(point)
            self._wall_at[point] = joined
            self._board.put(point, self.owner[point])
            filled.add(point)
            waiting += [wall.stones[0], point]
        return filled

    def _merge(self, walls: set[_Wall]) -> _Wall:
        largest = max(walls, key=lambda wall: len(wall.stones))
        for wall in walls - {largest}:
            largest.stones += wall.stones
            largest.inner |= wall.inner
            largest.roomy |= wall.roomy
            self._wall_at.update(dict.fromkeys(wall.stones, largest))
        return largest

    def _beside(self, points: Iterable[int], color: int) -> list[int]:
        around = (near for point in points for near in self._topology.neighbours(point))
        return [near for near in around if self._board.at(near) == color]

    def _walls_beside(self, points: Iterable[int]) -> set[_Wall]:
        around = (near for point in points for near in self._topology.neighbours(point))
        return {self._wall_at[near] for near in around if near in self._wall_at}

    def _is_open(self, liberty: int, color: int) -> bool:
        """Whether a liberty is more than two steps from the other colour."""
        return not self._beside([liberty], -color) and not self._beside(
            self._beside([liberty], 0), -color
        )
