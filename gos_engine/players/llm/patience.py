"""How long a run that nobody watches waits for a model's server, before it gives up."""

import asyncio
import logging

from gos_engine.players.llm.answer import plain_line
from gos_engine.players.llm.faults import AskedToWait
from gos_engine.rules.errors import GosError

_PASSING_FAULTS = ("llm_rate_limit", "llm_outage", "llm_unreachable", "llm_timeout")
_LONGEST_PAUSE = 60.0
_TOTAL_SECONDS = 3600.0
# A server that has never answered is more likely to be misnamed than to be down for a while.
_TOTAL_FOR_A_STRANGER = 7.0

_log = logging.getLogger(__name__)


class Patience:
    """For one question. `known` is whether the model has answered another in this run."""

    def __init__(self, known: bool) -> None:
        self.waited = 0.0
        self._known = known
        self._pause = 1.0
        self._timed_out = False

    async def wait_out(self, fault: GosError) -> None:
        """Return when it is time to ask again, or raise `fault` if that is of no use."""
        asked = fault.seconds if isinstance(fault, AskedToWait) else 0
        pause = max(self._pause, asked)
        alive = self._known or asked or fault.code == "llm_rate_limit"
        total = _TOTAL_SECONDS if alive else _TOTAL_FOR_A_STRANGER
        # Silence may be a lost connection, but also a slow reply, which is billed each time.
        silent = fault.code == "llm_timeout"
        hopeless = fault.code not in _PASSING_FAULTS or (silent and self._timed_out)
        if hopeless or self.waited + pause > total:
            raise fault
        _log.warning(
            "%s Trying again in %g s.", plain_line(str(fault), 400).rstrip(".") + ".", pause
        )
        await asyncio.sleep(pause)
        self.waited += pause
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        self._timed_out |= silent
