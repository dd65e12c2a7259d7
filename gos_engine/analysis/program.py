"""An outside program that runs beside us and is spoken to in lines.

Threads move the bytes, because asyncio's subprocesses are tied to one event loop and, on Windows,
to one kind of loop.
"""

import asyncio
import contextlib
import io
import queue
import subprocess
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path, PurePath
from typing import IO, Any

from gos_engine.analysis.descendants import Ancestor
from gos_engine.rules.errors import GosError

GRACE_SECONDS = 1.0
# A program that keeps writing may take this long: KataGo tunes itself for minutes at first.
_LONGEST_SECONDS = 3600.0
_QUOTED_CHARACTERS = 200


def quoted(text: str) -> str:
    return " ".join(text.split())[:_QUOTED_CHARACTERS]


def closed(engine: str) -> GosError:
    return GosError("gtp_closed", "{engine} was closed.", engine=engine)


class _Log(threading.Thread):
    """Drains the program's stderr, which would otherwise fill and block it."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._stream = stream
        self.last_line = ""
        self.last_heard = 0.0

    def run(self) -> None:
        with self._stream:
            while raw := self._stream.readline(4096):
                self.last_line = quoted(raw.decode("utf-8", "replace")) or self.last_line
                self.last_heard = time.monotonic()


def _write(stream: IO[bytes], lines: queue.SimpleQueue[str | None]) -> None:
    # A dead program shows as the end of its output.
    with contextlib.suppress(OSError), stream:
        while (line := lines.get()) is not None:
            stream.write(f"{line}\n".encode())
            stream.flush()


def _end(child: Ancestor, lines: queue.SimpleQueue[str | None]) -> None:
    lines.put(None)
    if child.poll() is None:
        with contextlib.suppress(OSError):
            child.kill_all()
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)


class Program:
    """Whoever starts it reads `output`, on a thread, and closes it. No shell is involved."""

    def __init__(
        self, arguments: list[str], *, folder: Path | None = None, shows_log: bool = False
    ) -> None:
        self.name = PurePath(arguments[0]).stem
        try:
            self._child = Ancestor(arguments, folder, None if shows_log else subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise GosError(
                "gtp_start",
                "Cannot start {program}: {cause}.",
                program=arguments[0],
                cause=getattr(error, "strerror", None) or str(error),
            ) from error
        assert self._child.stdin and self._child.stdout
        self.output = self._child.stdout
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        # Also runs when Python exits, so that no program is left thinking.
        self.kill = weakref.finalize(self, _end, self._child, self._lines)
        self._log = _Log(self._child.stderr or io.BytesIO())
        self._log.start()
        threading.Thread(target=_write, args=(self._child.stdin, self._lines), daemon=True).start()

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def last_logged(self) -> float:
        return self._log.last_heard

    def send(self, line: str) -> None:
        self._lines.put(line)

    async def has_exited(self) -> bool:
        """It is given a moment to do so."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            await asyncio.to_thread(self._child.wait, GRACE_SECONDS)
        return not self.running

    async def death(self) -> GosError:
        """Why it stopped. Ask once it has."""
        await asyncio.to_thread(self._log.join, GRACE_SECONDS)
        if self._log.last_line:
            return GosError(
                "gtp_died_saying",
                '{engine} stopped with exit status {status}. It last said: "{text}"',
                engine=self.name,
                status=self._child.returncode,
                text=self._log.last_line,
            )
        return GosError(
            "gtp_died",
            "{engine} stopped with exit status {status}.",
            engine=self.name,
            status=self._child.returncode,
        )


async def arrives(
    reply: Future[Any], seconds: float, last_heard: Callable[[], float] | None = None
) -> bool:
    """Whether `reply` comes before `seconds` of silence. If not, it is cancelled."""
    pending, began = asyncio.wrap_future(reply), time.monotonic()
    try:
        while not pending.done():
            extended = min(last_heard() + seconds, began + _LONGEST_SECONDS) if last_heard else 0
            if (left := max(began + seconds, extended) - time.monotonic()) <= 0:
                return False
            await asyncio.wait([pending], timeout=left)
        return True
    finally:
        pending.cancel()
