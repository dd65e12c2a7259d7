"""`gos gtp`: the built-in opponent for Sabaki and other GTP programs."""

import contextlib
import math
import sys
from typing import Annotated

import typer

from gos_engine.cli.gtp.engine import Engine
from gos_engine.cli.gtp.framing import parse_request
from gos_engine.cli.gtp.thinker import Thinker
from gos_engine.players.roster import checked_level


def command(
    level: Annotated[str, typer.Option(help="easy, normal, hard or master.")] = "master",
    seconds: Annotated[
        float, typer.Option(min=0.01, max=3600, help="Master's time a move, clock permitting.")
    ] = 3.0,
    threads: Annotated[int, typer.Option(min=1, max=256, help="For the search.")] = 1,
    seed: Annotated[int | None, typer.Option(min=0, help="Makes play repeatable.")] = None,
) -> None:
    """Speak GTP 2 on standard input and output, as the built-in opponent."""
    if math.isnan(seconds):
        raise typer.BadParameter("nan is not a number.", param_hint="'--seconds'")
    with contextlib.closing(Thinker(checked_level(level), seconds, threads, seed)) as thinker:
        engine = Engine(thinker)
        for request in filter(None, map(parse_request, sys.stdin)):
            # As bytes, because the protocol's lines end in LF on Windows too.
            sys.stdout.buffer.write(engine.answer(request).encode("utf-8", "replace"))
            sys.stdout.buffer.flush()
            if request.name == "quit":
                break
