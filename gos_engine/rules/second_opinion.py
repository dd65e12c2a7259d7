"""The count by territory that ships: what reading finds, unless the network shows it to be wrong.

On the usual flat boards the network foresees the count at a glance. Where reading found another,
the network plays the last moves itself, and that ending is taken if it bears the glance out.
"""

from collections.abc import Iterable

from gos_engine.rules.areas import ListedRegions, areas
from gos_engine.rules.board import Board
from gos_engine.rules.color import Color
from gos_engine.rules.last_moves import Ending, LastMoves
from gos_engine.rules.territory import Territories, examined, territories

_SIDES = range(9, 20)  # what the network was taught on
_OPEN_SHARE = 0.3  # with more of the board neutral, the game is not near its end
_AGREED = 0.5  # points
_FINISHED = 2.0  # if moving first is worth more, the players overlooked something, and keep it so
_BORNE_OUT = 1.0


def checked_territories(
    board: Board, dead: set[int], mover: Color, lifted: Iterable[int] = ()
) -> Territories:
    read, topology = territories(board, dead, lifted), board.topology
    if not topology.flat or any(side not in _SIDES for side in topology.shape):
        return read
    taken = board.stone_count - len(dead) + read.regions.held().total()
    if taken < (1 - _OPEN_SHARE) * topology.size:
        return read
    moves = LastMoves(board, dead)
    start = moves.start(mover)
    gap = abs(_margin(read) - start.margin)
    if gap <= _AGREED or abs(moves.start(-mover).margin - start.margin) > _FINISHED:
        return read
    played = (ending := moves.ending(start)) and _shown(board, dead, ending)
    return played if played and abs(_margin(played) - start.margin) < min(gap, _BORNE_OUT) else read


def _margin(found: Territories) -> int:
    held = found.regions.held()
    return held[Color.BLACK] - held[Color.WHITE]


def _shown(board: Board, dead: set[int], ending: Ending) -> Territories | None:
    """The ending's count as points of the board where play stopped, if it can be shown so.

    A stone that was thrown in is a prisoner, and so pays for a defence.
    """
    final = territories(ending.board, ending.dead, plays_out=False)
    owned, forced = examined(ending.board, final.regions), dict(final.forced)
    for at, owner in examined(board, areas(board, dead)).items():
        if ending.board.at(at) and at not in ending.dead:
            if ending.board.at(at) != owner:
                return None
            forced[at] = owner
    paid = [at for at, owner in forced.items() if owner * ending.prisoners > 0]
    if len(paid) < abs(ending.prisoners):
        return None
    owned |= {at: forced.pop(at) for at in paid[: abs(ending.prisoners)]}
    regions = [(color, [at for at in sorted(owned) if owned[at] == color]) for color in Color]
    return Territories(ListedRegions(board.topology, regions), forced)
