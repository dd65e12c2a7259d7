"""Reading out captures on a patch of any board, quickly and always to the same answer.

A set of points is an int with a bit for each. A `Stand` is never changed, so a line that was read
needs no taking back.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board

Chain = tuple[int, int]  # the stones of a group, and the other points that touch them

OUTSIDE = 0b11111  # liberties that cannot be taken, for whatever touches the rest of the board
WEAK_LIBERTIES = 3  # a group with more is not read
_DEPTH = 9  # moves of the attacker
_WORK = 3_000_000  # positions times groups, for all the questions about a patch
_STEPS = 2000  # positions for one question, which is then answered in the defender's favour


def bits(points: int) -> Iterator[int]:
    while points:
        yield (lowest := points & -points)
        points ^= lowest


class Stand(NamedTuple):
    """The stones of a patch, as the side to move sees them."""

    own: list[Chain]
    other: list[Chain]
    empty: int
    ko: int = 0

    def passed(self) -> "Stand":
        return Stand(self.other, self.own, self.empty)


class Patch:
    """Some points of a board, among them every stone of the groups that they touch."""

    def __init__(self, board: Board, indices: Iterable[int]) -> None:
        first = OUTSIDE.bit_length()
        self._bit_of = {index: 1 << number for number, index in enumerate(sorted(indices), first)}
        self._index_of = {bit: index for index, bit in self._bit_of.items()}
        self.stones = {
            color: sum(bit for at, bit in self._bit_of.items() if board.at(at) == color)
            for color in (1, -1)
        }
        self.near = {
            bit: sum({self._bit_of.get(near, OUTSIDE) for near in board.topology.neighbours(at)})
            for at, bit in self._bit_of.items()
        }
        self.whole = sum(self._index_of)

    def points(self, indices: Iterable[int]) -> int:
        return sum(map(self._bit_of.__getitem__, self._bit_of.keys() & indices))

    def indices(self, points: int) -> list[int]:
        return [self._index_of[bit] for bit in bits(points)]

    def around(self, points: int) -> int:
        found = 0
        for bit in bits(points & self.whole):
            found |= self.near[bit]
        return found

    def spread(self, start: int, within: int) -> int:
        """Some points of a set, with all that it connects to them."""
        found = fresh = start
        while fresh := self.around(fresh) & within & ~found:
            found |= fresh
        return found

    def parts(self, points: int) -> Iterator[int]:
        """The connected parts of a set."""
        while points:
            yield (part := self.spread(points & -points, points))
            points ^= part

    def stand(self, own: int, other: int) -> Stand:
        ours, theirs = (
            [(part, self.around(part) & ~part) for part in self.parts(stones)]
            for stones in (own, other)
        )
        return Stand(ours, theirs, (self.whole | OUTSIDE) & ~(own | other))

    def play(self, stand: Stand, point: int) -> Stand | None:
        """The stand after a move on an empty point, or None if that is suicide or retakes a ko."""
        own, other, empty, ko = stand
        if point == ko:
            return None
        empty ^= point
        stones, around, taken = point, self.near[point], 0
        for theirs, beside in other:
            if beside & point and not beside & empty:
                taken |= theirs
        if taken:
            other = [chain for chain in other if not chain[0] & taken]
            empty |= taken
        kept = []
        for chain in own:
            if chain[1] & point:
                stones |= chain[0]
                around |= chain[1]
            else:
                kept.append(chain)
        if not around & empty:
            return None
        kept.append((stones, around & ~stones))
        is_ko = stones == point and around & empty == taken and taken.bit_count() == 1
        return Stand(other, kept, empty, taken if is_ko else 0)


class Reader:
    """Whether stones can be captured by ataris, with `slack` quieter moves among them.

    Nobody has a ko threat. The attack may turn on any `prized` group that the fight comes to touch.
    """

    def __init__(self, patch: Patch, slack: int = 1) -> None:
        self._patch, self._slack = patch, slack
        self._prized = self._steps = 0
        self._vicinities: dict[int, int] = {}
        self._answers: dict[object, int] = {}
        self._work = _WORK

    @staticmethod
    def is_weak(stand: Stand, around: int) -> bool:
        """Whether a group has few enough liberties to be read."""
        return (around & stand.empty).bit_count() <= WEAK_LIBERTIES

    def threats(self, stand: Stand, among: int, prized: int) -> Iterator[tuple[int, int]]:
        """The prized groups `among` these points that the mover captures, with the first moves."""
        weak = self._weak(stand)
        for stones, _ in weak:
            if stones & among & prized and (move := self._asked(stand, stones, prized, weak)):
                yield stones, move

    def attack(self, stand: Stand, target: int, prized: int) -> int:
        """A first move by which the side to move captures, or 0."""
        return self._asked(stand, target, prized, self._weak(stand))

    @staticmethod
    def _weak(stand: Stand) -> list[Chain]:
        """The weak groups of both sides, each with its liberties."""
        empty = stand.empty
        return [
            (stones, liberties)
            for stones, around in stand.other + stand.own
            if (liberties := around & empty).bit_count() <= WEAK_LIBERTIES
        ]

    def _asked(self, stand: Stand, target: int, prized: int, weak: list[Chain]) -> int:
        """An answer is reused while the points near the target and the weak groups there stay."""
        if target not in self._vicinities:
            beside = self._patch.around(target)
            self._vicinities[target] = beside | self._patch.around(beside)
        near = self._vicinities[target]
        groups = frozenset([chain for chain in weak if chain[0] & near])
        question = target, near & stand.empty, near & prized, groups
        if question not in self._answers:
            self._prized, self._steps = prized, _STEPS if self._work > 0 else -1
            self._answers[question] = self._attack(stand, target, self._slack, _DEPTH)
        return self._answers[question]

    def approach(self, stand: Stand, target: int, moves: int) -> bool:
        """Whether the side to move captures, if it may prepare by one of these moves."""
        if self.attack(stand, target, 0):
            return True
        self._prized, self._steps = 0, _STEPS
        prepared = filter(None, (self._patch.play(stand, move) for move in bits(moves & ~OUTSIDE)))
        return any(not self._holds(after, target, self._slack, _DEPTH) for after in prepared)

    def _attack(self, stand: Stand, targets: int, slack: int, depth: int) -> int:
        own, other, empty, _ = stand
        ataris = quiet = walls = 0
        for stones, around in other:
            if stones & targets:
                liberties = around & empty
                count = liberties.bit_count()
                if count == 1:
                    if self._gains(stand, liberties, stones):
                        return liberties
                elif count == 2:
                    ataris |= liberties
                elif count == 3:
                    quiet |= liberties
                if count <= 2:
                    walls |= around
        if not depth or self._steps < 0:
            return 0
        if slack:
            for stones, around in own:
                if stones & walls and (around & empty).bit_count() == 1:
                    quiet |= around & empty
        for moves, left in (ataris, slack), (quiet & ~ataris if slack else 0, slack - 1):
            for move in bits(moves):
                after = self._patch.play(stand, move)
                if after and not self._holds(after, self._touched(targets, move), left, depth - 1):
                    return move
        return 0

    def _gains(self, stand: Stand, move: int, stones: int) -> bool:
        """Whether a capture stands, and is no snapback."""
        if not (after := self._patch.play(stand, move)):
            return False
        taker, around = after.other[-1]
        return taker == move or around & after.empty != stones or stones.bit_count() > 1

    def _touched(self, targets: int, move: int) -> int:
        return targets | self._patch.near[move] & self._prized

    def _holds(self, stand: Stand, targets: int, slack: int, depth: int) -> bool:
        self._steps -= 1
        self._work -= len(stand.own) + len(stand.other)
        for move in self.answers(stand, targets):
            after = self._patch.play(stand, move)
            if after and not self._attack(after, self._touched(targets, move), slack, depth):
                return True
        return not self._attack(stand.passed(), targets, slack, depth)

    def answers(self, stand: Stand, targets: int) -> list[int]:
        """The moves that may help the weakest of the mover's targets, the likeliest first."""
        own, other, empty, _ = stand
        fewest, walls = 4, 0
        for stones, around in own:
            if stones & targets and (count := (around & empty).bit_count()) <= fewest:
                fewest, walls = count, around | (walls if count == fewest else 0)
        captures = chases = 0
        last = other[-1][0] if other else 0
        for stones, around in other:
            if stones & walls or stones == last:
                liberties = around & empty
                if (count := liberties.bit_count()) == 1:
                    captures |= liberties
                elif count <= fewest:
                    chases |= liberties
        escapes = walls & empty & ~captures
        if fewest > 1:
            chases |= self._patch.around(escapes) & empty
        else:
            chases = 0
        rest = chases & ~(captures | escapes)
        return [move for moves in (captures, escapes, rest) for move in bits(moves & ~OUTSIDE)]
