"""One fight among the neutral points: who fills which, and what each side must then defend.

No living stone is captured here. The players stopped, so every threat is taken to have an answer.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gos_engine.rules.fights import WEAK_LIBERTIES, Patch, Reader, Stand, bits
from gos_engine.rules.room import Room, room_of

_FEW_POINTS = 3  # neutral ones. With no more, every order is searched
FEW_KEYS = 6  # with no more, every order of the keys is. With more, the most urgent is taken
_FIGHT_NODES, _PATCH_NODES = 3000, 12_000  # after which the first move that offers is played
_DEFENCES = 3  # tried inside the territory, against one threat
_LONGEST_DEFENCE = 2  # moves
_FIRST_MOVES = 6  # tried for a defence of more than one
_UNANSWERED = _LONGEST_DEFENCE + 2  # the worth of a threat that no defence meets
_UNBOUNDED = 1 << 20
_NOTHING = {1: 0, -1: 0}


class State(NamedTuple):
    stand: Stand
    color: int  # to move
    own: int  # its living stones
    other: int

    @property
    def living(self) -> int:
        return self.own | self.other

    def by_color(self) -> dict[int, int]:
        return {self.color: self.own, -self.color: self.other}

    def passed(self) -> "State":
        return State(self.stand.passed(), -self.color, self.other, self.own)

    def of(self, color: int) -> "State":
        return self if self.color == color else self.passed()


@dataclass
class Ground:
    """What all the fights of a patch share."""

    patch: Patch
    reader: Reader
    plain_reader: Reader  # which reads less deep
    owned: dict[int, int]
    dame: int
    disputed: int  # the neutral points that may yet become territory
    priced: int  # where a stone costs its owner a point. A false eye is lost already
    unsettled: int  # stones that nobody defends
    misread: int = 0  # stones that only `reader` took for unsettled. It is not trusted there
    nodes: int = _PATCH_NODES

    def play(self, state: State, move: int) -> State | None:
        """None for a move that is illegal, captures living stones or joins dead ones."""
        after = self.patch.play(state.stand, move)
        if not after or after.empty & state.other or after.other[-1][0] & ~state.own != move:
            return None
        return State(after._replace(ko=0), -state.color, state.other, state.own | move)

    def cost(self, stones: int) -> int:
        return (stones & self.priced).bit_count()


class _Choice(NamedTuple):
    worth: int  # to the side to move. Outside the window, it is only a bound
    after: State | None  # None for a pass
    floor: int
    ceiling: int

    def serves(self, floor: int, ceiling: int) -> bool:
        worth = self.worth
        return (worth > self.floor or worth <= floor) and (worth < self.ceiling or worth >= ceiling)


class Fight:
    """Alpha-beta over a zone's keys: the neutral points that join or part groups, or enclose.

    It matters little who fills the other points, so those are taken as they come.
    """

    def __init__(self, ground: Ground, zone: int) -> None:
        self._ground, self._patch = ground, ground.patch
        self._dame, self._zone = zone & ground.dame, zone | ground.patch.around(zone)
        self._is_disputed = bool((self._dame | self._patch.around(self._dame)) & ground.disputed)
        self._rooms: dict[object, Room] = {}
        self._unsettled = ground.unsettled
        self._reader = ground.plain_reader if self._zone & ground.misread else ground.reader
        self._chosen: dict[object, _Choice] = {}
        self._threats: dict[object, tuple[int, int] | None] = {}
        self._answers: dict[object, list[State]] = {}
        self._nodes, self._is_small = 0, False

    def room(self, state: State) -> Room:
        if not self._is_disputed:
            return Room(self._dame & ~state.living, _NOTHING, _NOTHING, [])
        living = state.by_color()
        if (key := (living[1], living[-1])) not in self._rooms:
            self._rooms[key] = room_of(self._patch, self._dame, living, self._ground.owned)
        return self._rooms[key]

    def points(self, state: State) -> int:
        """What the mover has enclosed, less what it has paid."""
        return self.room(state).points(state.color) - self._ground.cost(state.own)

    def keys(self, state: State) -> int:
        room = self.room(state)
        pressed = room.blocks[state.color] and self._patch.around(state.other & self._dame)
        return self._links(state) | sum(room.keys) | room.blocks[state.color] & pressed

    def ending(self, start: State) -> State:
        self._nodes = allowed = min(_FIGHT_NODES, self._ground.nodes)
        state, passed = self._secured(self._secured(start)), False
        while True:
            self._is_small = (self.room(state).open & state.stand.empty).bit_count() <= _FEW_POINTS
            searches = self._nodes > 0 and self.keys(state).bit_count() <= FEW_KEYS
            after = self._choose(state, passed, searches, -_UNBOUNDED, _UNBOUNDED).after
            if passed and not after:
                self._ground.nodes -= allowed - self._nodes
                return self._thinned(start, state)
            state, passed = after or state.passed(), not after

    def _secured(self, state: State) -> State:
        """After the mover has met the threats that earlier fights left, or has passed."""
        while threat := self._threat(state.passed()):
            if defences := self._defences(state):
                return min(defences, key=lambda it: bool(self._threat(it.passed())))
            self._unsettled |= threat[0]
            for known in self._chosen, self._threats, self._answers:
                known.clear()
        return state.passed()

    def _choose(
        self, state: State, passed: bool, searches: bool, floor: int, ceiling: int
    ) -> _Choice:
        key = state[1:], passed, searches, self._is_small
        if (known := self._chosen.get(key)) and (not searches or known.serves(floor, ceiling)):
            return known
        self._nodes -= 1
        best = _Choice(-_UNBOUNDED, None, floor, ceiling)
        branches = searches and (self._is_small or self.keys(state))
        for after in self._options(state, passed):
            reply = after or state.passed()
            if passed and not after:
                worth = self._holding(state) - self._holding(reply)
            elif reply.color == state.color:
                worth = self._choose(reply, False, searches, floor, ceiling).worth
            else:
                worth = -self._choose(reply, not after, searches, -ceiling, -floor).worth
            if worth > best.worth:
                best, floor = best._replace(worth=worth, after=after), max(floor, worth)
            if floor >= ceiling or not branches or self._nodes <= 0:
                break
        self._chosen[key] = best
        return best

    def _holding(self, state: State) -> int:
        """The mover's points. It may not save one by getting beyond defence."""
        is_held = all(map(self._is_answered, self._safe_fillings(state.passed())))
        return self.points(state) - (0 if is_held else _UNANSWERED)

    def _options(self, state: State, passed: bool) -> Iterator[State | None]:
        if defences := self._defences(state):
            yield from defences
            return
        keys = self.keys(state)
        for after in filter(self._is_answered, self._safe_fillings(state)):
            yield after
            if not after.other & keys and not self._is_small:
                return
        yield self._last_filling(state) or self._last_filling(state.passed()) if passed else None

    def _last_filling(self, state: State) -> State | None:
        """Where both would pass, a neutral point is filled even if that takes a defence first."""
        for after in self._fillings(state):
            for safe in self._defences(after.passed()) if self._threat(after) else [after]:
                if self._is_answered(safe):
                    return safe
        return None

    def _safe_fillings(self, state: State) -> Iterator[State]:
        return (after for after in self._fillings(state) if not self._threat(after))

    def _fillings(self, state: State) -> Iterator[State]:
        """Borders, then the links of the groups that have fewest, then the weakest's liberties."""
        empty, links, room = state.stand.empty, self._links(state), self.room(state)
        dame, lasting = room.open & empty, empty & ~self._ground.dame
        theirs, joins, fills = self._ground.owned[-state.color], [], []
        for is_own, chains in enumerate((state.stand.other, state.stand.own)):
            for stones, around in chains:
                if around & dame and stones & state.living:
                    fills.append(((around & empty).bit_count(), is_own, around & dame))
                    if (kept := (around & lasting).bit_count()) <= WEAK_LIBERTIES:
                        joins.append(((around & links).bit_count(), kept, -is_own, around & links))
        by_urgency = [*room.keys, room.blocks[state.color]]
        by_urgency += [it[-1] for it in (*sorted(joins), *sorted(fills))]
        for move in dict.fromkeys(move for points in by_urgency for move in bits(points & empty)):
            near = self._patch.near[move]
            invades = near & theirs and not near & state.living
            if (
                near & (state.other | self._dame)
                and not invades
                and (after := self._ground.play(state, move))
            ):
                yield after

    def _links(self, state: State) -> int:
        """Only those of a group that will be weak without the neutral points."""
        empty, found = state.stand.empty, 0
        dame, lasting = self.room(state).open & empty, empty & ~self._ground.dame
        for chains in state.stand.own, state.stand.other:
            once = twice = needed = 0
            for _, around in chains:
                if beside := around & dame:
                    twice |= once & beside
                    once |= beside
                    if (around & lasting).bit_count() <= WEAK_LIBERTIES:
                        needed |= beside
            found |= twice & needed
        return found

    def _threat(self, state: State) -> tuple[int, int] | None:
        """A group that the side to move can capture, and the first move."""
        if (key := state[1:]) not in self._threats:
            prized = state.other
            if unsettled := prized & self._unsettled:
                prized &= ~sum(stones for stones, _ in state.stand.other if stones & unsettled)
            found = self._reader.threats(state.stand, self._zone, prized)
            self._threats[key] = next(found, None)
        return self._threats[key]

    def _is_answered(self, state: State) -> bool:
        return not self._threat(state.passed()) or bool(self._defences(state))

    def _defences(self, state: State) -> list[State]:
        """The shortest ways to end every threat. A second move stands for one made beforehand."""
        if (key := state[1:]) not in self._answers:
            found, paid = dict[object, State](), self._ground.cost(state.own)
            owned = self._ground.owned[state.color] & self._zone & state.stand.empty
            has_two_free = (owned & ~self._ground.priced).bit_count() > 1  # false eyes
            for moves in range(1, _LONGEST_DEFENCE + 1):
                for after in self._ways(state, moves):
                    found[after[1:]] = after
                    if (
                        sum(self._ground.cost(it.other) > paid for it in found.values())
                        >= _DEFENCES
                    ):
                        break
                if found and not has_two_free:
                    break
            self._answers[key] = list(found.values())
        return self._answers[key]

    def _ways(self, state: State, moves: int) -> Iterator[State]:
        """The defences of so many moves, those that cost nothing first."""
        if not (threat := self._threat(state.passed())):
            return
        ground, (target, attack) = self._ground, threat
        nearby = bits(self._patch.near[attack] & state.stand.empty & self._patch.whole)
        points = dict.fromkeys([attack, *self._reader.answers(state.stand, target), *nearby])
        allowed = (
            it for it in sorted(points, key=ground.cost) if not it & ground.owned[-state.color]
        )
        tries = filter(None, (ground.play(state, point) for point in allowed))
        if moves == 1:
            yield from (after for after in tries if not self._threat(after))
        else:
            for after in itertools.islice(tries, _FIRST_MOVES):
                yield from self._ways(after.passed(), moves - 1)

    def _thinned(self, start: State, end: State) -> State:
        """Without the defences that later moves made needless, and with one that does for two."""
        for color in 1, -1:
            while thinner := next(self._cheaper(start, end.of(color)), None):
                end = thinner
        return end

    def _cheaper(self, start: State, end: State) -> Iterator[State]:
        cost = self._ground.cost
        paid = list(bits(end.own & ~start.living & self._ground.priced))
        for saved in *paid, *map(sum, itertools.combinations(paid, 2)):
            if state := self._replayed(start, end, saved):
                for it in (
                    self._ways(state, 1) if self._threat(state.passed()) else [state.passed()]
                ):
                    if cost(it.other) < cost(end.own) and not self._threat(it.passed()):
                        yield it

    def _replayed(self, state: State, end: State, without: int) -> State | None:
        """The moves that lead to `end` but for some, in any order in which they can be played."""
        moves = end.living & ~state.living & ~without
        while before := moves:
            for move in bits(moves & state.stand.empty):
                mover = state.of(end.color if move & end.own else -end.color)
                if after := self._ground.play(mover, move):
                    state, moves = after, moves ^ move
            if moves == before:
                return None
        return state.of(end.color)
