"""Times the turn under way. A finished turn's time is on its move."""

import asyncio
import time
from collections.abc import Callable

from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header
from gos_engine.rules.actions import Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color

_SPENT = "turnSeconds"  # in config.json
_NOTE_SECONDS = 10.0  # the most that a crash gives back to the side to move


def clock_at(cursor: Cursor, color: Color, control: TimeControl) -> Clock:
    for node in reversed(cursor.path):
        if node.clock and isinstance(node.action, Move) and node.action.player == color:
            return node.clock
    return control.start


class Timekeeper:
    """`on_tick` is called now and then while it runs, and when the time is up."""

    def __init__(self, header: Header, on_tick: Callable[[], None]) -> None:
        self._header = header
        self._on_tick = on_tick
        noted = header.extra.get(_SPENT)
        self._before = float(noted) if isinstance(noted, int | float) and 0 < noted < 1e9 else 0.0
        self._since: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def spent(self) -> float:
        """On this turn so far."""
        return self._before + (0 if self._since is None else time.monotonic() - self._since)

    def run(self, lasts: float) -> None:
        self.pause()
        self._since = time.monotonic()
        wait = min(lasts - self._before, _NOTE_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(wait, self._on_tick)

    def pause(self) -> None:
        self._before, self._since = self.spent, None
        if self._timer:
            self._timer.cancel()

    def reset(self) -> None:
        """For a new turn."""
        self.pause()
        self._before = 0
        self.note()

    def note(self) -> None:
        """Put the turn's time in the header, for the next save."""
        self._header.extra.pop(_SPENT, None)
        if spent := round(self.spent, 1):
            self._header.extra[_SPENT] = spent
