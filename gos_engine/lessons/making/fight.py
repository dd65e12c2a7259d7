"""The part of a board that a task can change, as bit masks, for the solver to play on quickly.

The keeper owns the marked stones, and the hunter is the other side. Ko is the simple rule.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board

PASS = 0
# The hunter's groups that have a liberty outside the region can never be captured. In 11-D there
# are hundreds, so they stand as one group with this stone and this liberty.
_WALL, _OUTSIDE = 1, 2

Chain = tuple[int, int]  # its stones, and every point beside them


class State(NamedTuple):
    empty: int
    kept: int  # the keeper's stones
    ko: int  # where the side to move may not play
    keepers: tuple[Chain, ...]
    hunters: tuple[Chain, ...]


def bits(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        mask ^= low
        yield low


class Fight:
    """A move is a point's bit. `ko_master` is the colour, if any, that may retake a ko at once."""

    def __init__(
        self, board: Board, marked: Iterable[int], region: Iterable[int], ko_master: int = 0
    ) -> None:
        self._board = board
        self._bits: dict[int, int] = {}
        self.indices: dict[int, int] = {}
        self.around: dict[int, int] = {}
        marked, region = sorted(marked), sorted(region)
        self.keeper = board.at(marked[0])
        self._ko_binds = {True: ko_master != self.keeper, False: ko_master != -self.keeper}
        self.playable = self.mask(region)
        self.marked = self.mask(marked)
        self.start = self._survey(marked, region)

    def mask(self, indices: Iterable[int]) -> int:
        mask = 0
        for index in indices:
            if index not in self._bits:
                self._bits[index] = bit = 4 << len(self._bits)
                self.indices[bit] = index
            mask |= self._bits[index]
        return mask

    def _survey(self, marked: list[int], region: list[int]) -> State:
        board, neighbours = self._board, self._board.topology.neighbours
        inside, playable, walls = set(region), list(region), set[int]()
        seen: set[int] = set()
        chains: dict[int, list[Chain]] = {1: [], -1: []}

        def meet(index: int) -> None:
            if index in seen or not (color := board.at(index)):
                return
            stones, liberties = board.group(index)
            seen.update(stones)
            if liberties <= inside:
                playable.extend(stones)
            elif color != self.keeper:
                walls.update(stones)
                return
            beside = (it for stone in stones for it in neighbours(stone))
            halo = (it for it in beside if it in liberties or liberties <= inside)
            chains[color].append((self.mask(stones), self.mask(halo)))

        for index in marked:
            meet(index)
        for index in playable:
            for neighbour in neighbours(index):
                meet(neighbour)
        wall = _OUTSIDE
        for index in playable:
            bit = self.mask([index])
            self.playable |= bit
            self.around[bit] = self.mask(it for it in neighbours(index) if it not in walls)
            wall |= bit if not walls.isdisjoint(neighbours(index)) else 0
        # A group that cannot be captured still gains liberties when its neighbours are.
        keepers = tuple((it, halo | self._beside(it)) for it, halo in chains[self.keeper])
        empty = _OUTSIDE | sum(bit for index, bit in self._bits.items() if not board.at(index))
        hunters = (*chains[-self.keeper], (_WALL, wall))
        return State(empty, sum(stones for stones, _ in keepers), 0, keepers, hunters)

    def _beside(self, stones: int) -> int:
        return sum(bit for bit, around in self.around.items() if around & stones)

    def play(self, state: State, move: int, by_keeper: bool) -> State | None:
        """None if the rules forbid it. The point is not checked to be empty and playable."""
        empty, kept, ko, keepers, hunters = state
        if move == PASS:
            return State(empty, kept, 0, keepers, hunters) if ko else state
        if move == ko:
            return None
        own, other = (keepers, hunters) if by_keeper else (hunters, keepers)
        empty ^= move
        stones, halo, apart, taken = move, self.around[move], [], 0
        for chain in own:
            if chain[1] & move:
                stones |= chain[0]
                halo |= chain[1]
            else:
                apart.append(chain)
        for chain in other:
            if not chain[1] & empty:
                taken |= chain[0]
        ko = 0
        if taken:
            other = tuple([chain for chain in other if not chain[0] & taken])
            if stones == move and not halo & empty and taken.bit_count() == 1:
                ko = taken if self._ko_binds[not by_keeper] else 0
            empty |= taken
        elif not halo & empty:
            return None
        if by_keeper:
            return State(empty, kept | move, ko, ((stones, halo), *apart), other)
        return State(empty, kept & ~taken, ko, other, ((stones, halo), *apart))

    def target(self, state: State) -> Chain:
        """A group with a marked stone. There must be one."""
        for chain in state.keepers:
            if chain[0] & self.marked:
                return chain
        raise AssertionError("the marked stones are gone")

    def liberties(self, state: State) -> int:
        return self.target(state)[1] & state.empty

    def eyes(self, state: State) -> int:
        """The spaces that save the marked group though the keeper never plays again, if any do.

        This is Benson's test: a group needs two spaces whose empty points all touch it, among
        those that only such groups enclose.
        """
        wall = next(halo for stones, halo in state.hunters if stones & _WALL)
        spaces, rest = [], self.playable & ~state.kept
        while rest:
            space, grown = 0, rest & -rest
            while fresh := grown & self.playable & ~space:
                space |= fresh
                for point in bits(fresh):
                    grown |= self.around[point] & ~state.kept
            rest &= ~space
            if grown == space and not space & wall:
                spaces.append(space)

        def vital(halo: int) -> list[int]:
            return [it for it in spaces if not it & state.empty & ~halo]

        while True:
            halos = (halo for _, halo in state.keepers if not halo & state.empty & ~self.playable)
            weak = [halo for halo in halos if len(vital(halo)) < 2]
            kept = [it for it in spaces if not any(it & halo for halo in weak)]
            if kept == spaces:
                found = vital(self.target(state)[1])
                return sum(found) if len(found) > 1 else 0
            spaces = kept

    def is_taken(self, state: State) -> bool:
        """Ask after every move, before a point that was marked can be played on again."""
        return bool(state.empty & self.marked)
