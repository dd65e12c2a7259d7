"""`gos convert`: a game from one form to another."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.cli.commands.show import SOURCE_HELP, Encoding, Focus, GameNumber, open_game
from gos_engine.pictures.svg import bad_axes
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.topology import AXIS_NAMES, Topology
from gos_engine.storage.games import export_chunks, form_of, game_path, write_file, write_game
from gos_engine.storage.sgf.collection import require_sgf_target


def _axes(text: str | None, topology: Topology, sliced: bool) -> tuple[int, ...] | None:
    if text is None:
        return (0, 1) if sliced else None
    # The axes after W can still be given by number, counting X as 1.
    numbered = {str(number): name for number, name in enumerate(AXIS_NAMES, 1)}
    names = [numbered.get(name, name) for name in re.findall(r"\d+|[^\s,]", text.upper())]
    if not set(names) <= set(AXIS_NAMES):
        raise bad_axes(topology.dimension)
    return tuple(map(AXIS_NAMES.index, names))


def target_exists(path: Path) -> GosError:
    return GosError(
        "target_exists", "{path} already exists. Add --force to replace it.", path=str(path)
    )


def _require_free(source: Path, target: Path, force: bool) -> None:
    if not os.path.lexists(target) or form_of(target) == "folder":
        return
    if form_of(target) == "sgf":
        require_sgf_target(target)  # before advising --force, which would not help
    if not force:
        raise target_exists(target)
    if target.exists() and source.samefile(target):
        raise GosError("same_file", "{path} is both the source and the target.", path=str(target))


def command(
    source: Annotated[Path, typer.Argument(help=SOURCE_HELP, readable=False)],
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
    encoding: Encoding = None,
) -> None:
    """Convert between a game folder, SGF, a nested array (.json) and a picture (.svg)."""
    target = game_path(target)
    kifu = open_game(source, number, encoding)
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
