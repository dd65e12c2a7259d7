"""Thinking off the event loop, with a flag that stops it."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")

READING_SECONDS = 3.0  # a bound that only boards with thousands of stones come near

# Not the loop's default executor, where a long think would hold up saves and name look-ups.
_EXECUTOR = ThreadPoolExecutor(max_workers=32, thread_name_prefix="gos-think")


def usable_cores() -> int:
    """In a container or a batch job, that may be far fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


async def in_background(work: Callable[[Event], Result]) -> Result:
    """Run `work` in a thread. Cancelling sets the event, which `work` must check often."""
    stop = Event()
    try:
        return await asyncio.get_running_loop().run_in_executor(_EXECUTOR, work, stop)
    finally:
        stop.set()


def until(stop: Event, seconds: float) -> Callable[[], bool]:
    """A test that turns true when `stop` is set or the time is up."""
    deadline = time.monotonic() + seconds
    return lambda: stop.is_set() or time.monotonic() > deadline
