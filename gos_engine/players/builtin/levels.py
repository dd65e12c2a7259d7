"""The built-in opponent at each step of the ladder."""

import logging
import math
import random
import threading
from typing import TYPE_CHECKING, NamedTuple

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import in_background, until
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.builtin.local_player import LocalPlayer
from gos_engine.players.builtin.novice import Novice
from gos_engine.players.ladder import step_of
from gos_engine.players.protocol import Choice, Player
from gos_engine.rules.position import Position

if TYPE_CHECKING:
    from gos_engine.kernels.search import Search

_LOG = logging.getLogger(__name__)


class Effort(NamedTuple):
    visits: int | None  # None is as many as time allows
    instinct: float  # the share of turns on which it answers locally as Easy does, without thought
    reach: int  # this and the next are for boards too large to search; see `LocalPlayer`
    noise: float


# The steps below Easy, with the share of turns on which they overlook the fights.
_OVERSIGHT = {"step1": 0.9, "step2": 0.45}
_EASY_NOISE = 3.0
_EFFORT = {
    "step4": Effort(1, 0.85, 1, 2.8),
    "step5": Effort(1, 0.66, 1, 2.6),
    "step6": Effort(1, 0.47, 2, 2.6),
    "step7": Effort(1, 0.27, 2, 2.3),
    "step8": Effort(1, 0, 2, 2.0),
    "step9": Effort(12, 0, 2, 1.6),
    "step10": Effort(40, 0, 3, 1.3),
    "step11": Effort(120, 0, 3, 1.0),
    "step12": Effort(480, 0, 3, 0.7),
    "step13": Effort(2200, 0, 3, 0.5),
    "step14": Effort(None, 0, 3, 0.3),
}
_FEWEST_SHARED_VISITS = 100  # fewer would all be spent on the first steps of separate threads
# By whether the board is a plane. So short a search would play one game over and over.
_MOST_WHIMSICAL_VISITS = {True: 12, False: 1}


def _easy(name: str, seed: int | None) -> LocalPlayer:
    return LocalPlayer(name, reach=1, noise=_EASY_NOISE, seed=seed)


class SearchPlayer:
    """Searches the whole board where it can, and reads around the stones where it cannot."""

    def __init__(self, name: str, effort: Effort, threads: int, seed: int | None) -> None:
        self.name = name
        self.seconds = math.inf
        self.clears_dead = True
        self._effort = effort
        self._threads = threads if (effort.visits or math.inf) >= _FEWEST_SHARED_VISITS else 1
        self._rng = random.Random(seed)
        self._local = LocalPlayer(name, effort.reach, effort.noise, seed)
        self._instinct = _easy(name, seed)
        self.search: Search | None = None
        # A cancelled turn may still be winding down when the next begins.
        self._lock = threading.Lock()

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        if position.ended:
            return Choice()
        seconds, visits = self.seconds, self._effort.visits
        if visits is None:
            seconds = limit.seconds or (math.inf if limit.visits else seconds)
            visits = limit.visits
        seconds = min(seconds, limit.at_most or seconds)
        if position.topology.size > SEARCH_POINTS:
            return await self._local.choose_within(position, seconds)
        await warm_up()
        self._instinct.clears_dead = self.clears_dead
        if not position.turn.passes and self._rng.random() < self._effort.instinct:
            choice = await self._instinct.choose_within(position, seconds / 2)
            if choice.point is not None:
                return choice
        return await in_background(lambda stop: self._decide(position, visits, seconds, stop))

    async def close(self) -> None:
        self.search = None

    def _decide(
        self, position: Position, visits: int | None, seconds: float, stop: threading.Event
    ) -> Choice:
        from gos_engine.analysis.builtin.thinking import think
        from gos_engine.kernels.search import Search

        # The margin is for the last slice of visits and the choice among them.
        interrupted = until(stop, seconds - 0.02)
        with self._lock:
            search, topology = self.search, position.topology
            if search is None or search.topology != topology:
                search = self.search = Search(topology, self._threads, self._rng.getrandbits(64))
            short = visits and visits <= _MOST_WHIMSICAL_VISITS[search.on_plane]
            whim = self._rng if short else None
            thought = think(
                search, position, visits, interrupted, clears_dead=self.clears_dead, whim=whim
            )
        _LOG.debug("%s made %d visits", self.name, thought.playouts)
        if thought.resign:
            return Choice(resign=True)
        return Choice(topology.point(thought.move) if thought.move >= 0 else None)


def builtin_player(
    level: str,
    *,
    seconds: float = 3.0,
    threads: int = 1,
    seed: int | None = None,
    clears_dead: bool = True,
) -> Player:
    """`seconds` is Master's alone. A seed repeats the other levels' play, on one thread.

    With `clears_dead` it captures dead stones before passing whenever its win depends on them,
    which suits a referee that counts every stone as alive. Turn it off where they are marked.
    """
    step = step_of(level)
    player: LocalPlayer | SearchPlayer
    if step.level in _OVERSIGHT:
        player = Novice(step.title, _EASY_NOISE, _OVERSIGHT[step.level], seed)
    elif step.level not in _EFFORT:
        player = _easy(step.title, seed)
    else:
        player = SearchPlayer(step.title, _EFFORT[step.level], threads, seed)
        if step.name == "master":
            player.seconds = seconds
    player.clears_dead = clears_dead
    return player
