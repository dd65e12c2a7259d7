"""KataGo as an opponent, at its full strength for the time that it is given."""

from dataclasses import replace

from gos_engine.analysis.analyst import NO_LIMIT, Analyst, Candidate, Limit
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

_SECONDS = 3.0
_HOPELESS_WIN_RATE = 0.02
_HOPELESS_SHARE = 0.05  # of the board: 18 points on 19x19
_FILLING = Limit(seconds=1.0, visits=40)
# A neutral point costs nothing, unless it loses stones, as in a seki. Those are two points each,
# while two short searches of one position can differ by one.
_FREE = 1.75


class KataGoPlayer:
    """It owns `analyst`, and plays its first choice."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst
        self._prepared = False
        self.name = analyst.name

    async def prepare(self, rules: Rules) -> None:
        if not self._prepared:
            await self._analyst.analyse(Position(rules), Limit(visits=1), count=1)
            self._prepared = True

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        limit = replace(limit, seconds=limit.seconds or _SECONDS)
        analysis = await self._analyst.analyse(position, limit, count=1)
        if not analysis.candidates:
            return Choice()
        best, color, size = analysis.candidates[0], position.to_move, position.topology.size
        # It plays half a board first, since a handicap game starts out hopeless.
        if (
            (best.point is not None or not position.turn.passes)  # it lets a count go ahead
            and best.value is not None
            and len(position.moves) > size / 2
            and best.value.win_rate(color) < _HOPELESS_WIN_RATE
            and best.value.lead(color) < -_HOPELESS_SHARE * size
        ):
            return Choice(resign=True)
        # KataGo's own wish to fill them holds only for moves that its search happened to try.
        if best.point is None and not position.rules.counts_area and limit.at_most is None:
            return Choice(await self._free_neutral_point(position, best))
        return Choice(best.point)

    async def _free_neutral_point(self, position: Position, passing: Candidate) -> Point | None:
        if not (passing.value and _between(position, set())):
            return None
        if not (neutral := _between(position, set(await self._analyst.dead_stones(position)))):
            return None
        found = await self._analyst.analyse(position, _FILLING, count=1, region=neutral)
        color = position.to_move
        for move in found.candidates:
            if move.value and move.value.lead(color) > passing.value.lead(color) - _FREE:
                return move.point
        return None

    async def close(self) -> None:
        await self._analyst.close()


def _between(position: Position, dead: set[Point]) -> list[Point]:
    """The legal points that touch living stones of both colours."""
    topology = position.topology
    living = {topology.index(at): it for at, it in position.stones.items() if at not in dead}
    return [
        at
        for at in topology.points()
        if len({living[it] for it in topology.neighbours(topology.index(at)) if it in living}) == 2
        and position.is_legal(at)
    ]
