"""The child process in which py-rattler fills a folder from a conda channel.

Its threads cannot be interrupted, but a process can be ended at once. It reads one `Order`, and
writes lines of JSON: `{"fraction": F}` as it goes, and then `{"end": HOW, "cause": TEXT}`.
"""

import asyncio
import datetime
import json
import os
import sys
import threading
import time
from pathlib import Path
from typing import NoReturn

import rattler
from rattler.exceptions import GatewayError, SolverError
from rattler.install import InstallerReporter
from rattler.networking import RetryMiddleware

from gos_engine.analysis.katago.order import Order

_REPORT_SECONDS = 0.25


def _tell(**news: object) -> None:
    os.write(sys.stdout.fileno(), f"{json.dumps(news)}\n".encode())


def _end(how: str, cause: object = "") -> NoReturn:
    _tell(end=how, cause=str(cause))
    os._exit(0)  # without waiting for the threads


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


class _Reporter(InstallerReporter):
    def __init__(self, records: list[rattler.RepoDataRecord]) -> None:
        self._total = sum(record.size or 0 for record in records) or 1
        self._received: dict[int, int] = {}
        self._due = 0.0

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._received[download_idx] = progress
        fraction = min(sum(self._received.values()) / self._total, 1)
        if fraction == 1 or time.monotonic() >= self._due:
            self._due = time.monotonic() + _REPORT_SECONDS
            _tell(fraction=round(fraction, 3))


async def _fill(order: Order) -> None:
    # The default client would also look for the user's credentials, which no channel here needs.
    client, cache = rattler.Client([RetryMiddleware()]), Path(order.cache)
    pinned = order.hashes.get(str(rattler.Subdir.current()))
    records = await rattler.solve(
        [order.channel],
        [f"{order.spec}[sha256={pinned}]" if pinned else order.spec],
        gateway=rattler.Gateway(cache / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
        exclude_newer=datetime.datetime.fromisoformat(order.as_of),
    )
    if unhashed := [record.file_name for record in records if not record.sha256]:
        _end("failed", f"the channel gives no SHA-256 for {unhashed[0]}")
    await rattler.install(
        records,
        order.draft,
        alternative_target_prefix=order.folder,
        cache_dir=cache / "packages",
        client=client,
        execute_link_scripts=False,
        reporter=_Reporter(records),  # type: ignore[abstract]  # the rest do nothing
    )


def main() -> None:
    order = Order(*json.loads(sys.stdin.readline()))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        asyncio.run(_fill(order))
    except GatewayError as error:
        _end("offline", error)
    except SolverError as error:
        _end("no_build", error)
    except Exception as error:
        _end("failed", error)
    _end("done")
