"""The `Analyst` that asks KataGo."""

import asyncio
from collections.abc import Collection

import numpy as np

from gos_engine.analysis.analyst import Analysis, Limit
from gos_engine.analysis.builtin.background import in_background
from gos_engine.analysis.builtin.life import dead_stones_by, either_first
from gos_engine.analysis.katago import query
from gos_engine.analysis.katago.installation import IN_EDITOR, Settings, locate
from gos_engine.analysis.katago.process import LARGEST_SIDE, NAME, AnalysisProcess, Message, reading
from gos_engine.analysis.katago.timing import chosen_network
from gos_engine.analysis.program import quoted
from gos_engine.analysis.replay import unreachable, vertex
from gos_engine.rules.actions import Setup
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

_USUAL_SECONDS = 2.0
_SURVEY = Limit(seconds=3.0, visits=100)
_LEAST_VISITS = 2  # the first judges the position, and finds no move
_MOST_VISITS = 1 << 30
# A visit costs as much as on the largest board that the process takes, so each size gets one.
_SIDES = (9, 13, LARGEST_SIDE)
# As KataGo plays over GTP. Its analysis engine has both the other way round.
_AS_PLAYER = {"fillDameBeforePass": True, "ignorePreRootHistory": False}


class KataGoAnalyst:
    """KataGo starts with the first question, and again after it has died or hung.

    One that `plays` minds the last moves, and looks for a neutral point to fill before it passes.
    """

    name = NAME

    def __init__(
        self,
        path: str = "",
        model: str = "",
        threads: int = 1,
        settings: Settings = IN_EDITOR,
        *,
        plays: bool = False,
    ) -> None:
        self._wanted = path, model, settings
        self._threads = threads
        self._plays = plays
        self._starting = asyncio.Lock()
        self._processes: dict[int, AnalysisProcess] = {}  # by side

    def refusal(self, rules: Rules) -> GosError | None:
        if unsupported := query.unsupported(rules):
            return unsupported
        try:
            locate(*self._wanted)
        except GosError as error:
            return error
        return None

    async def check(self) -> str:
        """Have it judge a position, and say which version and network did."""
        rules = Rules.box((LARGEST_SIDE, LARGEST_SIDE), 7)
        await self.analyse(Position(rules), Limit(visits=_LEAST_VISITS))
        process = await self._running(rules)
        reply = await process.ask({"action": "query_version"})
        version = quoted(str(reply.get("version", "")))
        return f"{NAME} {version} ({process.network.name})"

    async def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        count: int = 5,
        region: Collection[Point] | None = None,
    ) -> Analysis:
        if position.ended:
            return Analysis(None, [])
        position, fields = position.copy(), {}
        if region is not None:
            allowed = [vertex(at, position.topology) for at in region if position.is_legal(at)]
            confined = {"player": position.to_move.name[0], "moves": allowed, "untilDepth": 1}
            fields["allowMoves"] = [confined]
        reply, unsent_komi = await self._search(position, limit, fields, explores=count > 1)
        with reading():
            found = query.read_analysis(reply, position, unsent_komi)
        return Analysis(found.value, found.candidates[:count])

    async def ownership(self, position: Position) -> dict[Point, float]:
        position = position.copy()
        if position.ended or position.turn.passes:
            # Told of the passes, KataGo would reckon with a count that leaves the dead in place.
            position.push(Setup(tuple(position.stones.items()), position.to_move))
        reply, _ = await self._search(position, _SURVEY, {"includeOwnership": True})
        with reading():
            return query.read_ownership(reply, position)

    async def dead_stones(self, position: Position) -> list[Point]:
        board, topology = position.board.copy(), position.topology
        owners = np.zeros(topology.size)
        for resumed in either_first(position):
            found = await self.ownership(resumed)
            owners += [found[point] / 2 for point in topology.points()]
        dead = await in_background(lambda stop: dead_stones_by(owners, board, stop.is_set))
        return list(map(topology.point, dead))

    async def close(self) -> None:
        while self._processes:
            self._processes.popitem()[1].kill()

    async def _running(self, rules: Rules) -> AnalysisProcess:
        side = next(side for side in _SIDES if side >= max(rules.topology.shape))
        async with self._starting:
            if side in self._processes and not self._processes[side].running:
                self._processes.pop(side).kill()
            if side not in self._processes:
                found = locate(*self._wanted)
                network = await chosen_network(found, self._threads)
                self._processes[side] = AnalysisProcess(found.program, network, self._threads, side)
            return self._processes[side]

    async def _search(
        self, position: Position, limit: Limit, fields: Message, *, explores: bool = False
    ) -> tuple[Message, float]:
        """The reply, and the komi that it knows nothing of."""
        if unsupported := query.unsupported(position.rules):
            raise unsupported
        seconds = limit.seconds or (None if limit.visits else _USUAL_SECONDS)
        settings: Message = dict(_AS_PLAYER) if self._plays else {}
        if not explores:
            settings["wideRootNoise"] = 0
        if bounds := [bound for bound in (seconds, limit.at_most) if bound is not None]:
            settings["maxTime"] = min(bounds)
        visits = max(limit.visits or _MOST_VISITS, _LEAST_VISITS)
        for question in query.questions(position):
            process = await self._running(position.rules)
            reply = await process.ask(
                {**question.fields, **fields, "maxVisits": visits, "overrideSettings": settings}
            )
            if "error" not in reply:
                return reply, question.unsent_komi
            if reply.get("field") != "moves":
                raise GosError(
                    "katago_refused",
                    "KataGo refused the question: {text}",
                    text=quoted(str(reply["error"])),
                )
        raise unreachable(NAME)
