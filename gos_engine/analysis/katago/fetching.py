"""Getting conda-forge's KataGo into the user's data folder, and removing it.

The folder is made under another name, tried, and renamed, so it is whole or absent. A lock keeps
two windows from fetching at once, and whoever holds it clears away what a crash left.
"""

import asyncio
import contextlib
import importlib
import importlib.util
import json
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Literal

import filelock

from gos_engine.analysis.katago import installation
from gos_engine.analysis.katago.installation import IN_TERMINAL, fetched_folder, home, is_fetched
from gos_engine.analysis.katago.order import Order
from gos_engine.analysis.katago.timing import Timing, time_anew, timings_file
from gos_engine.analysis.program import Program, quoted
from gos_engine.rules.errors import GosError

VERSION = "1.16.4"
_SPEC = f"katago =={VERSION} cpu*"
_HASHES = {"linux-64": "f48bfb5159915b4531c47be7fcd9c015de4d5804cf5caff25a4690f8273a147f"}
_AS_OF = "2026-12-01T00:00:00+00:00"

_CHANNEL_VARIABLE = "GOS_KATAGO_CHANNEL"
# The child searches the same path as this process, and so never its working folder by accident.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; import {__package__}.download as it; it.main()"
_DRAFT = "fetching-"
_SILENT_SECONDS = 180.0
_SPARE_MB = 120  # for the channel's index, which is kept only meanwhile
_RENAME_WAITS = (0.1, 0.3, 1, 3) if sys.platform == "win32" else ()  # for a virus scanner

# "waiting" is for another window, and only "downloading" has a fraction above 0.
Stage = Literal["waiting", "finding", "downloading", "timing"]
Report = Callable[[Stage, float], None]


async def install(threads: int, report: Report) -> Timing:
    """If it is there already, it is only timed again. Cancelling the task leaves nothing."""
    async with _draft(report) as draft:
        folder = fetched_folder()
        if not is_fetched():
            folder = draft / "new"
            await _download(folder, draft / "cache", report)
        report("timing", 0)
        found = installation.locate(str(installation.program_in(folder)), "", IN_TERMINAL)
        try:
            timing = await time_anew(found, threads)
        except GosError as error:
            raise GosError(
                "katago_unfit",
                "conda-forge's KataGo does not run on this computer. On x86 it needs a processor "
                "with AVX2. {cause}",
                cause=error,
            ) from error
        if folder != fetched_folder():
            await _discard(draft)  # what is left of one whose program was deleted
            await _rename(folder, fetched_folder())
        return timing


async def remove(report: Report) -> None:
    """Only what GOs fetched."""
    if os.path.isdir(home()):  # noqa: PTH112 (Path's can raise)
        async with _draft(report) as draft:
            await _discard(draft)
            timings_file().unlink(missing_ok=True)


@contextlib.asynccontextmanager
async def _draft(report: Report) -> AsyncIterator[Path]:
    """An empty folder and the lock, for as long as the block lasts."""
    lock = filelock.FileLock(home() / "lock")
    try:
        home().mkdir(parents=True, exist_ok=True)
        while not _taken(lock):
            report("waiting", 0)
            await asyncio.sleep(0.5)
        try:
            _clear_drafts()
            yield Path(tempfile.mkdtemp(prefix=_DRAFT, dir=home()))
        finally:
            _clear_drafts()
            lock.release()
    except OSError as error:
        raise GosError(
            "katago_folder",
            "Cannot change KataGo's folder {path}: {cause}.",
            path=str(home()),
            cause=error.strerror or str(error),
        ) from error


def _taken(lock: filelock.BaseFileLock) -> bool:
    with contextlib.suppress(filelock.Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked


def _clear_drafts() -> None:
    for draft in home().glob(f"{_DRAFT}*"):
        shutil.rmtree(draft, ignore_errors=True)


async def _discard(draft: Path) -> None:
    """By a rename, so that an interrupted removal cannot pass for a whole KataGo."""
    if fetched_folder().exists():
        await _rename(fetched_folder(), draft / "old")


async def _rename(old: Path, new: Path) -> None:
    for wait in _RENAME_WAITS:
        with contextlib.suppress(PermissionError):
            old.rename(new)
            return
        await asyncio.sleep(wait)
    old.rename(new)


async def _download(folder: Path, cache: Path, report: Report) -> None:
    _require_means()
    report("finding", 0)
    channel = os.environ.get(_CHANNEL_VARIABLE) or "conda-forge"
    order = Order(channel, _SPEC, _HASHES, _AS_OF, str(cache), str(folder), str(fetched_folder()))
    child = Program([sys.executable, "-c", _CHILD, *map(os.path.abspath, sys.path)])
    try:
        child.send(json.dumps(order))
        while True:
            if not (line := await _next_line(child)):
                await child.has_exited()
                raise _fault("failed", await child.death())
            if "end" in (news := json.loads(line)):
                break
            report("downloading", news["fraction"])
    finally:
        child.kill()
        child.output.close()
    if news["end"] != "done":
        raise _fault(news["end"], quoted(news["cause"]))


async def _next_line(child: Program) -> bytes:
    try:
        # Python 3.11's `wait_for` loses a cancel that comes together with a line.
        async with asyncio.timeout(_SILENT_SECONDS):
            return await asyncio.to_thread(child.output.readline)
    except TimeoutError:
        raise _fault("offline", "") from None


def _require_means() -> None:
    importlib.invalidate_caches()  # the editor installs it while this process runs
    if importlib.util.find_spec("rattler") is None:
        raise GosError(
            "katago_no_rattler",
            "Getting KataGo needs the Python package py-rattler, which is not installed.",
        )
    needed, free = installation.DISK_MB + _SPARE_MB, shutil.disk_usage(home()).free // 10**6
    if free < needed:
        raise GosError(
            "katago_no_room",
            "Getting KataGo needs {needed} MB in {path}, and {free} MB are free.",
            needed=needed,
            path=str(home()),
            free=free,
        )


def _fault(how: str, cause: str | GosError) -> GosError:
    if how == "offline":
        return GosError(
            "katago_offline",
            "KataGo could not be fetched, because conda-forge cannot be reached. Check the "
            "connection, and try again. The built-in analyst works without it.",
        )
    if how == "no_build":
        return GosError(
            "katago_no_build",
            "conda-forge has no KataGo {version} for this computer. The built-in analyst works "
            "without it. ({cause})",
            version=VERSION,
            cause=cause,
        )
    return GosError(
        "katago_download",
        "KataGo's download failed, and nothing was kept. The built-in analyst works without it. "
        "({cause})",
        cause=cause,
    )
