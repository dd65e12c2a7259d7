"""Showing how far the search's one compilation has come, to someone who is waiting for it."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from gos_engine.analysis.builtin.readiness import compiled_share, is_awaited

_POLL_SECONDS = 0.25


@contextlib.asynccontextmanager
async def showing_compilation() -> AsyncIterator[None]:
    """A bar on a terminal's stderr, for as long as something in the block waits for it."""
    task = asyncio.create_task(_show()) if sys.stderr.isatty() else None
    try:
        yield
    finally:
        if task:
            task.cancel()
            await asyncio.wait([task])


async def _show() -> None:
    while not is_awaited():
        await asyncio.sleep(_POLL_SECONDS)
    columns = "Compiling the search, once", BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task("", total=1)
        while is_awaited():
            bar.update(line, completed=compiled_share())
            await asyncio.sleep(_POLL_SECONDS)
