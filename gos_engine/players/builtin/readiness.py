"""Getting the search compiled and loaded without stalling the event loop.

Compiling holds the GIL, so a child process compiles into numba's cache on disk, and this process
only loads the result.
"""

import asyncio
import atexit
import importlib
import importlib.util
import subprocess
import sys
import threading
from concurrent.futures import Future

from gos_engine.kernels.cache import compiled_marker
from gos_engine.rules.errors import GosError

_MODULE = "gos_engine.kernels.precompile"
# The child searches the same path as this process, and so never its working folder by accident.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; import {_MODULE} as it; it.fill_cache()"

_lock = threading.Lock()
_loading: Future[None] | None = None


def search_installed() -> bool:
    # numba may be installed in the background while this process runs.
    importlib.invalidate_caches()
    return importlib.util.find_spec("numba") is not None


def search_ready() -> bool:
    return _loading is not None and _loading.done() and _loading.exception() is None


async def warm_up() -> None:
    """Return once the search can run. Callers share one attempt, and a failed one is retried."""
    global _loading
    if search_ready():
        return
    if not search_installed():
        raise GosError(
            "search_missing",
            "The search needs the Python package numba, which is not installed. "
            "The Easy level plays without it.",
        )
    with _lock:
        if _loading is None or (_loading.done() and not search_ready()):
            _loading = Future()
            _loading.set_running_or_notify_cancel()  # so that no waiter can cancel it
            threading.Thread(target=_load, args=(_loading,), name="gos-load", daemon=True).start()
        loading = _loading
    await asyncio.wrap_future(loading)


def _load(loading: Future[None]) -> None:
    try:
        if not compiled_marker().exists():
            _compile_in_child()
        importlib.import_module(_MODULE).load()
    except Exception as error:
        loading.set_exception(
            GosError("search_failed", "The search could not start: {reason}", reason=str(error))
        )
    else:
        loading.set_result(None)


def _compile_in_child() -> None:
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
