"""The defences that players leave unplayed before a count by territory.

The two sides take turns at the neutral points. A side whose living stones come under threat defends
them, inside its territory if nothing else will do, and that costs it the point. Most neutral points
threaten nothing. The rest fall into small fights, which `filling.py` searches apart. Last, a side
that is now too short of liberties to capture dead stones must forestall their living in seki.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board
from gos_engine.rules.borders import Shares, patches
from gos_engine.rules.fights import OUTSIDE, Reader, Stand, bits
from gos_engine.rules.filling import Fight, Ground, State

OPEN_POINTS = 32  # a larger neutral region is no ending, but a game that is yet to be played
ZONE_POINTS = 200  # nor is a larger fight, with its stones, whose search would go too deep
_SLACK = 2  # moves of a threat that are no atari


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
            found.update(patch.indices(Endgame(Shares(patch, dead), premises).defences()))
    return found


class Endgame:
    def __init__(self, shares: Shares, premises: Premises, disputed: int = 0) -> None:
        """Of the `disputed` points, those behind the strips are taken for their side's."""
        self._patch = patch = shares.patch
        self._reader, strips = Reader(patch, _SLACK), shares.strips()
        self._inner, false_eyes, unsettled, lifted = map(patch.points, premises)
        self._inner |= (behind := disputed & ~strips)
        owned = {
            color: points | (behind and behind & shares.all_but_enclosed(color))
            for color, points in shares.owned.items()
        }
        regions = (region & ~behind for region in patch.parts(shares.neutral))
        dame = strips & sum(it for it in regions if it.bit_count() <= OPEN_POINTS)
        priced = self._inner & ~false_eyes
        self.ground = Ground(
            patch, self._reader, Reader(patch), owned, dame, disputed, priced, unsettled
        )
        stand = patch.stand(patch.stones[1], patch.stones[-1])
        self.state = State(stand, 1, shares.living[1], shares.living[-1])
        self._connect(false_eyes)
        # The players saw what can be captured already, and let it be. It is unsettled, not charged.
        for view in self.state, self.state.passed():
            for stones, _ in self._reader.threats(view.stand, patch.whole, view.other):
                if patch.around(stones) & lifted:
                    continue
                if self.ground.plain_reader.attack(view.stand, stones, view.other):
                    self.ground.unsettled |= stones
                else:
                    self.ground.misread |= stones

    def defences(self) -> int:
        """Players who stop see no gain in moving first, so a side pays only what it must anyway."""
        ground, found = self.ground, 0
        for zone in (it for it in self.zones() if it.bit_count() <= ZONE_POINTS):
            fight, unpaid = Fight(ground, zone), ground.priced & ~self.state.living
            endings = [fight.ending(self.state.of(color)) for color in (1, -1)]
            for owned in ground.owned.values():
                found |= min((it.living & unpaid & owned for it in endings), key=int.bit_count)
            self.state = min(endings, key=lambda it: ground.cost(it.living))
        return found | self._against_seki(self.state) | self._against_seki(self.state.passed())

    def _connect(self, false_eyes: int) -> None:
        """Fill the false eyes that cannot wait, as in a last ko. Any other would be a free move."""
        before = None
        while before is not self.state:
            before = self.state
            for point in bits(false_eyes & before.stand.empty):
                view = self.state.of(1 if point & self.ground.owned[1] else -1)
                if any(
                    self._reader.threats(view.stand.passed(), self._patch.near[point], view.own)
                ):
                    self.state = self.ground.play(view, point) or self.state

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
        prized = state.other & ~self.ground.unsettled
        for wall, beside in after.own:
            if wall & around & prized and self._reader.is_weak(after, beside):
                shared |= beside & after.empty
        liberties = around & after.empty
        if stones & state.own or liberties & ~shared:
            return False
        can_run = self._patch.around(liberties) & after.empty & ~liberties
        return not can_run and not self.ground.plain_reader.approach(after, stones, shared)

    def zones(self, gaps: Iterable[int] = ()) -> list[int]:
        """The fights, which take in these gaps. The neutral points outside them are filled."""
        reader = Reader(self._patch, _SLACK)  # of its own: what it learns is true of no real stand
        seeds = *self._seeds(reader, self.state), *self._seeds(reader, self.state.passed())
        zones = united([*gaps, *map(self.with_rim, seeds)])
        self._fill(self.ground.dame & ~sum(zones))
        return zones

    def with_rim(self, points: int) -> int:
        """With the neutral points beside the neutral ones among them."""
        dame = self.ground.dame
        return points & self._patch.whole | self._patch.around(points & dame) & dame

    def _seeds(self, reader: Reader, view: State) -> Iterator[int]:
        """The points around each group that would fall if the mover had every neutral point."""
        patch, ground = self._patch, self.ground
        own, other, free, _ = view.stand
        empty = ground.dame & free
        wall = empty | sum(stones for stones, around in own if around & empty)
        apart = [chain for chain in own if not chain[0] & wall]
        filled = Stand([*apart, (wall, patch.around(wall) & ~wall | OUTSIDE)], other, free & ~empty)
        threats = reader.threats(filled, patch.whole, view.other)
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
        ground = self.ground

        def safety(after: State) -> int:
            return (after.stand.other[-1][1] & after.stand.empty & ~ground.dame).bit_count()

        for point in bits(points & self.state.stand.empty):
            options = filter(None, (ground.play(self.state.of(color), point) for color in (1, -1)))
            for after in sorted(options, key=safety, reverse=True):
                if not any(self._reader.threats(after.stand, point, after.other)):
                    self.state = after
                    break


def united(sets: Iterable[int]) -> list[int]:
    """Those that overlap become one."""
    found: list[int] = []
    for points in sets:
        grown = points | sum(it for it in found if it & points)
        found = [*(it for it in found if not it & points), grown]
    return found


def _smothered(stand: Stand, view: State) -> Iterator[tuple[int, int]]:
    """The groups left with no liberty, and where they would capture dead stones beside them."""
    for stones, around in stand.other:
        if stones & view.other and not around & stand.empty:
            captures = 0
            for dead, beside in stand.own:
                if dead & around and not dead & view.own and not beside & OUTSIDE:
                    captures |= beside & stand.empty
            yield stones, captures
