"""Thinking off the event loop, with a flag that stops it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")

# Not the loop's default executor, where a long think would hold up saves and name look-ups.
_EXECUTOR = ThreadPoolExecutor(max_workers=32, thread_name_prefix="gos-think")


async def in_background(work: Callable[[Event], Result]) -> Result:
    """Run `work` in a thread. Cancelling sets the event, which `work` must check often."""
    stop = Event()
    try:
        return await asyncio.get_running_loop().run_in_executor(_EXECUTOR, work, stop)
    finally:
        stop.set()
