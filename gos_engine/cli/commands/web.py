"""`gos web`."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.storage.files import not_found
from gos_engine.storage.games import full_path


def command(
    file: Annotated[Path | None, typer.Argument(help="A record or a game folder to open.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 7410, or any that is free.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    folder: Annotated[Path, typer.Option(help="Where the games are.")] = Path("~/GOs"),
) -> None:
    """Open GOs in your browser."""
    from gos_engine.web.owner import Site

    if file and not (file := full_path(file)).exists():
        raise not_found(file)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    sys.setswitchinterval(0.0005)  # or a request would wait on each thread that reads or counts

    async def serve() -> None:
        site, ended = Site(full_path(folder), file), asyncio.Event()
        await site.open(port)
        with contextlib.suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ended.set)
        try:
            print(f"GOs is at {site.address()}", flush=True)
            print("That address is yours alone, on this computer. Ctrl+C stops GOs.", flush=True)
            if not no_open:
                address = site.address(once=True)
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            gc.freeze()
            await ended.wait()
        finally:
            await site.close()

    asyncio.run(serve())
