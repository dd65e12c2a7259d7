"""A player that reads only around the stones."""

import itertools
import random
from collections.abc import Callable

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import READING_SECONDS, in_background, until
from gos_engine.analysis.builtin.enclosures import enclosed_points, margin
from gos_engine.analysis.builtin.local import (
    URGENT,
    LocalJudge,
    lost_stones,
    opponent_passes,
    recent_stones,
)
from gos_engine.analysis.builtin.manners import Manners, is_early_under_handicap
from gos_engine.analysis.builtin.rough import rough_owners
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position

# With more moves than this to make up, playing on against an opponent who only passes is not Go.
_HOPELESS = 30
_RECENT_WALLS = 40  # the latest stones, beside which a point to enclose is looked for

Ranking = list[tuple[float, int]]


class LocalPlayer:
    """`reach` is how far it reads (see `Reader`), and `noise` how much chance sways quiet moves.

    For `clears_dead`, see `Manners`.
    """

    def __init__(self, name: str, reach: int, noise: float, seed: int | None) -> None:
        self.name = name
        self.clears_dead = True
        self._reach = reach
        self._noise = noise
        self._rng = random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        return await self.choose_within(position, limit.at_most or READING_SECONDS)

    async def choose_within(self, position: Position, seconds: float) -> Choice:
        limit = 0.8 * min(seconds, READING_SECONDS)
        return await in_background(lambda stop: self._decide(position, until(stop, limit)))

    async def close(self) -> None:
        pass

    def _decide(self, position: Position, interrupted: Callable[[], bool]) -> Choice:
        ranked = self._ranked(LocalJudge(position, self._reach, self._rng, interrupted))
        if not ranked or position.turn.passes >= 2:
            return Choice()
        if position.topology.size > SEARCH_POINTS:
            move = _move_in_the_open(position, ranked, interrupted)
        else:
            move = self._move_with_manners(position, ranked, interrupted)
        return Choice(None if move is None else position.topology.point(move))

    def _ranked(self, judge: LocalJudge) -> Ranking:
        return judge.ranked(self._noise)

    def _move_with_manners(
        self, position: Position, ranked: Ranking, interrupted: Callable[[], bool]
    ) -> int | None:
        board = position.board
        # Under area rules, a wasted move does no harm until it keeps the opponent waiting.
        may_cost = not position.rules.counts_area and 5 * board.stone_count > board.topology.size
        if not opponent_passes(position) and (not may_cost or is_early_under_handicap(position)):
            return ranked[0][1]
        manners = Manners(
            position, rough_owners(position, self._rng, interrupted), self.clears_dead
        )
        useful = [(worth, move) for worth, move in ranked if not manners.is_wasted(move)]
        if not useful or manners.concedes() or (useful[0][0] < URGENT and manners.accepts_end()):
            return None
        return useful[0][1]


def _move_in_the_open(
    position: Position, ranked: Ranking, interrupted: Callable[[], bool]
) -> int | None:
    """A huge board is never played out, so a pass is accepted as soon as the count would win."""
    worth, move = ranked[0]
    if worth >= URGENT or not opponent_passes(position):
        return move
    board, color, rules = position.board, position.to_move, position.rules
    # The count takes its own lost stones for dead, and does not rely on the opponent's being so.
    lost = {stone for stone in lost_stones(board, interrupted) if board.at(stone) == color}
    lead = margin(position, lost) * color
    if lead > 0:
        return None
    if not rules.counts_area:
        return _enclosing_move(position) if lead >= -_HOPELESS / 3 else None
    # Each stone gains a point. Territory is left out, or enclosing enough would end the game.
    stones = sum(found for _, found in board.cells.items())
    return move if max(lead, (stones - rules.white_bonus) * color) >= -_HOPELESS else None


def _enclosing_move(position: Position) -> int | None:
    """The next stone around the point that is nearest to being enclosed."""
    board, topology = position.board, position.topology
    ends = (sorted({0, side - 1}) for side in topology.shape)
    eyes = set(map(topology.index, itertools.product(*ends)))
    eyes.update(*map(topology.neighbours, recent_stones(position, _RECENT_WALLS)))
    gaps = []
    for eye in sorted(eyes - enclosed_points(board, set()).keys()):
        wall = topology.neighbours(eye)
        if not board.at(eye) and all(board.at(stone) != -position.to_move for stone in wall):
            gaps.append([point for point in wall if not board.at(point)])
    moves = (point for gap in sorted(gaps, key=len) for point in gap)
    return next(filter(position.is_legal_index, moves), None)
