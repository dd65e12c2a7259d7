"""The built-in opponent behind blocking calls, within a time allowance."""

import asyncio
import contextlib
import time

from gos_engine.players.builtin.analysis import dead_stones
from gos_engine.players.builtin.levels import Master, builtin_player
from gos_engine.players.builtin.readiness import warm_up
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
        self._level, self._seconds = level, seconds
        self._player = builtin_player(level, seconds=seconds, threads=threads, seed=seed)
        self._timed = self._player if level == "master" else Master(seconds, threads, seed)
        self._longest_move = 0.0
        self._runner = asyncio.Runner()
        # The search loads on its own thread while the controller sets up the game.
        self._loading = self._runner.get_loop().create_task(_load_search())
        self._runner.run(asyncio.sleep(0))

    def choose(self, position: Position, allowance: float | None) -> Choice:
        """A level with a budget of playouts searches by the clock when it cannot afford them."""
        assert isinstance(self._timed, Master)
        if self._level != "easy":
            self._runner.run(_load_search())
        hurried = allowance is not None and allowance < self._longest_move
        player = self._timed if hurried and self._level != "easy" else self._player
        self._timed.seconds = min(self._seconds, allowance or self._seconds)
        began = time.monotonic()
        choice = self._runner.run(player.choose(position))
        if not hurried:
            self._longest_move = max(self._longest_move, time.monotonic() - began)
        return choice

    def dead(self, position: Position) -> set[int]:
        """Seeded, so that the score and the lists of stones agree with each other."""
        self._runner.run(_load_search())
        return dead_groups(position.board, self._runner.run(dead_stones(position.copy(), seed=1)))

    def close(self) -> None:
        with self._runner:
            for player in {self._player, self._timed}:
                self._runner.run(player.close())
