"""Which stones are dead where play has ended."""

from collections.abc import Callable

import numpy as np

from gos_engine.analysis.builtin.life import Owners, dead_stones_by, outrun_groups, unsure_groups
from gos_engine.analysis.builtin.reading import Reader
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position

Estimator = Callable[[Position], Owners]


def dead_at_the_end(
    position: Position, estimate: Estimator, interrupted: Callable[[], bool]
) -> list[int]:
    """Estimates misjudge capturing races, so the loser of one is lifted for a second look."""
    board, point = position.board, position.topology.point
    owners = _at_rest(position, estimate)
    reader = Reader(board.copy(), 3, interrupted)
    lost = [it.stones for it in unsure_groups(owners, board) if reader.is_lost(it.stones[0])]
    lost += [it.stones for it in outrun_groups(owners, board, interrupted)]
    if lost:
        lifted = position.copy()
        lifted.push(Setup(tuple((point(stone), 0) for stone in max(lost, key=len))))
        owners = _at_rest(lifted, estimate)
    return dead_stones_by(owners, board, interrupted)


def _at_rest(position: Position, estimate: Estimator) -> Owners:
    """Play has stopped, so neither side has the move: each gets it in one of two estimates."""
    owners = np.zeros(position.topology.size)
    for color in Color:
        resumed = position.copy()
        resumed.push(Setup(to_move=color))
        owners += estimate(resumed) / 2
    return owners
