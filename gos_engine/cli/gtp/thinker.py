"""The built-in opponent and analyst behind blocking calls."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Collection, Coroutine
from dataclasses import replace
from typing import Any

from gos_engine.analysis.analyst import Analysis, Limit
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.players.protocol import Choice, Player
from gos_engine.players.roster import Options, player_for
from gos_engine.players.spec import Builtin
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.scoring import dead_groups
from gos_engine.rules.topology import Point

_GLANCE_SECONDS = 0.1
_SPELLS = (0.2, 0.5, 1, 2, 4, 8, 16, 32, 64, 128)  # seconds of each deeper analysis
_SHOWN_MOVES = 12


class Thinker:
    """While it ponders, call nothing but `stop_pondering` or `close`."""

    def __init__(self, level: str, options: Options) -> None:
        self._spec, self._options = Builtin(level), options
        self._players: dict[bool, Player] = {}
        self._analyst = BuiltinAnalyst(options.threads, options.seed)
        self._runner = asyncio.Runner()
        self._pondering: tuple[threading.Thread, asyncio.Event] | None = None

    def rehearse(self, rules: Rules) -> None:
        """Have a stand-in make one move, which loads whatever this level needs."""
        stand_in = player_for(self._spec, self._options)
        # Whatever needs the search reports its fault again, as the failure of that command.
        with contextlib.suppress(GosError):
            self._runner.run(stand_in.choose(Position(rules), Limit(at_most=_GLANCE_SECONDS)))
        self._runner.run(stand_in.close())

    def choose(self, position: Position, allowance: float | None) -> Choice:
        """The allowance also cuts short a level that has a budget of visits."""
        # A count by area may take every stone for alive. One by territory never does.
        marks_dead = not position.rules.counts_area
        if marks_dead not in self._players:
            options = replace(self._options, marks_dead=marks_dead)
            self._players[marks_dead] = player_for(self._spec, options)
        limit = Limit(self._options.seconds, at_most=allowance)
        return self._runner.run(self._players[marks_dead].choose(position.copy(), limit))

    def dead(self, position: Position) -> set[int]:
        return dead_groups(position.board, self._runner.run(self._analyst.dead_stones(position)))

    def glance(self, position: Position, region: Collection[Point] | None) -> Analysis:
        return self._runner.run(self._analyse(position, region, _GLANCE_SECONDS))

    def ponder(
        self,
        position: Position,
        region: Collection[Point] | None,
        latest: Analysis,
        interval: float,
        report: Callable[[Analysis], None],
    ) -> None:
        """Look ever deeper, on another thread, and report the latest at each `interval`."""
        stop = asyncio.Event()

        async def deepen() -> None:
            nonlocal latest
            for seconds in _SPELLS:
                latest = await self._analyse(position, region, seconds)

        async def keep_reporting() -> None:
            with contextlib.suppress(BrokenPipeError):
                while True:
                    await asyncio.sleep(interval)
                    report(latest)

        async def until_stopped() -> None:
            async with asyncio.TaskGroup() as group:
                tasks = group.create_task(deepen()), group.create_task(keep_reporting())
                await stop.wait()
                for task in tasks:
                    task.cancel()

        thread = threading.Thread(target=self._runner.run, args=(until_stopped(),))
        self._pondering = thread, stop
        thread.start()

    def stop_pondering(self) -> bool:
        """Whether it was. Nothing is reported after this returns."""
        if not self._pondering:
            return False
        (thread, stop), self._pondering = self._pondering, None
        self._runner.get_loop().call_soon_threadsafe(stop.set)
        thread.join()
        return True

    def close(self) -> None:
        self.stop_pondering()
        with self._runner:
            for player in self._players.values():
                self._runner.run(player.close())
            self._runner.run(self._analyst.close())

    def _analyse(
        self, position: Position, region: Collection[Point] | None, seconds: float
    ) -> Coroutine[Any, Any, Analysis]:
        return self._analyst.analyse(position, Limit(seconds), count=_SHOWN_MOVES, region=region)
