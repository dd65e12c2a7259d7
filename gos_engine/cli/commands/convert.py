"""`gos convert`: a game from one form to another."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.cli.commands.show import Focus, GameNumber, open_game
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import AXIS_NAMES, parse_point
from gos_engine.rules.topology import Topology
from gos_engine.storage.games import export_chunks, form_of, game_path, write_file, write_game
from gos_engine.storage.svg import bad_axes

# A 3-D or 4-D board up to this size is drawn whole, as a grid of its slices.
_WHOLE_BOARD_POINTS = 2401


def _axes(text: str | None, topology: Topology, sliced: bool) -> tuple[int, ...] | None:
    if text is None:
        whole = not sliced and topology.dimension in (3, 4) and topology.size <= _WHOLE_BOARD_POINTS
        return tuple(range(topology.dimension)) if whole else None
    names = re.findall(r"\d+|[^\s,]", text.upper())
    if not set(names) <= set(AXIS_NAMES):
        raise bad_axes(topology.dimension)
    return tuple(map(AXIS_NAMES.index, names))


def _require_free(source: Path, target: Path, force: bool) -> None:
    if not os.path.lexists(target) or form_of(target) == "folder":
        return
    if not force:
        raise GosError(
            "target_exists", "{path} already exists. Add --force to replace it.", path=str(target)
        )
    if target.exists() and source.samefile(target):
        raise GosError("same_file", "{path} is both the source and the target.", path=str(target))


def command(
    source: Annotated[
        Path, typer.Argument(help="A game folder, an SGF file or a .json board.", readable=False)
    ],
    target: Annotated[
        Path, typer.Argument(help="A new folder, or a .sgf, .svg or .json file.", readable=False)
    ],
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing file, but never a game folder.")
    ] = False,
    number: GameNumber = None,
    axes: Annotated[
        str | None,
        typer.Option(help="For SVG: down and across a board, then across and down, as in X,Y,Z."),
    ] = None,
    at: Focus = None,
    numbers: Annotated[bool, typer.Option("--numbers", help="For SVG: number the moves.")] = False,
) -> None:
    """Convert between a game folder, SGF, a nested array (.json) and a picture (.svg)."""
    target = game_path(target)
    kifu = open_game(source, number)
    _require_free(source, target, force)
    if form_of(target) != "svg":
        if axes is not None or at is not None or numbers:
            raise GosError("svg_options", "--axes, --at and --numbers need an .svg target.")
        write_game(kifu, target, replace=force)
        return
    topology = kifu.rules.topology
    picture = export_chunks(
        kifu.end,
        target,
        axes=_axes(axes, topology, sliced=at is not None),
        focus=None if at is None else parse_point(at, topology),
        numbers=numbers,
    )
    write_file(target, picture, replace=force)
