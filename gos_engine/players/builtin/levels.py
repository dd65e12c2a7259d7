"""The four built-in opponents."""

import logging
import random
import threading
from typing import TYPE_CHECKING, NamedTuple

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import in_background, until
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.builtin.local_player import LocalPlayer
from gos_engine.players.protocol import Choice, Level, Player
from gos_engine.rules.position import Position

if TYPE_CHECKING:
    from gos_engine.kernels.search import Search

_LOG = logging.getLogger(__name__)


class Effort(NamedTuple):
    """Playouts a move, where None is as many as time allows, and the reading on larger boards."""

    with_network: int | None
    without_network: int | None
    reach: int
    noise: float


_NORMAL = Effort(8, 200, reach=2, noise=2.0)
_HARD = Effort(120, 1200, reach=3, noise=1.0)
_MASTER = Effort(None, None, reach=3, noise=0.3)


class SearchPlayer:
    """Searches the whole board where it can, and reads around the stones where it cannot.

    With `clears_dead` it captures dead stones before passing whenever its win depends on them,
    which suits a referee that counts every stone as alive. Turn it off where they are marked.
    """

    def __init__(self, name: str, effort: Effort, threads: int, seed: int | None) -> None:
        self.name = name
        self.seconds = float("inf")
        self.clears_dead = True
        self._effort = effort
        self._threads = threads
        self._rng = random.Random(seed)
        self._local = LocalPlayer(name, effort.reach, effort.noise, seed)
        self._search: Search | None = None
        # A cancelled turn may still be winding down when the next begins.
        self._lock = threading.Lock()

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        if position.ended:
            return Choice()
        seconds = limit.seconds if self._effort is _MASTER and limit.seconds else self.seconds
        seconds = min(seconds, limit.at_most or seconds)
        if position.topology.size > SEARCH_POINTS:
            return await self._local.choose_within(position, seconds)
        await warm_up()
        return await in_background(lambda stop: self._decide(position, seconds, stop))

    async def close(self) -> None:
        self._search = None

    def _decide(self, position: Position, seconds: float, stop: threading.Event) -> Choice:
        from gos_engine.analysis.builtin.thinking import think
        from gos_engine.kernels.search import Search

        # The margin is for the last slice of playouts and the choice among them.
        interrupted = until(stop, seconds - 0.02)
        with self._lock:
            search, shape, effort = self._search, position.topology.shape, self._effort
            if search is None or search.shape != shape:
                search = self._search = Search(shape, self._threads, self._rng.getrandbits(64))
            budget = effort.with_network if search.uses_network else effort.without_network
            thought = think(search, position, budget, interrupted, clears_dead=self.clears_dead)
        _LOG.debug("%s made %d playouts", self.name, thought.playouts)
        if thought.resign:
            return Choice(resign=True)
        return Choice(position.topology.point(thought.move) if thought.move >= 0 else None)


class Master(SearchPlayer):
    """Thinks for `seconds`, which may be changed between moves."""

    def __init__(self, seconds: float = 3.0, threads: int = 1, seed: int | None = None) -> None:
        super().__init__("Master", _MASTER, threads, seed)
        self.seconds = seconds


def builtin_player(
    level: Level, *, seconds: float = 3.0, threads: int = 1, seed: int | None = None
) -> Player:
    """`seconds` is Master's alone. A seed repeats the other levels' play, on one thread."""
    if level == "easy":
        return LocalPlayer("Easy", reach=1, noise=3.0, seed=seed)
    if level == "master":
        return Master(seconds, threads, seed)
    if level == "normal":
        # So few playouts would all be spent on the first steps of separate threads.
        return SearchPlayer("Normal", _NORMAL, 1, seed)
    return SearchPlayer("Hard", _HARD, threads, seed)
