"""A running GTP engine: one command, one reply.

Threads move the bytes, because asyncio's subprocesses are tied to one event loop and, on Windows,
to one kind of loop.
"""

import asyncio
import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import Future
from pathlib import PurePath
from typing import IO, NamedTuple

from gos_engine.rules.errors import GosError

_MAX_REPLY_BYTES = 1 << 20
_QUOTED_CHARACTERS = 200
_GRACE_SECONDS = 1.0


class Reply(NamedTuple):
    ok: bool
    text: str


# A command and where its reply goes. None as a reply means that the engine's output has ended.
_Request = tuple[str, Future[Reply | None]]


def quoted(text: str) -> str:
    return " ".join(text.split())[:_QUOTED_CHARACTERS]


def _read_reply(output: IO[bytes]) -> Reply | None:
    """The next reply. A banner or other chatter before it is skipped."""
    lines: list[str] = []
    room = _MAX_REPLY_BYTES
    while room > 0 and (raw := output.readline(room)):
        room -= len(raw)
        line = raw.decode("utf-8", "replace").strip()
        if lines and not line:
            return Reply(lines[0][0] == "=", "\n".join(lines)[1:].strip())
        if lines or (line.startswith(("=", "?")) and not line.startswith("==")):
            lines.append(line)
    return None


def _converse(child: subprocess.Popen[bytes], requests: queue.SimpleQueue[_Request | None]) -> None:
    assert child.stdin and child.stdout
    with contextlib.suppress(OSError), child.stdin, child.stdout:
        while request := requests.get():
            command, future = request
            if future.set_running_or_notify_cancel():
                with contextlib.suppress(OSError):  # a dead engine shows as the end of its output
                    child.stdin.write(f"{command}\n".encode())
                    child.stdin.flush()
                future.set_result(_read_reply(child.stdout))


class _Log(threading.Thread):
    """Drains the engine's stderr, which would otherwise fill and block it."""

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


def _end(child: subprocess.Popen[bytes], requests: queue.SimpleQueue[_Request | None]) -> None:
    requests.put(None)
    if child.poll() is None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                child.kill()
            else:  # the whole group, since the command may be a script that starts the engine
                os.killpg(child.pid, signal.SIGKILL)
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)


class EngineProcess:
    """After an error or a cancelled `ask`, replies are out of step: `kill` it and start another."""

    def __init__(self, arguments: list[str]) -> None:
        self.name = PurePath(arguments[0]).stem
        try:
            self._child = subprocess.Popen(
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, ValueError) as error:
            raise GosError(
                "gtp_start",
                "Cannot start {program}: {cause}.",
                program=arguments[0],
                cause=getattr(error, "strerror", None) or str(error),
            ) from error
        assert self._child.stderr
        self._requests: queue.SimpleQueue[_Request | None] = queue.SimpleQueue()
        # Also runs when Python exits, so that no engine is left thinking.
        self.kill = weakref.finalize(self, _end, self._child, self._requests)
        self._log = _Log(self._child.stderr)
        self._log.start()
        threading.Thread(target=_converse, args=(self._child, self._requests), daemon=True).start()

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    async def ask(self, command: str, seconds: float, while_logging: float = 0.0) -> Reply:
        """Wait `seconds` for the reply, or up to `while_logging` if the engine keeps logging."""
        future: Future[Reply | None] = Future()
        self._requests.put((command, future))
        pending = asyncio.wrap_future(future)
        began = time.monotonic()
        try:
            while not pending.done():
                extended = min(self._log.last_heard + seconds, began + while_logging)
                left = max(began + seconds, extended) - time.monotonic()
                if left <= 0:
                    raise GosError(
                        "gtp_hung",
                        '{engine} did not answer "{command}" within {seconds} s, and was stopped.',
                        engine=self.name,
                        command=quoted(command),
                        seconds=f"{round(time.monotonic() - began, 1):g}",
                    )
                await asyncio.wait([pending], timeout=left)
        finally:
            pending.cancel()
        if (reply := pending.result()) is None:
            raise await asyncio.to_thread(self._cause_of_silence)
        return reply

    def _cause_of_silence(self) -> GosError:
        try:
            status = self._child.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return GosError(
                "gtp_not_gtp", "{engine} does not speak GTP. Check its options.", engine=self.name
            )
        self._log.join(_GRACE_SECONDS)
        if self._log.last_line:
            return GosError(
                "gtp_died_saying",
                '{engine} stopped with exit status {status}. It last said: "{text}"',
                engine=self.name,
                status=status,
                text=self._log.last_line,
            )
        return GosError(
            "gtp_died",
            "{engine} stopped with exit status {status}.",
            engine=self.name,
            status=status,
        )

    async def quit(self) -> None:
        try:
            with contextlib.suppress(GosError, subprocess.TimeoutExpired):
                await self.ask("quit", _GRACE_SECONDS)
                await asyncio.to_thread(self._child.wait, _GRACE_SECONDS)
        finally:
            self.kill()
