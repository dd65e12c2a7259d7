"""Reading lines without holding up the event loop."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future


class Keyboard:
    """A line that is still being typed when its game ends goes to the next."""

    def __init__(self) -> None:
        self._line: asyncio.Future[str | None] | None = None

    async def read(self, news: asyncio.Event) -> str | None:
        """None at the end of input, and "" if there is news first."""
        self._line = line = self._line or _start_reading()
        line.add_done_callback(wake := lambda _: news.set())
        await news.wait()
        line.remove_done_callback(wake)
        news.clear()
        if not line.done():
            return ""
        self._line = None
        return line.result()


def _start_reading() -> asyncio.Future[str | None]:
    """The thread is a daemon, so that Ctrl+C need not wait for Enter."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        data = b""
        # Unbuffered: a daemon thread that holds a buffer's lock aborts the interpreter's exit.
        with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
            data = source.readline()
        line.set_result(data.decode("utf-8-sig", "replace") if data else None)

    threading.Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(line)
