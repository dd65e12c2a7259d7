"""The built-in opponent at each step of the ladder."""

import logging
import math
import random
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import READING_SECONDS, in_background, until
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.builtin.instinct import Turn
from gos_engine.players.builtin.local_player import Reading, local_choice
from gos_engine.players.ladder import step_of
from gos_engine.players.protocol import Choice, Player
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

if TYPE_CHECKING:
    from gos_engine.kernels.search import Search

_LOG = logging.getLogger(__name__)

# With each, how it plays on a board too large for the network.
_SIGHT = {
    "step1": (0.08, Reading(1, 3.0, oversight=0.9)),
    "step2": (0.22, Reading(1, 3.0, oversight=0.45)),
    "step3": (0.31, Reading(1, 3.0)),
    "step4": (0.39, Reading(1, 2.8)),
    "step5": (0.52, Reading(1, 2.6)),
    "step6": (0.64, Reading(2, 2.6)),
    "step7": (0.79, Reading(2, 2.3)),
    "step8": (1.0, Reading(2, 2.0)),
}
_VISITS = {
    "step9": (8, Reading(2, 1.6)),
    "step10": (28, Reading(3, 1.3)),
    "step11": (120, Reading(3, 1.0)),
    "step12": (480, Reading(3, 0.7)),
    "step13": (2200, Reading(3, 0.5)),
    "step14": (None, Reading(3, 0.3)),  # as many as time allows
}
_FEWEST_SHARED_VISITS = 100  # fewer would all be spent on the first steps of separate threads
# On a plane, so short a search would play one game over and over. So it varies the first moves.
_MOST_WHIMSICAL_VISITS, _WHIMSICAL_MOVES = 12, 12


def _reading_time(seconds: float | None) -> float:
    return 0.8 * min(seconds or READING_SECONDS, READING_SECONDS)


class InstinctPlayer:
    """Needs nothing compiled."""

    def __init__(self, name: str, sight: float, reading: Reading, seed: int | None) -> None:
        self.name = name
        self.clears_dead = True
        self._sight, self._reading, self._rng = sight, reading, random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        seconds = _reading_time(limit.at_most)
        return await in_background(lambda stop: self.decide(position, until(stop, seconds)))

    def decide(self, position: Position, interrupted: Callable[[], bool]) -> Choice:
        """As `choose`, in the caller's thread. It leaves the position as it is."""
        if position.ended or position.turn.passes >= 2:
            return Choice()
        if position.topology.size > SEARCH_POINTS:
            return local_choice(position, self._reading, self._rng, interrupted)
        return Turn(position, self._sight, self._rng, interrupted).choice(self.clears_dead)

    async def close(self) -> None:
        pass


class SearchPlayer:
    """Searches the whole board where it can, and reads around the stones where it cannot."""

    def __init__(
        self, name: str, visits: int | None, reading: Reading, threads: int, seed: int | None
    ) -> None:
        self.name = name
        self.seconds = math.inf
        self.clears_dead = True
        self._visits, self._reading = visits, reading
        self._threads = threads if (visits or math.inf) >= _FEWEST_SHARED_VISITS else 1
        self._rng = random.Random(seed)
        self.search: Search | None = None
        # A cancelled turn may still be winding down when the next begins.
        self._lock = threading.Lock()

    async def prepare(self, rules: Rules) -> None:
        if rules.topology.size <= SEARCH_POINTS:
            await warm_up()

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        if position.ended:
            return Choice()
        seconds, visits = self.seconds, self._visits
        if visits is None:
            seconds = limit.seconds or (math.inf if limit.visits else seconds)
            visits = limit.visits
        seconds = min(seconds, limit.at_most or seconds)
        if position.topology.size > SEARCH_POINTS:
            return await in_background(lambda stop: self._read(position, seconds, stop))
        await warm_up()
        return await in_background(lambda stop: self._decide(position, visits, seconds, stop))

    async def close(self) -> None:
        self.search = None

    def _read(self, position: Position, seconds: float, stop: threading.Event) -> Choice:
        return local_choice(position, self._reading, self._rng, until(stop, _reading_time(seconds)))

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
            short = search.on_plane and visits and visits <= _MOST_WHIMSICAL_VISITS
            whim = self._rng if short and len(position.actions) < _WHIMSICAL_MOVES else None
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
    player: InstinctPlayer | SearchPlayer
    if step.level in _SIGHT:
        player = InstinctPlayer(step.title, *_SIGHT[step.level], seed)
    else:
        player = SearchPlayer(step.title, *_VISITS[step.level], threads, seed)
        if step.name == "master":
            player.seconds = seconds
    player.clears_dead = clears_dead
    return player
