"""The built-in opponent and analyst as plain calls, for scripts and notebooks.

Their work runs on an event loop of its own, so it does not matter whether the caller has one.
Everything heavy is imported on first use, to keep `import gos_engine` quick.
"""

import functools
import os
import threading
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from gos_engine.analysis.analyst import Limit, Value
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.pictures.analysis import analysis_svg
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point, whole_number

if TYPE_CHECKING:
    import asyncio

    from gos_engine.players.protocol import Choice

Result = TypeVar("Result")

_MAX_SEED = 2**64 - 1
_MAX_VISITS = 10_000_000
_SPELL_SECONDS = 0.2


@functools.cache
def _loop_of(process: int) -> "asyncio.AbstractEventLoop":
    """One for each process id, since a forked child inherits a loop without its thread."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gos-library", daemon=True).start()
    return loop


def _wait_for(work: Coroutine[Any, Any, Result]) -> Result:
    import asyncio
    import concurrent.futures

    future = asyncio.run_coroutine_threadsafe(work, _loop_of(os.getpid()))
    try:
        # In spells, because on Windows Ctrl+C does not end a wait.
        while not concurrent.futures.wait([future], _SPELL_SECONDS).done:
            pass
        return future.result()
    finally:
        future.cancel()  # after Ctrl+C, this stops the thinking


def _optional_number(name: str, value: object, least: int, limit: int) -> int | None:
    number = whole_number(value)
    if value is None or (number is not None and least <= number <= limit):
        return number
    raise GosError(
        "bad_whole_number",
        "{name} must be a whole number from {least} to {limit}, not {value}.",
        name=name,
        least=least,
        limit=f"{limit:,}",
        value=repr(value)[:60],
    )


class Opponent:
    """What `opponent` returns. A copy of it starts again from its seed."""

    def __init__(self, level: str, seed: int | None) -> None:
        from gos_engine.players.roster import Options, player_for
        from gos_engine.players.spec import Builtin, RandomMover, checked_level

        level = str(level).lower()
        spec = RandomMover() if level == "random" else Builtin(checked_level(level))
        self._level, self._seed = level, _optional_number("seed", seed, 0, _MAX_SEED)
        self._player = player_for(spec, Options(seed=self._seed))

    def choose(self, game: Game) -> Point | None:
        """A legal point for the side to move, or None to pass. The game is not changed."""
        return choice_of(self, game).point

    def __reduce__(self) -> tuple[Any, ...]:
        return Opponent, (self._level, self._seed)

    def __repr__(self) -> str:
        return f"opponent({self._level!r}, seed={self._seed})"


def choice_of(player: Opponent, game: Game) -> "Choice":
    """As `choose`, but it tells a resignation from a pass."""
    position = cursor_of(game).position
    decide = getattr(player._player, "decide", None)
    if decide and position.topology.size <= SEARCH_POINTS:  # two threads would double its time
        choice: Choice = decide(position, lambda: False)
        return choice
    return _wait_for(player._player.choose(position.copy()))


def opponent(level: str, seed: int | None = None) -> Opponent:
    """The built-in player at a level such as "hard" or "step3", or "random".

    A seed repeats its play, except Master's, who thinks by the clock.
    """
    return Opponent(level, seed)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A move, or a pass if `point` is None, and how things stand for its player after it."""

    point: Point | None
    win_rate: float | None
    lead: float | None
    visits: int


@dataclass(frozen=True, slots=True)
class Analysis:
    """`win_rate` and `lead` are for the side to move, and None where there was no search."""

    win_rate: float | None
    lead: float | None
    candidates: list[Candidate]  # the best first
    ownership: dict[Point, float] = field(repr=False)  # from 1 for Black to -1 for White
    _position: Position = field(repr=False, compare=False)

    def _repr_svg_(self) -> str:
        """For Jupyter."""
        return analysis_svg(self._position, self, self.candidates, self.ownership)


def analyse(game: Game, *, visits: int | None = None, seed: int | None = None) -> Analysis:
    """Search for a second or two, or for `visits`, with which a seed repeats the answer."""
    from gos_engine.analysis.builtin.analyst import BuiltinAnalyst

    position = cursor_of(game).position.copy()
    limit = Limit(visits=_optional_number("visits", visits, 1, _MAX_VISITS))
    analyst = BuiltinAnalyst(seed=_optional_number("seed", seed, 0, _MAX_SEED))
    found, mover = _wait_for(analyst.analyse(position, limit)), position.to_move
    return Analysis(
        *_seen_by(mover, found.value),
        [Candidate(it.point, *_seen_by(mover, it.value), it.visits) for it in found.candidates],
        _wait_for(analyst.ownership(position)),
        position,
    )


def _seen_by(color: Color, value: Value | None) -> tuple[float | None, float | None]:
    return (value.win_rate(color), value.lead(color)) if value else (None, None)
