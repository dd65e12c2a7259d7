"""Working out the network's `inputs` that depend on the stones, on the rules' own board.

Tests hold this against `kernels/features.py`. A set of points is an int with a bit for each.
"""

import functools
from collections.abc import Callable, Sequence

from gos_engine.analysis.builtin.reading import Reader
from gos_engine.kernels import inputs
from gos_engine.rules.actions import Move
from gos_engine.rules.fights import bits
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Topology


@functools.lru_cache(maxsize=16)
def _adjacency(topology: Topology) -> tuple[list[Sequence[int]], list[int]]:
    """Each point's neighbours, as a sequence and as a set."""
    near = [topology.neighbours(point) for point in range(topology.size)]
    return near, [sum(1 << other for other in each) for each in near]


def _passed(count: int, *thresholds: int) -> int:
    """A bit for each threshold that the count has reached."""
    return (1 << sum(count >= threshold for threshold in thresholds)) - 1


class Chain:
    """A group, or an empty region. Its colour is 1 for the side to move, -1 or 0."""

    __slots__ = ("border", "color", "eyes", "liberties", "members", "points")

    def __init__(self, color: int, points: list[int]) -> None:
        self.color, self.points = color, points
        self.members = self.border = self.liberties = self.eyes = 0


class Scene:
    """A position cut into chains, as the side to move sees it."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._near, self.touching = _adjacency(position.topology)
        mover, read = int(position.to_move), position.board.cells.read
        colors = [mover * (read(point) or 0) for point in range(len(self._near))]
        self.chains: list[Chain] = []
        self._chain_of: dict[int, Chain] = {}
        self.held = {1: 0, -1: 0, 0: 0}
        for point in range(len(colors)):
            if point not in self._chain_of:
                self._walk(point, colors)
        for chain in self.chains:
            chain.liberties = chain.border & self.held[0]

    def _walk(self, start: int, colors: list[int]) -> None:
        color, chain_of, members, around = colors[start], self._chain_of, 0, 0
        chain = chain_of[start] = Chain(color, [start])
        for point in chain.points:
            members |= 1 << point
            around |= self.touching[point]
            for other in self._near[point]:
                if colors[other] == color and other not in chain_of:
                    chain_of[other] = chain
                    chain.points.append(other)
        chain.members, chain.border = members, around & ~members
        self.held[color] |= members
        self.chains.append(chain)

    def encloser(self, space: Chain) -> int:
        """The one colour that touches an empty region, or 0."""
        return bool(space.border & self.held[1]) - bool(space.border & self.held[-1])

    def is_own_eye(self, space: Chain) -> bool:
        """Whether it is one point, walled in by the mover's groups, none of them in atari."""
        if len(space.points) > 1 or space.border & self.held[-1]:
            return False
        return all(
            self._chain_of[at].liberties != space.members for at in self._near[space.points[0]]
        )

    def ataris(self) -> list[tuple[Chain, int]]:
        """The groups with one liberty, and that point."""
        short = (chain for chain in self.chains if chain.liberties.bit_count() == 1)
        return [(chain, chain.liberties.bit_length() - 1) for chain in short]

    def features(self, *, plane: bool) -> list[int]:
        """All but the ladders."""
        found = [0] * len(self._near)
        for chain in self.chains:
            if chain.color:
                shared = self._group(chain)
                for point in chain.points:
                    found[point] = shared
            else:
                for point in chain.points:
                    found[point] = self._move(point)
        if not plane:
            self._add_surroundings(found)
        position = self._position
        for action, bit in zip(
            position.actions[::-1][:2], (inputs.LAST, inputs.BEFORE_LAST), strict=False
        ):
            if isinstance(action, Move) and action.point is not None:
                found[position.topology.index(action.point)] |= bit
        if (ko := position.turn.ko_index) is not None:
            found = [each | inputs.KO_SOMEWHERE for each in found]
            found[ko] |= inputs.KO
        return found

    def _group(self, group: Chain) -> int:
        liberties, stones = group.liberties.bit_count() or 1, len(group.points)
        first = inputs.OWN_STONE if group.color > 0 else inputs.ENEMY_STONE
        found = first << (liberties - 1 if liberties < 5 else 3 + (liberties > 5))
        return found | inputs.LONE_STONE * (stones == 1) | inputs.LARGE_GROUP * (stones > 4)

    def _move(self, point: int) -> int:
        """The liberties that a stone of either colour would have here."""
        here, touching = 1 << point, self.touching[point]
        own = enemy = touching & self.held[0]
        if own != touching:
            own_reach = enemy_reach = touching
            own_prey = enemy_prey = 0
            for other in self._near[point]:
                chain = self._chain_of[other]
                if chain.color > 0:
                    own, own_reach = own | chain.liberties, own_reach | chain.border
                    if chain.liberties == here:
                        enemy_prey |= chain.members
                elif chain.color:
                    enemy, enemy_reach = enemy | chain.liberties, enemy_reach | chain.border
                    if chain.liberties == here:
                        own_prey |= chain.members
            own = own & ~here | own_reach & own_prey
            enemy = enemy & ~here | enemy_reach & enemy_prey
        own, enemy = own.bit_count(), enemy.bit_count()
        return (inputs.OWN_MOVE << own) * (own < 4) | (inputs.ENEMY_MOVE << enemy) * (enemy < 4)

    def _add_surroundings(self, found: list[int]) -> None:
        """What only the graph network is told."""
        for space in (chain for chain in self.chains if not chain.color):
            encloser = self.encloser(space)
            shared = inputs.OWN_SPACE * (encloser > 0) | inputs.ENEMY_SPACE * (encloser < 0)
            shared |= inputs.SMALL_SPACE * (15 ^ _passed(len(space.points), 2, 4, 8, 16))
            for point in space.points:
                found[point] |= shared | self._contacts(point)
            for group in self.chains_among(space.border if encloser else 0):
                group.eyes += 1
        for group in (chain for chain in self.chains if chain.color):
            shared = inputs.EYES * _passed(group.eyes, 1, 2)
            shared |= inputs.MANY_LIBERTIES * _passed(group.liberties.bit_count(), 7, 9, 13)
            shared |= inputs.MANY_STONES * _passed(len(group.points), 3, 10)
            for point in group.points:
                found[point] |= shared
        for point, touching in enumerate(self.touching):
            sides = min((touching & self.held[0]).bit_count(), 4)
            found[point] |= inputs.OPEN_SIDES * ((1 << sides) - 1)

    def _contacts(self, point: int) -> int:
        found = 0
        for color, several, last in (
            (1, inputs.JOINS, inputs.RESCUES),
            (-1, inputs.CUTS, inputs.CAPTURES),
        ):
            if stones := self.touching[point] & self.held[color]:
                groups = self.chains_among(stones)
                found |= several * (len(groups) > 1)
                found |= last * any(group.liberties == 1 << point for group in groups)
        return found

    def chains_among(self, points: int) -> set[Chain]:
        return {self._chain_of[bit.bit_length() - 1] for bit in bits(points)}

    def add_ladders(self, found: list[int], interrupted: Callable[[], bool]) -> None:
        reader = Reader(self._position.board.copy(), 2, interrupted)
        for group in self.chains:
            if not group.color or group.liberties.bit_count() > 2:
                continue
            stone, liberties = group.points[0], [*bits(group.liberties)]
            caught = len(liberties) == 1 and reader.is_lost(stone)
            for atari in (bit.bit_length() - 1 for bit in liberties if len(liberties) == 2):
                with reader.trying(atari, -reader.board.at(stone)) as legal:
                    if legal and reader.is_lost(stone):
                        caught, is_own = True, group.color > 0
                        found[atari] |= (
                            inputs.ENEMY_LADDER_MOVE if is_own else inputs.OWN_LADDER_MOVE
                        )
            for point in group.points if caught else ():
                found[point] |= inputs.IN_LADDER
