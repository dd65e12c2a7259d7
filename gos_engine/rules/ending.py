"""The defences that players leave unplayed before a count by territory.

The two sides take turns at the neutral points. A side whose living stones come under threat defends
them, inside its territory if nothing else will do, and that costs it the point. Most neutral points
threaten nothing. The rest fall into small fights, which `filling.py` searches apart. Last, a side
that is now too short of liberties to capture dead stones must forestall their living in seki.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board
from gos_engine.rules.borders import Shares, patches
from gos_engine.rules.fights import OUTSIDE, Reader, Stand, bits
from gos_engine.rules.filling import Fight, Ground, State

_OPEN_POINTS = 20  # a larger neutral region is no ending, but a game that is yet to be played
_ZONE_POINTS = 200  # nor is a larger fight, with its stones, whose search would go too deep


class Premises(NamedTuple):
    """What is known of a board before its ending is read, as sets of points."""

    territory: set[int]
    false_eyes: set[int]
    unsettled: set[int]  # stones whose defences are not charged
    lifted: set[int]  # where stones of resumed play were taken back, defences among them


def forced_defences(board: Board, dead: set[int], premises: Premises) -> set[int]:
    """Where each side must play inside its territory, besides its false eyes."""
    found: set[int] = set()
    for patch in patches(board, premises.territory):
        if patch.points(premises.territory):
            found.update(patch.indices(_Endgame(Shares.of(patch, dead), premises).defences()))
    return found


class _Endgame:
    def __init__(self, shares: Shares, premises: Premises) -> None:
        self._patch = patch = shares.patch
        self._reader = Reader(patch)
        small = (part for part in patch.parts(shares.neutral) if part.bit_count() <= _OPEN_POINTS)
        self._inner, false_eyes, unsettled, lifted = map(patch.points, premises)
        dame, priced = shares.strips() & sum(small), self._inner & ~false_eyes
        self._ground = Ground(patch, self._reader, shares.owned, dame, priced, unsettled)
        stand = patch.stand(patch.stones[1], patch.stones[-1])
        self._state = State(stand, 1, shares.living[1], shares.living[-1])
        self._connect(false_eyes)
        # The players saw what can be captured already, and let it be. It is unsettled, not charged.
        for view in self._state, self._state.passed():
            for stones, _ in self._reader.threats(view.stand, patch.whole, view.other):
                if not patch.around(stones) & lifted:
                    self._ground.unsettled |= stones

    def defences(self) -> int:
        """Players who stop see no gain in moving first, so a side pays only what it must anyway."""
        ground, zones, found = self._ground, self._zones(), 0
        self._fill(ground.dame & ~sum(zones))
        for zone in (it for it in zones if it.bit_count() <= _ZONE_POINTS):
            fight, unpaid = Fight(ground, zone), ground.priced & ~self._state.living
            endings = [fight.ending(self._state.of(color)) for color in (1, -1)]
            for owned in ground.owned.values():
                found |= min((it.living & unpaid & owned for it in endings), key=int.bit_count)
            self._state = min(endings, key=lambda it: ground.cost(it.living))
        return found | self._against_seki(self._state) | self._against_seki(self._state.passed())

    def _connect(self, false_eyes: int) -> None:
        """Fill the false eyes that cannot wait, as in a last ko. Any other would be a free move."""
        before = None
        while before is not self._state:
            before = self._state
            for point in bits(false_eyes & before.stand.empty):
                view = self._state.of(1 if point & self._ground.owned[1] else -1)
                if any(
                    self._reader.threats(view.stand.passed(), self._patch.near[point], view.own)
                ):
                    self._state = self._ground.play(view, point) or self._state

    def _against_seki(self, state: State) -> int:
        """Where the mover would add to its dead stones, so that they could not be captured."""
        stand, found = state.stand, 0
        for stones, around in stand.own:
            if not stones & state.own and self._reader.is_weak(stand, around):
                moves = bits(around & stand.empty & self._inner)
                found |= next((move for move in moves if self._revives(state, move)), 0)
        return found

    def _revives(self, state: State, move: int) -> bool:
        """The stones have nowhere to run, and the walls around are too short of liberties."""
        if not (after := self._patch.play(state.stand, move)):
            return False
        (stones, around), shared = after.other[-1], 0
        prized = state.other & ~self._ground.unsettled
        for wall, beside in after.own:
            if wall & around & prized and self._reader.is_weak(after, beside):
                shared |= beside & after.empty
        liberties = around & after.empty
        if stones & state.own or liberties & ~shared:
            return False
        can_run = self._patch.around(liberties) & after.empty & ~liberties
        return not can_run and not self._reader.approach(after, stones, shared)

    def _zones(self) -> list[int]:
        patch, dame, zones = self._patch, self._ground.dame, list[int]()
        for seed in *self._seeds(self._state), *self._seeds(self._state.passed()):
            grown = seed & patch.whole | patch.around(seed & dame) & dame
            grown |= sum(zone for zone in zones if zone & grown)
            zones = [*(zone for zone in zones if not zone & grown), grown]
        return zones

    def _seeds(self, view: State) -> Iterator[int]:
        """The points around each group that would fall if the mover had every neutral point."""
        patch, ground = self._patch, self._ground
        own, other, free, _ = view.stand
        empty = ground.dame & free
        wall = empty | sum(stones for stones, around in own if around & empty)
        apart = [chain for chain in own if not chain[0] & wall]
        filled = Stand([*apart, (wall, patch.around(wall) & ~wall | OUTSIDE)], other, free & ~empty)
        threats = self._reader.threats(filled, patch.whole, view.other)
        for stones, move in *threats, *_smothered(filled, view):
            liberties = patch.around(stones) & (free | ground.dame)
            if patch.around(liberties & ground.owned[-view.color]) & ground.unsettled:
                continue
            # A weak friend that it could join brings its own neutral points into the fight.
            friends = sum(
                friend
                for friend, around in other
                if around & liberties and self._reader.is_weak(filled, around)
            )
            yield stones | liberties | move | patch.around(move | friends) & ground.dame

    def _fill(self, points: int) -> None:
        """Give each point that is in no fight to the side that is the safer there."""
        ground = self._ground

        def safety(after: State) -> int:
            return (after.stand.other[-1][1] & after.stand.empty & ~ground.dame).bit_count()

        for point in bits(points & self._state.stand.empty):
            options = filter(None, (ground.play(self._state.of(color), point) for color in (1, -1)))
            for after in sorted(options, key=safety, reverse=True):
                if not any(self._reader.threats(after.stand, point, after.other)):
                    self._state = after
                    break


def _smothered(stand: Stand, view: State) -> Iterator[tuple[int, int]]:
    """The groups left with no liberty, and where they would capture dead stones beside them."""
    for stones, around in stand.other:
        if stones & view.other and not around & stand.empty:
            captures = 0
            for dead, beside in stand.own:
                if dead & around and not dead & view.own and not beside & OUTSIDE:
                    captures |= beside & stand.empty
            yield stones, captures
