"""Getting the search compiled and loaded without stalling the event loop.

Compiling holds the GIL, so a child process compiles into numba's cache on disk, and this process
only loads the result.
"""

import asyncio
import atexit
import importlib
import importlib.metadata
import importlib.util
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future

from gos_engine.kernels.cache import compiled_marker, progress_file
from gos_engine.rules.errors import GosError

_MODULE = "gos_engine.kernels.precompile"
# The child searches the same path as this process, and so never its working folder by accident.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; import {_MODULE} as it; it.fill_cache()"


class _Job:
    """Work that is done once, in a thread, for waiters on any loop. A failure is tried again."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._attempt: Future[None] | None = None

    @property
    def succeeded(self) -> bool:
        attempt = self._attempt
        return attempt is not None and attempt.done() and attempt.exception() is None

    @property
    def running(self) -> bool:
        return self._attempt is not None and not self._attempt.done()

    def start(self) -> Future[None]:
        with self._lock:
            if self._attempt is None or (self._attempt.done() and not self.succeeded):
                self._attempt = Future()
                self._attempt.set_running_or_notify_cancel()  # so that no waiter can cancel it
                threading.Thread(target=self._run, args=(self._attempt,), daemon=True).start()
            return self._attempt

    def _run(self, attempt: Future[None]) -> None:
        try:
            self._work()
        except Exception as error:
            attempt.set_exception(error)
        else:
            attempt.set_result(None)


def search_installed() -> bool:
    # numba may be installed in the background while this process runs.
    importlib.invalidate_caches()
    return importlib.util.find_spec("numba") is not None


def search_compiled() -> bool:
    """Whether the cache on disk is filled, so that `warm_up` will take only a moment."""
    try:
        return search_installed() and compiled_marker().exists()
    except importlib.metadata.PackageNotFoundError:  # numba is half way through being installed
        return False


def is_awaited() -> bool:
    """Whether something here has asked for the search, and must wait for the compiler."""
    return _loading.running and _compiling.running and not search_compiled()


def compiled_share() -> float:
    """From 0 to 1, in whichever process is compiling."""
    try:
        return progress_file().stat().st_size / 100
    except FileNotFoundError:
        return 0.0


def start_compiling() -> None:
    """A failure is reported to whoever next needs the search."""
    if search_installed():
        _compiling.start()


async def compile_search() -> None:
    """Fill the cache on disk. This process does not import numba, and so stays small."""
    await _finish(_compiling)


async def warm_up() -> None:
    """Return once the search can run in this process."""
    await _finish(_loading)


async def _finish(job: _Job) -> None:
    if job.succeeded:
        return
    if not search_installed():
        raise GosError(
            "search_missing",
            "The search needs the Python package numba, which is not installed. "
            "The levels up to Normal play without it.",
        )
    try:
        await asyncio.wrap_future(job.start())
    except Exception as error:
        raise GosError(
            "search_failed", "The search could not start: {reason}", reason=str(error)
        ) from error


def _load() -> None:
    _compiling.start().result()
    importlib.import_module(_MODULE).load()


def _compile_in_child() -> None:
    if search_compiled():
        return
    child = subprocess.Popen(
        [sys.executable, "-c", _CHILD, *map(str, sys.path)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    atexit.register(child.kill)
    try:
        _, complaint = child.communicate()
    finally:
        atexit.unregister(child.kill)
    if child.returncode:
        lines = complaint.decode(errors="replace").strip().splitlines()
        raise ChildProcessError(lines[-1] if lines else child.returncode)


_compiling, _loading = _Job(_compile_in_child), _Job(_load)
