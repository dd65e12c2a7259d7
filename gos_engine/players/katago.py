"""KataGo as an opponent, at its full strength for the time that it is given."""

from dataclasses import replace

from gos_engine.analysis.analyst import NO_LIMIT, Analyst, Limit
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

_SECONDS = 3.0
_HOPELESS_WIN_RATE = 0.02
_HOPELESS_SHARE = 0.05  # of the board: 18 points on 19x19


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
        return Choice(best.point)

    async def close(self) -> None:
        await self._analyst.close()
