"""Background work that can be replaced or cancelled at any moment."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from gos_engine.rules.errors import GosError

_log = logging.getLogger(__name__)


def as_gos_error(error: Exception) -> GosError:
    """A bug is logged in full, and shown to the user in brief."""
    if isinstance(error, GosError):
        return error
    _log.error("Unexpected error", exc_info=error)
    return GosError(
        "internal", "The engine met an unexpected {kind}. See the log.", kind=type(error).__name__
    )


class Job:
    """At most one task. Once replaced or cancelled, a task's end is of no account."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self._on_end = on_end
        self._task: asyncio.Task[GosError | None] | None = None
        self.fault: GosError | None = None

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, work: Callable[[], Awaitable[None]]) -> None:
        self.cancel()
        self._task = asyncio.create_task(self._run(work))

    def cancel(self) -> None:
        self.fault = None
        task, self._task = self._task, None
        if task and task is not asyncio.current_task():
            task.cancel()

    async def wait(self) -> None:
        """Wait for the task that is running now, and raise its fault."""
        if task := self._task:
            await asyncio.wait([task])
            if not task.cancelled() and (fault := task.result()):
                raise fault

    async def _run(self, work: Callable[[], Awaitable[None]]) -> GosError | None:
        fault = None
        try:
            await work()
        except Exception as error:
            fault = as_gos_error(error)
        if self._task is asyncio.current_task():
            self._task, self.fault = None, fault
            self._on_end()
        return fault
