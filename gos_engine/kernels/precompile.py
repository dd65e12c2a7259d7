"""Compiling every kernel of the search ahead of its first use."""

import contextlib
import importlib
import shutil
import time
from typing import Any

from filelock import FileLock

from gos_engine.kernels.cache import cache_folder, compiled_marker, progress_file
from gos_engine.kernels.jit import DISPATCHERS
from gos_engine.kernels.search import Search
from gos_engine.kernels.struggle import FREE, Struggles
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

_STALE_SECONDS = 24 * 3600

event: Any = importlib.import_module("numba.core.event")


class _Reporter(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        pass

    def on_end(self, _: object) -> None:
        done = sum(bool(dispatcher.overloads) for dispatcher in DISPATCHERS)
        with progress_file().open("ab") as file:
            file.truncate(99 * done // len(DISPATCHERS))


def load() -> None:
    """Call each kernel once, which loads it from the cache or else compiles it."""
    position = Position(Rules.box((5, 5), 0.5))
    search = Search(position.topology)
    search.set_position(position)
    search.endings(1, lambda: False)
    search.network_owners()
    search.start(0.0)
    Struggles(position.board, 0).owners([0], {0: FREE}, 1, 1)


def fill_cache() -> None:
    """Compile into the cache. Of several processes that start at once, one does the work."""
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not compiled_marker().exists():
            with event.install_listener("numba:compile", _Reporter()):
                load()
            compiled_marker().touch()
    for other in folder.parent.glob("kernels-*"):
        with contextlib.suppress(OSError):
            if other != folder and time.time() - other.stat().st_mtime > _STALE_SECONDS:
                shutil.rmtree(other)
