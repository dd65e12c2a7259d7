"""The options that choose a board and its rules."""

import itertools
import re
from typing import Annotated

import typer

from gos_engine.rules.errors import GosError

_AXES = re.compile(r"(?i)all|\w(,\s*\w*)*")

Dimension = Annotated[int | None, typer.Option(help="0 to 11. Default: 2, or as many as sides.")]
Size = Annotated[
    str | None, typer.Option(help="1 to 25, or a side for each axis, as in 5x5x2. Default: 9.")
]
Crystal = Annotated[
    int | None, typer.Option(metavar="POINTS", help="Play on a crystal of so many points.")
]
Wrap = Annotated[
    str | None, typer.Option(metavar="[X,Y]", help="Join the two ends of these axes, or of all.")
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


def wrap(option: str | None) -> bool | list[str]:
    """What `--wrap` says."""
    return option is not None and (option.lower() == "all" or option.split(","))


def with_bare_wrap(arguments: list[str]) -> list[str]:
    """`--wrap` may stand alone, which typer's options cannot. What follows it is its value only
    if that is a list of axes.
    """
    return [
        f"{it}=all" if it == "--wrap" and not _AXES.fullmatch(following) else it
        for it, following in itertools.pairwise([*arguments, ""])
    ]
