"""A running GTP engine: one command, one reply."""

import contextlib
import queue
import threading
import time
import weakref
from concurrent.futures import Future
from typing import IO, NamedTuple

from gos_engine.analysis.program import GRACE_SECONDS, Program, arrives, quoted
from gos_engine.rules.errors import GosError

_MAX_REPLY_BYTES = 1 << 20


class Reply(NamedTuple):
    ok: bool
    text: str


# Where each reply goes. None as a reply means that the engine's output has ended.
_Awaited = queue.SimpleQueue[Future[Reply | None] | None]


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


def _listen(output: IO[bytes], awaited: _Awaited) -> None:
    with output:
        while reply := awaited.get():
            if reply.set_running_or_notify_cancel():
                reply.set_result(_read_reply(output))


class EngineProcess:
    """After an error or a cancelled `ask`, replies are out of step: `kill` it and start another."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._awaited: _Awaited = queue.SimpleQueue()
        self._stop_listening = weakref.finalize(self, self._awaited.put, None)
        threading.Thread(target=_listen, args=(program.output, self._awaited), daemon=True).start()

    async def ask(self, command: str, seconds: float, *, while_logging: bool = False) -> Reply:
        """Wait `seconds` for the reply. With `while_logging`, only silence counts."""
        program, began = self.program, time.monotonic()
        reply: Future[Reply | None] = Future()
        self._awaited.put(reply)
        program.send(command)
        if not await arrives(reply, seconds, program.last_logged if while_logging else None):
            raise GosError(
                "gtp_hung",
                '{engine} did not answer "{command}" within {seconds} s, and was stopped.',
                engine=program.name,
                command=quoted(command),
                seconds=f"{round(time.monotonic() - began, 1):g}",
            )
        if (answer := reply.result()) is not None:
            return answer
        if await program.has_exited():
            raise await program.death()
        raise GosError(
            "gtp_not_gtp", "{engine} does not speak GTP. Check its options.", engine=program.name
        )

    def kill(self) -> None:
        self._stop_listening()
        self.program.kill()

    async def quit(self) -> None:
        try:
            with contextlib.suppress(GosError):
                await self.ask("quit", GRACE_SECONDS)
                await self.program.has_exited()
        finally:
            self.kill()
