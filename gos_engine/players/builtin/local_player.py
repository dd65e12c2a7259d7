"""Playing on a board too large for the network, by reading only around the stones."""

import itertools
import random
from collections.abc import Callable
from typing import NamedTuple

from gos_engine.analysis.builtin.enclosures import enclosed_points, margin
from gos_engine.analysis.builtin.local import (
    URGENT,
    LocalJudge,
    lost_stones,
    opponent_passes,
    recent_stones,
)
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position

# With more moves than this to make up, playing on against an opponent who only passes is not Go.
_HOPELESS = 30
_RECENT_WALLS = 40  # the latest stones, beside which a point to enclose is looked for
_CARELESS_NOISE = 12.0  # about all that shape and nearness to the last move are worth

Ranking = list[tuple[float, int]]


class Reading(NamedTuple):
    reach: int  # see `Reader`
    noise: float  # how much chance sways quiet moves
    oversight: float = 0.0  # the share of turns on which it overlooks every capture and rescue


def local_choice(
    position: Position, reading: Reading, rng: random.Random, interrupted: Callable[[], bool]
) -> Choice:
    judge = LocalJudge(position, reading.reach, rng, interrupted)
    if reading.oversight and rng.random() < reading.oversight:
        fights = judge.fights()
        ranked = sorted(judge.ranked(_CARELESS_NOISE), key=lambda it: it[1] in fights)
    else:
        ranked = judge.ranked(reading.noise)
    if not ranked or position.turn.passes >= 2:
        return Choice()
    move = _move_in_the_open(position, ranked, interrupted)
    return Choice(None if move is None else position.topology.point(move))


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
