"""`gos review`: each side's mistakes in a saved game."""

import asyncio
import json
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

from gos_engine.analysis.analyst import Analyst
from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.analysis.trust import BUILTIN, least_mistake
from gos_engine.cli.commands.convert import target_exists
from gos_engine.cli.commands.show import Encoding, GameNumber, open_game
from gos_engine.cli.compiling import showing_compilation
from gos_engine.cli.terminal import printable
from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.players.roster import AnalystChoice, Options
from gos_engine.record.kifu import Kifu
from gos_engine.rules.errors import GosError
from gos_engine.session.appraisal import SECONDS, review_line
from gos_engine.session.reporting import report_of, require_moves
from gos_engine.session.seating import Staff
from gos_engine.storage import files
from gos_engine.storage.games import full_path, write_file
from gos_engine.storage.reviews.report import Report
from gos_engine.storage.reviews.targets import Encoder, encoder_for
from gos_engine.storage.reviews.wording import Wording

_LEADS_SHOWN = 8  # after the first, which fits 80 columns


def command(
    game: Annotated[
        Path, typer.Argument(help="A game folder, or an SGF, GIB, NGF or UGF file.", readable=False)
    ],
    analyst: Annotated[
        Literal["builtin", "katago"] | None,
        typer.Option(
            case_sensitive=False, help="Default: KataGo, if it is installed and takes the board."
        ),
    ] = None,
    seconds: Annotated[
        float,
        typer.Option(
            min=0.01,
            max=3600,
            help="For each position. Those around a likely mistake get a longer second look.",
        ),
    ] = SECONDS,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            metavar="FILE",
            readable=False,
            help="Also write an .sgf with comments, or an .html page to print. Give it twice for "
            "both.",
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing file, but never the game.")
    ] = False,
    number: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Find each side's mistakes in a saved game, and the points that they lost."""
    kifu = open_game(game, number, encoding)
    _require_reviewable(kifu)
    targets = {path: _encoder(path, game, force) for path in map(full_path, outputs or ())}
    report = asyncio.run(_review(kifu, analyst or "auto", seconds))
    try:  # neither a file that cannot be written nor a closed pipe may cost the other the review
        for path, encode in targets.items():
            write_file(path, [encode(report, "en")], replace=force)
    finally:
        print(json.dumps(_summary(report)) if as_json else "\n".join(_lines(report)))


def _require_reviewable(kifu: Kifu) -> None:
    topology = kifu.rules.topology
    if topology.size > SEARCH_POINTS:
        raise GosError(
            "review_board",
            "A review takes a board of up to {limit} points, and {board} has {points}.",
            limit=f"{SEARCH_POINTS:,}",
            board=str(topology),
            points=f"{topology.size:,}",
        )
    require_moves(kifu.end.path)


def _encoder(path: Path, game: Path, force: bool) -> Encoder:
    """What would stop the writing is said before the minutes of thought."""
    encoder = encoder_for(path, [game])
    with files.writing(path):
        if os.path.lexists(path) and not force:
            raise target_exists(path)
        nearest = next(it for it in (path, *path.parents) if it.exists())
    if nearest != path and not nearest.is_dir():
        raise GosError(
            "not_a_folder", "{path} is a file, so it cannot hold another.", path=str(nearest)
        )
    if not os.access(nearest, os.W_OK):
        raise files.read_only_place(path)
    return encoder


def _analyst(kifu: Kifu, choice: AnalystChoice) -> Analyst:
    """KataGo that was asked for by name is never replaced by the other."""
    staff = Staff(Options(threads=usable_cores(), analyst=choice))
    if choice == "katago" and (refusal := staff.katago().refusal(kifu.rules)):
        raise refusal
    return staff.analyst(kifu.rules)


async def _review(kifu: Kifu, choice: AnalystChoice, seconds: float) -> Report:
    analyst, line = _analyst(kifu, choice), kifu.end.path
    rough = least_mistake(analyst.name, kifu.rules.topology) is None
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("Starting", total=None)
    description = "Reviewing roughly" if rough else "Reviewing"

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total, description=description)

    try:
        if analyst.name == BUILTIN and kifu.rules.topology.size <= SEARCH_POINTS:
            async with showing_compilation():
                await warm_up()
        with bar:
            account = await review_line(kifu, line, analyst, seconds, advance)
    finally:
        await analyst.close()
    return report_of(kifu, line, account)


def _summary(report: Report) -> dict[str, object]:
    """Colours and points are as in `gos show --json`."""
    return {
        "analyst": report.analyst.lower() or "builtin",
        "leads": [lead or 0.0 for lead in report.leads],  # never -0.0
        "mistakes": [
            {
                "move": it.node.number,
                "color": it.played.player,
                "points": it.points,
                "better": it.better[0].point,
            }
            for it in report.mistakes
        ],
        **({"rough": True} if report.rough else {}),
    }


def _lines(report: Report) -> Iterator[str]:
    words = Wording(report, "en")
    yield from map(printable, (words.title(), ", ".join(words.terms()), *words.credit()))
    count = len(report.leads) - 1
    numbers = [*range(0, count, math.ceil(count / _LEADS_SHOWN)), count]
    yield ""
    yield "Move" + "".join(f"{number:>8}" for number in numbers)
    yield "Lead" + "".join(f"{words.lead(round(report.leads[at])):>8}" for at in numbers)
    for color in report.mean_loss:
        yield ""
        yield printable(words.side(color))
        yield from (f"  {words.mistake(it)}" for it in report.mistakes if it.played.player == color)
