"""The built-in opponent behind blocking calls, within a time allowance."""

import asyncio
import contextlib
import math

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.players.builtin.levels import SearchPlayer, builtin_player
from gos_engine.players.protocol import Choice, Level
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.scoring import dead_groups


async def _load_search() -> None:
    # Whatever needs the search reports its fault again, as the failure of that command.
    with contextlib.suppress(GosError):
        await warm_up()


class Thinker:
    def __init__(self, level: Level, seconds: float, threads: int, seed: int | None) -> None:
        self._seconds = seconds if level == "master" else math.inf
        self._player = builtin_player(level, seconds=seconds, threads=threads, seed=seed)
        self._runner = asyncio.Runner()
        # The search loads on its own thread while the controller sets up the game.
        self._loading = self._runner.get_loop().create_task(_load_search())
        self._runner.run(asyncio.sleep(0))

    def choose(self, position: Position, allowance: float | None) -> Choice:
        """The allowance also cuts short a level that has a budget of playouts."""
        if isinstance(self._player, SearchPlayer):
            self._runner.run(_load_search())
            self._player.seconds = min(self._seconds, allowance or math.inf)
        return self._runner.run(self._player.choose(position))

    def dead(self, position: Position) -> set[int]:
        """Seeded, so that the score and the lists of stones agree with each other."""
        self._runner.run(_load_search())
        return dead_groups(position.board, self._runner.run(dead_stones(position.copy(), seed=1)))

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._player.close())
