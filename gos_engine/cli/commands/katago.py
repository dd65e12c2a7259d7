"""`gos katago`: getting KataGo, seeing which one is used, and removing it."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.analysis.katago import fetching
from gos_engine.analysis.katago.installation import (
    DISK_MB,
    DOWNLOAD_MB,
    IN_TERMINAL,
    home,
    is_fetched,
    locate,
)
from gos_engine.analysis.katago.timing import Timing, kept_timing
from gos_engine.cli.terminal import printable
from gos_engine.players.roster import Options, katago_paths

_STAGES: dict[fetching.Stage, str] = {
    "waiting": "Waiting for another GOs that is getting KataGo",
    "finding": "Asking conda-forge",
    "downloading": "Downloading",
    "timing": "Timing its networks",
}


def command(
    action: Annotated[
        Literal["install", "status", "remove"],
        typer.Argument(help="If it is there already, install only times its networks again."),
    ] = "status",
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Download without asking, as in a script.")
    ] = False,
) -> None:
    """Get KataGo, the analyst and the level pro on flat boards."""
    if action == "install":
        _install(yes)
    elif action == "remove":
        _remove()
    else:
        _status()


def _install(yes: bool) -> None:
    if not is_fetched():
        _say(
            f"KataGo {fetching.VERSION} is a download of about {DOWNLOAD_MB} MB from conda-forge, "
            f"and takes about {DISK_MB} MB in {home()}."
        )
        if not yes and sys.stdin.isatty():
            typer.confirm("Get it?", default=True, abort=True)
    with _progress() as report:
        timing = asyncio.run(fetching.install(usable_cores(), report))
    _say(f"KataGo {fetching.VERSION} is installed. Network: {_described(timing)}")
    _say("It is the analyst and the level pro on flat boards up to 19x19.")


def _remove() -> None:
    was_there = is_fetched()
    with _progress() as report:
        asyncio.run(fetching.remove(report))
    _say(f"Removed KataGo from {home()}." if was_there else f"There is no KataGo in {home()}.")


def _status() -> None:
    path, model = katago_paths(Options())
    found = locate(path, model, IN_TERMINAL)
    _say(f"Program: {found.program}")
    if len(found.networks) == 1:
        _say(f"Network: {found.networks[0]}")
    elif timing := kept_timing(found, usable_cores()):
        _say(f"Network: {_described(timing)}")
    else:
        _say(f"Network: one of {len(found.networks)}, which are timed when it is first used")
    if path or is_fetched():
        _say("It is the analyst and the level pro on flat boards up to 19x19.")
    else:
        _say("It is the level pro on flat boards up to 19x19. --analyst katago has it analyse.")


def _described(timing: Timing) -> str:
    return f"{timing.network.name}, at {timing.visits_a_second:.0f} visits a second on 19x19"


def _say(text: str) -> None:
    print(printable(text), flush=True)


@contextmanager
def _progress() -> Iterator[fetching.Report]:
    """A bar, or in a log one line for each stage."""
    console, seen = Console(stderr=True), set()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1, start=False)

        def report(stage: fetching.Stage, fraction: float) -> None:
            if stage not in seen:
                seen.add(stage)
                bar.reset(task, description=_STAGES[stage], start=stage == "downloading")
                if not console.is_terminal:
                    console.print(f"{_STAGES[stage]}...", highlight=False)
            bar.update(task, completed=fraction)

        yield report
