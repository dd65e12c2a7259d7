"""The last moves of a game on a flat board, as the network of `foresight.py` plays them.

No living stone is captured, and no dead one is saved.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gos_engine.rules.board import Board
from gos_engine.rules.fights import Patch, Stand, bits
from gos_engine.rules.foresight import (
    MOST_LIBERTIES,
    MOST_LIBERTIES_AFTER,
    Sight,
    foresee,
    point_codes,
)

_LONGEST = 70  # moves
_CANDIDATES = 3  # moves that are tried, when the likeliest turns out to lose something
_LOSS = 0.6  # points


class Stage(NamedTuple):
    stand: Stand
    color: int  # to move
    dead: int  # those of the marked stones that are still there
    taken: int  # Black's prisoners less White's, not counting marked stones
    sight: Sight  # by flat index
    margin: float  # Black's territory and prisoners less White's, as foreseen


class Ending(NamedTuple):
    board: Board
    dead: set[int]
    prisoners: int  # Black's less White's, of the stones that were played in it


class LastMoves:
    def __init__(self, board: Board, dead: set[int]) -> None:
        self._topology = board.topology
        self._patch = patch = Patch(board, range(board.topology.size))
        self._dead = patch.points(dead)
        self._living = (patch.stones[1] | patch.stones[-1]) & ~self._dead

    def start(self, color: int) -> Stage:
        stones = self._patch.stones
        return self._stage(self._patch.stand(stones[color], stones[-color]), color, self._dead, 0)

    def ending(self, stage: Stage) -> Ending | None:
        """None if it goes on too long."""
        passed = False
        for _ in range(_LONGEST):
            stage, before = self._next(stage), stage
            if passed and stage.stand.empty == before.stand.empty:
                return self._ended(stage)
            passed = stage.stand.empty == before.stand.empty
        return None

    def _ended(self, stage: Stage) -> Ending:
        board, dead, prisoners = Board(self._topology), set[int](), stage.taken
        for side, chains in (1, stage.stand.own), (-1, stage.stand.other):
            for chain, _ in chains:
                stones = self._patch.indices(chain)
                for stone in stones:
                    board.put(stone, side * stage.color)
                seems_dead = side * stage.sight.owners[stones[0]] < 0
                if chain & stage.dead or (seems_dead and not chain & self._living):
                    dead.update(stones)
                    prisoners -= side * stage.color * (chain & ~stage.dead).bit_count()
        return Ending(board, dead, prisoners)

    def _next(self, stage: Stage) -> Stage:
        tried: list[Stage] = []
        for after in itertools.islice(self._options(stage), _CANDIDATES):
            if (stage.margin - after.margin) * stage.color < _LOSS:
                return after
            tried.append(after)
        return max(tried, key=lambda it: it.margin * stage.color)

    def _options(self, stage: Stage) -> Iterator[Stage]:
        patch, (stand, color, dead, taken, sight, _) = self._patch, stage
        logits = np.append(sight.moves, np.float32(0))
        for index in np.argsort(-logits, kind="stable").tolist():
            point = patch.points([index])
            if not point:
                yield self._stage(stand.passed(), -color, dead, taken)
            elif point & stand.empty and (after := patch.play(stand, point)):
                captured, joined = after.empty & ~stand.empty, after.other[-1][0]
                if not captured & self._living and not (joined & dead and joined & self._living):
                    prisoners = (captured & ~dead).bit_count()
                    yield self._stage(after, -color, dead & ~captured, taken + color * prisoners)

    def _stage(self, stand: Stand, color: int, dead: int, taken: int) -> Stage:
        patch = self._patch
        stones, own, other, ko, marked = np.zeros((5, self._topology.size), np.int8)
        for side, chains in (1, stand.own), (-1, stand.other):
            for chain, around in chains:
                liberties = (around & stand.empty).bit_count()
                stones[patch.indices(chain)] = side * min(liberties, MOST_LIBERTIES)
        for counts, view in (own, stand._replace(ko=0)), (other, stand.passed()):
            for point in bits(stand.empty & patch.whole):
                if after := patch.play(view, point):
                    liberties = (after.other[-1][1] & after.empty).bit_count()
                    counts[patch.indices(point)] = min(liberties, MOST_LIBERTIES_AFTER)
        ko[patch.indices(stand.ko)] = marked[patch.indices(dead)] = 1
        codes = point_codes(stones, own, other, ko > 0, marked > 0)
        sight = Sight(*(it.ravel() for it in foresee(codes.reshape(self._topology.shape))))
        # The lead has a point for each living stone, and dead ones lie in the territory.
        lead = math.fsum(sight.shares.tolist()) - int(np.sign(stones)[marked == 0].sum())
        return Stage(stand, color, dead, taken, sight, color * lead + taken)
