"""The steps up to Normal: the network's first idea, among the points that a person would notice.

One dial, `sight`, makes them all. With little of it, a player looks at a few points near the last
move, misses what is further off and reads nothing. It still knows where a game is opened, and sees
a stone that it can take.
"""

import functools
import math
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.analysis.builtin.local import opponent_passes, recent_stones
from gos_engine.analysis.builtin.manners import PASS, SECURE, Manners, is_early_under_handicap
from gos_engine.analysis.builtin.rough import full_look, rough_owners
from gos_engine.analysis.glance.features import Scene
from gos_engine.analysis.glance.network import network_for
from gos_engine.kernels.inputs import SYMMETRIES
from gos_engine.kernels.odds import win_chance
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Topology

_FALLOFF = 3.0  # steps from the last move, over which the chance of noticing is squared
_FAR = 5  # steps; what is further off is noticed no less
_SEES_ATARI = 0.3  # the sight from which it never misses an atari on its own stones
_OVERLOOKED = 0.05  # scales the chance of noticing a point in the worse half, such as a bare edge
_READS = 0.35  # from which it reads ladders and sekis, looks from every side, and resigns
_OPENING_MOVES, _POINTS_AN_OPENING_MOVE = 4, 40
# In logits: the noise, and how far below the best it reaches. Early on there is more, which costs
# little. Without it, the same moves would get the same game.
_WHIM, _EARLY_WHIM = (0.3, 1.0), (1.0, 2.0)
_EARLY_MOVES = 8
# For each stone that a move takes or saves, up to three, by whether it reads: a beginner is greedy.
_FIGHT_LOGIT = {True: 1.0, False: 2.5}
_URGENT = 0.4  # a point with this share of the policy is needed, however safe its territory looks


class _Prospect(NamedTuple):
    """A `manners.Line`."""

    move: int
    value: float
    win_rate: float


@functools.lru_cache(maxsize=4096)
def _steps_from(topology: Topology, start: int) -> NDArray[np.int8]:
    steps = np.full(topology.size, _FAR, np.int8)
    ring = {start}
    for count in range(_FAR):
        steps[list(ring)] = count
        ring = {far for near in ring for far in topology.neighbours(near) if steps[far] == _FAR}
    return steps


class Turn:
    """One decision. For `clears_dead`, see `Manners`."""

    def __init__(
        self, position: Position, sight: float, rng: random.Random, interrupted: Callable[[], bool]
    ) -> None:
        self._position, self._sight, self._rng = position, sight, rng
        self._reads, self._interrupted = sight >= _READS, interrupted
        self._scene = scene = Scene(position)
        if self._reads:
            self._look = full_look(position, scene, interrupted)
        else:
            network = network_for(position.topology)
            features = scene.features(plane=network.plane)
            self._look = network.look(scene, features, [rng.randrange(SYMMETRIES)])
        self._urgent = self._urgent_point()

    def choice(self, clears_dead: bool) -> Choice:
        position = self._position
        move = self._best(self._open_points())
        lost = self._reads and self._win_rate() < 0.04
        # Where dead stones are left on the board, the game ends before the open points do.
        marks_dead = not (clears_dead and position.rules.counts_area)
        if move == PASS or lost or opponent_passes(position) or (marks_dead and self._looks_over()):
            owners = self._look.owners.astype(np.float64) * position.to_move
            if marks_dead or self._reads:
                owners = rough_owners(position, self._look, self._rng, self._interrupted)
            manners = Manners(position, owners, clears_dead, reads=self._reads)
            if not is_early_under_handicap(position):
                if lost and manners.should_resign(_Prospect(move, 0.0, self._win_rate())):
                    return Choice(resign=True)
                move = self._closing_move(manners, move)
            elif move != PASS and position.turn.passes and manners.accepts_end():
                move = PASS
        return Choice(None if move == PASS else position.topology.point(move))

    def _closing_move(self, manners: Manners, move: int) -> int:
        if move == self._urgent and not manners.concedes():
            return move
        if manners.accepts_end() or manners.concedes():
            return PASS
        if manners.closing and manners.clearing:
            return self._best(manners.clearing)
        if move != PASS and not manners.is_wasted(move):
            return move
        return self._best([at for at in self._empty_points() if not manners.is_wasted(at)])

    def _urgent_point(self) -> int | None:
        if not (points := self._empty_points()):
            return None
        logits = self._look.logits[points]
        top = int(logits.argmax())
        total = np.exp(logits - logits[top]).sum() + np.exp(self._look.pass_logit - logits[top])
        return points[top] if total * _URGENT < 1 else None

    def _looks_over(self) -> bool:
        return bool(np.abs(self._look.owners).mean() > SECURE)

    def _win_rate(self) -> float:
        position, look = self._position, self._look
        lead = look.lead - position.rules.white_bonus * position.to_move
        return win_chance(lead, look.spread, network_for(position.topology).plane)

    def _empty_points(self) -> list[int]:
        """All but its own eyes."""
        scene = self._scene
        spaces = (it for it in scene.chains if not it.color and not scene.is_own_eye(it))
        return [point for space in spaces for point in space.points]

    def _open_points(self) -> list[int]:
        """Those outside sure territory, and the last liberty of any group."""
        scene, owners = self._scene, self._look.owners.tolist()
        found = {point for _, point in scene.ataris()}
        found.update([] if self._urgent is None else [self._urgent])
        for space in (chain for chain in scene.chains if not chain.color):
            encloser = scene.encloser(space) if 3 * len(space.points) < len(owners) else 0
            if not scene.is_own_eye(space):
                found.update(at for at in space.points if owners[at] * encloser < SECURE)
        return sorted(found)

    def _best(self, points: list[int]) -> int:
        """The legal point that it likes best of those that it notices, or PASS if there is none."""
        rng, logits, chances = self._rng, self._look.logits.tolist(), self._chances()
        for point in sorted(points, key=logits.__getitem__)[: len(points) // 2]:
            chances[point] *= _OVERLOOKED
        for group, point in self._scene.ataris():
            logits[point] += _FIGHT_LOGIT[self._reads] * min(len(group.points), 3)
            chance = (self._sight / _SEES_ATARI) ** 2 if group.color > 0 else 1.0
            chances[point] = max(chances[point], chance)
        # Below 1 a point is noticed at once. If none is, it looks on until it finds one.
        delays = {point: max(rng.random() / chances[point], 1.0) for point in points}
        order = sorted(points, key=lambda point: (delays[point], -logits[point]))
        legal = filter(self._position.is_legal_index, order)
        if (best := next(legal, PASS)) == PASS:
            return PASS
        noise, reach = _EARLY_WHIM if self._is_early() else _WHIM
        likely = [best]
        for point in legal:
            if delays[point] > 1 or logits[point] < logits[best] - reach:
                break
            likely.append(point)
        weights = [math.exp((logits[point] - logits[best]) / noise) for point in likely]
        return rng.choices(likely, weights)[0]

    def _is_early(self) -> bool:
        board = self._position.board
        return board.stone_count < min(_EARLY_MOVES, board.topology.size / 10)

    def _chances(self) -> list[float]:
        """Of noticing each point."""
        position, topology = self._position, self._position.topology
        opening = min(_OPENING_MOVES, topology.size // _POINTS_AN_OPENING_MOVE)
        own = sum(len(chain.points) for chain in self._scene.chains if chain.color > 0)
        if own < opening and len(position.actions) < 4 * opening:
            return [1.0] * topology.size
        last = recent_stones(position, 1)
        steps = _steps_from(topology, last[0]) if last else np.full(topology.size, _FALLOFF)
        chances: list[float] = (self._sight ** (1 + (steps - 1) / _FALLOFF)).tolist()
        return chances
