"""The options that choose a board and its rules."""

import re
from typing import Annotated

import typer

from gos_engine.rules.errors import GosError

Dimension = Annotated[int | None, typer.Option(help="0 to 11. Default: 2, or as many as sides.")]
Size = Annotated[
    str | None, typer.Option(help="1 to 25, or a side for each axis, as in 5x5x2. Default: 9.")
]
Crystal = Annotated[
    int | None, typer.Option(metavar="POINTS", help="Play on a crystal of so many points.")
]
RuleSet = Annotated[str | None, typer.Option(help="area (the default), chinese, japanese or aga.")]
Ko = Annotated[
    str | None, typer.Option(help="superko, simple or situational. Default: the rule set's.")
]


def sides(size: str | None) -> int | list[int]:
    """What `--size` says: one side for every axis, or one for each."""
    try:
        given = [int(side) for side in re.split("[xX×,]", "9" if size is None else size)]
    except ValueError:
        raise GosError(
            "bad_size_option",
            '--size takes a side or sides, as in 9 or 5x5x2, not "{size}".',
            size=size,
        ) from None
    return given if len(given) > 1 else given[0]
