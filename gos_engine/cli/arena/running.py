"""The options of a long run of computer players, its progress, and the ways in which it stops."""

import contextlib
import math
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from gos_engine.cli.terminal import complain, printable
from gos_engine.players.llm.ledger import BudgetSpent, Ledger, open_ledger
from gos_engine.storage import files
from gos_engine.storage.games import full_path

WHO = (
    "easy, normal, hard, master, a step such as step5, builtin, random, katago, gtp:COMMAND, "
    "python:MODULE:NAME or PROVIDER:MODEL."
)


def _a_number(value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise typer.BadParameter("nan is not a number.")
    return value


Seconds = Annotated[
    float, typer.Option(min=0.01, max=3600, callback=_a_number, help="Master's time a move.")
]
Threads = Annotated[int, typer.Option(min=1, max=256, help="For each search.")]
MoveTimeout = Annotated[
    float | None,
    typer.Option(
        min=0.01,
        max=86_400,
        callback=_a_number,
        metavar="SECONDS",
        help="Default: 60 for a Python agent, 120 for a language model.",
    ),
]
BaseUrl = Annotated[str | None, typer.Option(help="The server of compatible:MODEL.")]
Transcript = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Add each prompt and reply, as JSON Lines.")
]
TokenBudget = Annotated[
    int | None, typer.Option(min=1, metavar="TOKENS", help="Stop once models have used so many.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]


def ledger(
    transcript: Path | None, budget: int | None, save: Path | None
) -> contextlib.AbstractContextManager[Ledger]:
    """The transcript may lie in the folder that the run is about to make."""
    transcript = transcript and full_path(transcript)
    if transcript and save and transcript.parent == save:
        with files.writing(save):
            save.mkdir(parents=True, exist_ok=True)
    return open_ledger(transcript, budget)


@contextlib.contextmanager
def progress(
    total: int | None, report: Callable[[], None], *, saved: bool
) -> Iterator[Callable[[str], None]]:
    """Takes a line for each result. They go to stderr, on a terminal with a bar below them.

    However the block ends, it calls `report` if there is any result. A spent budget is then no
    error.
    """
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("", total=total)
    advice = (
        "Run the same command again to resume."
        if saved
        else "With --save FOLDER, a run can be resumed."
    )

    def tell(line: str) -> None:
        console.print(printable(line))
        bar.advance(task)

    try:
        with bar:
            yield tell
    except KeyboardInterrupt:
        complain(f"Interrupted. {advice}")
        raise
    except BudgetSpent as error:
        if not bar.tasks[0].completed:
            raise
        complain(f"{error} {advice}")
    finally:
        if bar.tasks[0].completed:
            report()
