"""A running KataGo analysis engine. Its queries stand alone, and are answered in any order."""

import asyncio
import contextlib
import itertools
import json
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from pathlib import Path
from typing import IO, Any

from gos_engine.analysis.program import Program, arrives, closed
from gos_engine.rules.errors import GosError

Message = dict[str, Any]

NAME = "KataGo"
LARGEST_SIDE = 19
# Of silence. A TensorRT build says nothing while it prepares a network.
START_SECONDS = 300.0
QUERY_SECONDS = 60.0
_REPORT_SECONDS = 2.0  # a search reports this often, to show that it is alive
_MAX_LINE_BYTES = 1 << 24

# Two queries at once, so that a hint does not wait for a review.
_CONFIG = """\
numAnalysisThreads = 2
numSearchThreadsPerAnalysisThread = {threads}
numEigenThreadsPerModel = {threads}
nnMaxBatchSize = {batch}
maxBoardSizeForNNBuffer = {side}
nnCacheSizePowerOfTwo = 18
nnMutexPoolSizePowerOfTwo = 14
reportAnalysisWinratesAs = BLACK
logToStderr = true
"""


def unreadable() -> GosError:
    return GosError(
        "katago_unreadable", "The program does not answer as KataGo's analysis engine does."
    )


@contextlib.contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError, GosError):
        raise unreadable() from None


class _Replies(threading.Thread):
    """Hands each final reply to whoever awaits its id, and None to all once the output ends."""

    def __init__(self, output: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._output = output
        self._ended = False
        self.awaited: dict[str, Future[Message | None]] = {}
        self.last_heard = 0.0

    def expect(self, query: str) -> Future[Message | None]:
        reply = self.awaited[query] = Future()
        if self._ended:
            self._deliver(query, None)
        return reply

    def run(self) -> None:
        with self._output:
            while line := self._output.readline(_MAX_LINE_BYTES):
                with contextlib.suppress(ValueError, KeyError, TypeError, RecursionError):
                    message = json.loads(line)
                    query, self.last_heard = str(message["id"]), time.monotonic()
                    if not ("warning" in message or message.get("isDuringSearch")):
                        self._deliver(query, message)
        self._ended = True
        for query in list(self.awaited):
            self._deliver(query, None)

    def _deliver(self, query: str, message: Message | None) -> None:
        with contextlib.suppress(KeyError, InvalidStateError):  # it was cancelled
            self.awaited[query].set_result(message)


class AnalysisProcess:
    """It outlives a cancelled query. After a `GosError` it is no longer `running`.

    It takes boards up to `side`, and a visit on any of them costs as much as on the largest.
    """

    def __init__(
        self, program: Path, network: Path, threads: int, side: int = LARGEST_SIDE
    ) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="gos-katago-", ignore_cleanup_errors=True)
        config = Path(self._folder.name, "analysis.cfg")
        settings = _CONFIG.format(threads=threads, batch=2 * threads, side=side)
        config.write_text(settings, encoding="ascii")
        # Relative, because KataGo on Windows cannot open a path under every user's name.
        options = ["-config", config.name, "-model", str(network)]
        try:
            self._program = Program(
                [str(program), "analysis", *options, "-quit-without-waiting"],
                folder=config.parent,
            )
        except GosError:
            self._folder.cleanup()
            raise
        self._program.name = NAME
        self.network = network
        self._replies = _Replies(self._program.output)
        self._replies.start()
        self._killed = False
        self._ids = map(str, itertools.count(1))

    @property
    def running(self) -> bool:
        return self._program.running

    async def ask(self, query: Message) -> Message:
        """The reply, which may be KataGo's refusal of the query."""
        program, replies, number = self._program, self._replies, next(self._ids)
        reply, searches = replies.expect(number), "action" not in query
        reports = {"reportDuringSearchEvery": _REPORT_SECONDS} if searches else {}
        program.send(json.dumps({**query, **reports, "id": number}))
        seconds = QUERY_SECONDS if replies.last_heard else START_SECONDS
        try:
            if not await arrives(reply, seconds, self._last_heard):
                self.kill()
                raise GosError(
                    "katago_hung",
                    "KataGo was silent for {seconds} s, and was stopped.",
                    seconds=f"{seconds:g}",
                )
        except asyncio.CancelledError:
            ending = {"id": next(self._ids), "action": "terminate", "terminateId": number}
            program.send(json.dumps(ending))
            raise
        finally:
            del replies.awaited[number]
        if (message := reply.result()) is None:
            if self._killed:  # by its owner, or for another query's sake
                raise closed(NAME)
            fault = await program.death() if await program.has_exited() else unreadable()
            self.kill()
            raise fault
        return message

    def kill(self) -> None:
        self._killed = self._killed or self.running
        self._program.kill()
        self._folder.cleanup()

    def _last_heard(self) -> float:
        """Its log counts only while it starts."""
        return self._replies.last_heard or self._program.last_logged()
