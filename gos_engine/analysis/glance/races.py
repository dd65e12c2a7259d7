"""What `kernels/races.py` works out, on a `Scene`. Tests hold one against the other."""

import itertools

import numpy as np

from gos_engine.analysis.glance.features import Chain, Scene
from gos_engine.kernels import inputs


def _armies(scene: Scene, features: list[int]) -> list[Chain]:
    """In the order of their first points. An empty region is one by itself."""
    safe = {
        color: sum(1 << point for point, found in enumerate(features) if found & 3 * cutter)
        for color, cutter in ((1, inputs.ENEMY_MOVE), (-1, inputs.OWN_MOVE))
    }
    leaders = list(range(len(scene.chains)))
    for (first, one), (second, other) in itertools.combinations(enumerate(scene.chains), 2):
        shared = one.liberties & other.liberties if one.color == other.color else 0
        if shared and (shared.bit_count() > 1 or shared & safe[one.color]):
            kept, dropped = sorted((leaders[first], leaders[second]))
            leaders = [kept if leader == dropped else leader for leader in leaders]
    armies: dict[int, Chain] = {}
    for leader, chain in zip(leaders, scene.chains, strict=True):
        army = armies.setdefault(leader, Chain(chain.color, []))
        army.points += chain.points
        army.members |= chain.members
        army.border |= chain.border
        army.liberties |= chain.liberties
    return list(armies.values())


class Races:
    """The `sets` and `tallies` of a leaf."""

    def __init__(self, scene: Scene, features: list[int]) -> None:
        armies, size = _armies(scene, features), len(features)
        self.sets = np.zeros((2, size), np.int64)
        for numbers, sets in zip(self.sets, (scene.chains, armies), strict=True):
            for number, each in enumerate(sets):
                numbers[each.points] = number
        self.tallies = np.zeros((size, inputs.TALLIES), np.int64)
        self._beside = {1: 0, -1: 0, 0: 0}
        for army in armies:
            self._beside[army.color] |= army.liberties
        self._eye_spaces = [it.members for it in armies if not it.color and scene.encloser(it)]
        for army in (army for army in armies if army.color):
            foes = [it for it in armies if it.color == -army.color and it.members & army.border]
            self._count(army, max(foes, key=lambda it: len(it.points), default=None))
        for chain in scene.chains:
            self.tallies[chain.points, inputs.GROUP_LIBERTIES] = chain.liberties.bit_count()
        self._count_around(scene)
        self.tallies = self.tallies.clip(-inputs.MOST, inputs.MOST)

    def _count(self, army: Chain, rival: Chain | None) -> None:
        liberties = army.liberties
        found = {
            inputs.STONES: len(army.points),
            inputs.LIBERTIES: liberties.bit_count(),
            inputs.PRIVATE: (liberties & ~self._beside[-army.color]).bit_count(),
            inputs.ENCLOSED: (liberties & sum(self._eye_spaces)).bit_count(),
            inputs.EYE_SPACES: sum(bool(liberties & space) for space in self._eye_spaces),
        }
        if rival:
            shared = (liberties & rival.liberties).bit_count()
            margin = liberties.bit_count() - rival.liberties.bit_count()
            found |= {
                inputs.RIVAL_EYE_SPACES: sum(bool(rival.liberties & it) for it in self._eye_spaces),
                inputs.SHARED: shared,
                inputs.MARGIN: margin,
                inputs.ATTACK: margin - shared,
                inputs.DEFENCE: margin + shared,
            }
        self.tallies[np.ix_(army.points, list(found))] = list(found.values())

    def _count_around(self, scene: Scene) -> None:
        empty, tallies = scene.held[0], self.tallies
        for place, counted in (
            (inputs.OWN_GAIN, empty & ~self._beside[1]),
            (inputs.ENEMY_GAIN, empty & ~self._beside[-1]),
            (inputs.OPEN, empty),
            (inputs.NEIGHBOURS, -1),
        ):
            tallies[:, place] = [(near & counted).bit_count() for near in scene.touching]
        tallies[tallies[:, inputs.STONES] > 0, inputs.OWN_GAIN : inputs.OPEN] = 0
        tallies[:, inputs.PARITY] = (self._beside[1] & self._beside[-1]).bit_count() & 1
