"""The defences that players leave unplayed before a count by territory.

The two sides take turns at the neutral points. A side whose living stones come under threat defends
them, inside its territory if nothing else will do, and that costs it the point. Most neutral points
threaten nothing. The rest fall into small fights, and each is searched apart. Last, a side that
is now too short of liberties to capture dead stones must forestall their living in seki.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gos_engine.rules.board import Board
from gos_engine.rules.borders import Shares, patches
from gos_engine.rules.fights import OUTSIDE, Reader, Stand, bits

_OPEN_POINTS = 20  # a larger neutral region is no ending, but a game that is yet to be played
_ZONE_POINTS = 200  # nor is a larger fight, with its stones, whose search would go too deep
_FEW_POINTS = 7  # a fight with no more is searched in full, and a larger one a move at a time
_FIGHT_NODES, _PATCH_NODES = 3000, 12_000  # after which the first move that offers is played
_DEFENCES = 3  # tried inside the territory, against one threat
_UNBOUNDED = 1 << 20


class Premises(NamedTuple):
    """What is known of a board before its ending is read, as sets of points."""

    territory: set[int]
    filled: set[int]  # its false eyes
    unsettled: set[int]  # stones whose defences are not charged
    lifted: set[int]  # where stones of resumed play were taken back, defences among them


def forced_defences(board: Board, dead: set[int], premises: Premises) -> set[int]:
    """Where each side must play inside its territory, once it has filled its false eyes."""
    found: set[int] = set()
    for patch in patches(board, premises.territory):
        if patch.points(premises.territory):
            found.update(patch.indices(_Endgame(Shares.of(patch, dead), premises).defences()))
    return found


class _State(NamedTuple):
    stand: Stand
    color: int  # to move
    own: int  # its living stones
    other: int
    lost: int = 0  # stones that cannot be saved. They were left alive, so nobody takes them

    @property
    def living(self) -> int:
        return self.own | self.other

    def passed(self) -> "_State":
        return _State(self.stand.passed(), -self.color, self.other, self.own, self.lost)

    def of(self, color: int) -> "_State":
        return self if self.color == color else self.passed()


class _Endgame:
    def __init__(self, shares: Shares, premises: Premises) -> None:
        self.patch = patch = shares.patch
        self.reader, self.nodes = Reader(patch), _PATCH_NODES
        small = (part for part in patch.parts(shares.neutral) if part.bit_count() <= _OPEN_POINTS)
        self.owned, self.dame = shares.owned, shares.strips() & sum(small)
        self.inner, filled, unsettled, lifted = map(patch.points, premises)
        black, white = (
            patch.stones[color] & ~filled | filled & self.owned[color] for color in (1, -1)
        )
        own, other, empty, _ = patch.stand(black, white)
        taken = sum(
            it for it, around in own + other if not it & ~shares.dead and not around & empty
        )
        living = ~shares.dead | filled
        stand = patch.stand(black & ~taken, white & ~taken)
        state = _State(stand, 1, black & living, white & living)
        # The players saw what can be captured already, and let it be. It is unsettled, not charged.
        for view in state, state.passed():
            for stones, _ in self.reader.threats(view.stand, patch.whole, view.other):
                if not patch.around(stones) & lifted:
                    unsettled |= stones
        self._state = state._replace(lost=unsettled)

    def defences(self) -> int:
        """Players who stop see no gain in moving first, so a side pays only what it must anyway."""
        zones, found = self._zones(), 0
        self._fill(self.dame & ~sum(zones))
        for zone in (it for it in zones if it.bit_count() <= _ZONE_POINTS):
            fight, before = _Fight(self, zone), self._state.living
            endings = [fight.ending(self._state.of(color)) for color in (1, -1)]
            for owned in self.owned.values():
                paid = (it.living & ~before & owned & self.inner for it in endings)
                found |= min(paid, key=int.bit_count)
            self._state = min(endings, key=lambda it: (it.living & self.inner).bit_count())
        return found | self._against_seki(self._state) | self._against_seki(self._state.passed())

    def _against_seki(self, state: _State) -> int:
        """Where the mover would add to its dead stones, so that they could not be captured."""
        stand, found = state.stand, 0
        for stones, around in stand.own:
            if not stones & state.own and self.reader.is_weak(stand, around):
                moves = bits(around & stand.empty & self.inner)
                found |= next((move for move in moves if self._revives(state, move)), 0)
        return found

    def _revives(self, state: _State, move: int) -> bool:
        """The stones have nowhere to run, and the walls around are too short of liberties."""
        if not (after := self.patch.play(state.stand, move)):
            return False
        (stones, around), shared = after.other[-1], 0
        for wall, beside in after.own:
            if wall & around & state.other & ~state.lost and self.reader.is_weak(after, beside):
                shared |= beside & after.empty
        liberties = around & after.empty
        if stones & state.own or liberties & ~shared:
            return False
        can_run = self.patch.around(liberties) & after.empty & ~liberties
        return not can_run and not self.reader.approach(after, stones, shared)

    def play(self, state: _State, move: int) -> _State | None:
        """None for a move that is illegal, captures living stones or joins dead ones."""
        after = self.patch.play(state.stand, move)
        if not after or after.empty & state.other or after.other[-1][0] & ~state.own != move:
            return None
        return _State(after._replace(ko=0), -state.color, state.other, state.own | move, state.lost)

    def _zones(self) -> list[int]:
        """The fights: around the groups that would fall if the enemy had every neutral point."""
        patch, state, dame = self.patch, self._state, self.dame
        empty = dame & state.stand.empty
        seeds = []
        for view in state, state.passed():
            own, other, free, _ = view.stand
            filled = Stand([*own, (empty, patch.around(empty) | OUTSIDE)], other, free & ~empty)
            threats = self.reader.threats(filled, patch.whole, view.other)
            for stones, move in *threats, *_smothered(filled, view):
                liberties = patch.around(stones) & (free | dame)
                if patch.around(liberties & self.owned[-view.color]) & state.lost:
                    continue
                # A weak friend that it could join brings its own neutral points into the fight.
                friends = sum(
                    friend
                    for friend, around in other
                    if around & liberties and self.reader.is_weak(filled, around)
                )
                seeds.append(stones | liberties | move | patch.around(move | friends) & dame)
        zones: list[int] = []
        for seed in seeds:
            grown = seed & patch.whole | patch.around(seed & dame) & dame
            grown |= sum(zone for zone in zones if zone & grown)
            zones = [*(zone for zone in zones if not zone & grown), grown]
        return zones

    def _fill(self, points: int) -> None:
        """Give each point that is in no fight to the side that is the safer there."""

        def safety(after: _State) -> int:
            return (after.stand.other[-1][1] & after.stand.empty & ~self.dame).bit_count()

        for point in bits(points & self._state.stand.empty):
            options = filter(None, (self.play(self._state.of(color), point) for color in (1, -1)))
            for after in sorted(options, key=safety, reverse=True):
                if not any(self.reader.threats(after.stand, point, after.other)):
                    self._state = after
                    break


def _smothered(stand: Stand, view: _State) -> Iterator[tuple[int, int]]:
    """The groups left with no liberty beside dead stones, and where they would capture those."""
    for stones, around in stand.other:
        if stones & view.other and not around & stand.empty:
            for dead, beside in stand.own:
                if dead & around and not dead & view.own and not beside & OUTSIDE:
                    yield stones, beside & stand.empty


_Choice = tuple[int, _State | None]  # its worth to the side to move, and the next state or a pass


class _Fight:
    """Alpha-beta over a zone's neutral points. Past its depth, each side takes its first option."""

    def __init__(self, game: _Endgame, zone: int) -> None:
        self._game, self._patch = game, game.patch
        self._dame, self._zone = zone & game.dame, zone | game.patch.around(zone)
        self._chosen: dict[object, _Choice] = {}
        self._threats: dict[object, tuple[int, int] | None] = {}
        self._nodes = 0

    def ending(self, state: _State) -> _State:
        self._nodes = allowed = min(_FIGHT_NODES, self._game.nodes)
        if self._threat(state) and not self._threat(state.passed()):
            state = state.passed()
        passed = False
        while True:
            left = (self._dame & state.stand.empty).bit_count()
            depth = 0 if self._nodes <= 0 else _UNBOUNDED if left <= _FEW_POINTS else 1
            _, after = self._choose(state, passed, depth, -_UNBOUNDED, _UNBOUNDED)
            if passed and not after:
                self._game.nodes -= allowed - self._nodes
                return state
            state, passed = after or state.passed(), not after

    def _worth(self, state: _State) -> int:
        inner = self._game.inner
        return (state.other & inner).bit_count() - (state.own & inner).bit_count()

    def _choose(self, state: _State, passed: bool, depth: int, floor: int, ceiling: int) -> _Choice:
        key = state[1:], passed, min(depth, 2), (floor, ceiling) if depth else None
        if key in self._chosen:
            return self._chosen[key]
        self._nodes -= 1
        best: _Choice = -_UNBOUNDED, None
        for after in self._options(state):
            if passed and not after:
                worth = self._worth(state)
            elif after and after.color == state.color:
                worth, _ = self._choose(after, False, depth, floor, ceiling)
            else:
                reply = after or state.passed()
                worth = -self._choose(reply, not after, max(depth - 1, 0), -ceiling, -floor)[0]
            if worth > best[0]:
                best, floor = (worth, after), max(floor, worth)
            if floor >= ceiling or not depth or self._nodes <= 0:
                break
        self._chosen[key] = best
        return best

    def _threat(self, state: _State) -> tuple[int, int] | None:
        """A group that the side to move can capture, and the first move."""
        if (key := state[1:]) not in self._threats:
            found = self._game.reader.threats(state.stand, self._zone, state.other & ~state.lost)
            self._threats[key] = next(found, None)
        return self._threats[key]

    def _options(self, state: _State) -> Iterator[_State | None]:
        if threat := self._threat(state.passed()):
            yield from self._defences(state, *threat)
        else:
            yield from self._fillings(state)
            yield None

    def _fillings(self, state: _State) -> Iterator[_State]:
        """The safe moves on neutral points, beside the weakest groups first."""
        game, stand = self._game, state.stand
        dame = self._dame & stand.empty
        by_urgency = sorted(
            ((around & stand.empty).bit_count(), is_own, around & dame)
            for is_own, chains in enumerate((stand.other, stand.own))
            for stones, around in chains
            if around & dame and stones & state.living
        )
        for move in dict.fromkeys(move for *_, points in by_urgency for move in bits(points)):
            borders = self._patch.near[move] & (state.other | self._dame)
            if borders and (after := game.play(state, move)) and not self._threat(after):
                yield after

    def _defences(self, state: _State, target: int, attack: int) -> Iterator[_State]:
        """The moves that end every threat. Failing that, one that ends this, with the turn kept."""
        game = self._game
        nearby = bits(self._patch.near[attack] & state.stand.empty & self._patch.whole)
        moves = dict.fromkeys([attack, *game.reader.answers(state.stand, target), *nearby])
        partial, inner, is_met = [], 0, False
        for move in sorted(moves, key=lambda move: bool(move & game.inner)):
            if move & game.owned[-state.color] or not (after := game.play(state, move)):
                continue
            if self._threat(after):
                partial.append((move, after))
                continue
            yield after
            is_met, inner = True, inner + bool(move & game.inner)
            if inner == _DEFENCES:
                break
        if not is_met:
            saved = (
                it for move, it in partial if not game.reader.attack(it.stand, target | move, 0)
            )
            after = next(saved, None)
            yield after.passed() if after else state._replace(lost=state.lost | target)
