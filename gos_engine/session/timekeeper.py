"""Times the turn under way. A finished turn's time is on its move."""

import asyncio
import time
from collections.abc import Callable

from gos_engine.analysis.analyst import Limit
from gos_engine.record.cursor import Cursor
from gos_engine.record.header import Header
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.storage.sgf.clocks import own_control

_SPENT = "turnSeconds"  # in config.json
_NOTE_SECONDS = 10.0  # the most that a crash gives back to the side to move
# The keeper looks at the time this often. A far longer gap is a machine that slept, or an engine
# that could not have taken a move, and is nobody's thinking.
_BEAT_SECONDS, _LONGEST_BEAT_SECONDS = 1.0, 3.0


def clock_at(cursor: Cursor, color: Color, control: TimeControl) -> Clock:
    for node in reversed(cursor.path):
        if node.clock and isinstance(node.action, Move) and node.action.player == color:
            return node.clock
    return control.start


def time_left(kifu: Kifu, color: Color) -> float | None:
    control = own_control(kifu)
    return control.lasts(clock_at(kifu.end, color, control)) if control else None


def limit_for(kifu: Kifu, color: Color, spent: float, seconds: float | None) -> Limit:
    """What a computer may take for the rest of its turn. `seconds` is Master's time for a move."""
    if (control := own_control(kifu)) is None:
        return Limit(seconds)
    board = kifu.position.board
    clock, _ = control.during(clock_at(kifu.end, color, control), spent)
    turns_left = min(board.topology.size - board.stone_count, 400) // 2
    return Limit(seconds, at_most=control.allowance(clock, turns_left), clock=(control, clock))


class Timekeeper:
    """`on_tick` is called now and then while it runs, and when the time is up."""

    def __init__(self, header: Header, on_tick: Callable[[], None]) -> None:
        self._header = header
        self._on_tick = on_tick
        noted = header.extra.get(_SPENT)
        self._before = float(noted) if isinstance(noted, int | float) and 0 < noted < 1e9 else 0.0
        self._noted = self._before
        self._since: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def spent(self) -> float:
        """On this turn so far."""
        return self._before + (0 if self.slept else self._beat)

    @property
    def slept(self) -> bool:
        """Whether the beat under way has had a gap, through which a client counted down."""
        return self._beat > _LONGEST_BEAT_SECONDS

    @property
    def _beat(self) -> float:
        return 0 if self._since is None else time.monotonic() - self._since

    @property
    def unnoted(self) -> bool:
        """Whether enough time has passed to be worth a save."""
        return self.spent - self._noted >= _NOTE_SECONDS

    def run(self, lasts: float) -> None:
        self.pause()
        self._since = time.monotonic()
        wait = min(lasts - self._before, _BEAT_SECONDS)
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
        self._noted = self.spent
        self._header.extra.pop(_SPENT, None)
        if spent := round(self.spent, 1):
            self._header.extra[_SPENT] = spent
