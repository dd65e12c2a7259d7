"""`gos gtp`: the built-in opponent for Sabaki and other GTP programs."""

import contextlib
import math
import sys
from typing import Annotated

import typer

from gos_engine.cli.gtp.engine import Engine
from gos_engine.cli.gtp.thinker import Thinker
from gos_engine.players.roster import Options
from gos_engine.players.spec import checked_level
from gos_engine.rules.rules import checked_rule_set


def command(
    level: Annotated[
        str, typer.Option(help="easy, normal, hard, master, or a step such as step5.")
    ] = "master",
    seconds: Annotated[
        float, typer.Option(min=0.01, max=3600, help="Master's time a move, clock permitting.")
    ] = 3.0,
    threads: Annotated[int, typer.Option(min=1, max=256, help="For the search.")] = 1,
    seed: Annotated[int | None, typer.Option(min=0, help="Makes play repeatable.")] = None,
    rules: Annotated[
        str, typer.Option(help="area, chinese, japanese or aga, until kgs-rules names another.")
    ] = "area",
) -> None:
    """Speak GTP 2 on standard input and output, as the built-in opponent."""
    if math.isnan(seconds):
        raise typer.BadParameter("nan is not a number.", param_hint="'--seconds'")
    scoring, options = checked_rule_set(rules), Options(seconds=seconds, threads=threads, seed=seed)
    with contextlib.closing(Thinker(checked_level(level), options)) as thinker:
        Engine(thinker, scoring, _write).serve(sys.stdin)


def _write(text: str) -> None:
    # As bytes, because the protocol's lines end in LF on Windows too.
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()
