"""`gos show`: the final position of a saved game."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.cli.diagram import print_position
from gos_engine.cli.terminal import complain, printable
from gos_engine.record.kifu import Kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.outcome import format_points
from gos_engine.rules.topology import format_shape
from gos_engine.storage.folder import BOARD
from gos_engine.storage.games import game_path, read_game

GameNumber = Annotated[
    int | None, typer.Option("--game", min=1, help="Which game of an SGF collection, from 1.")
]
Focus = Annotated[
    str | None,
    typer.Option(
        "--at", metavar="POINT", help="Draw the slice through this point, not the last move's."
    ),
]


def open_game(path: Path, number: int | None) -> Kifu:
    """Read a game, and print its warnings."""
    try:
        kifu, doubts = read_game(path, None if number is None else number - 1)
    except GosError as error:
        board = game_path(path) / BOARD
        if error.code in ("newer_format", "one_game") or not os.path.lexists(board):
            raise
        raise GosError(
            "board_remains",
            "{cause} To open the position without its history, name {path}.",
            cause=error,
            path=str(board),
        ) from None
    for doubt in doubts:
        complain(f"warning: {doubt}")
    return kifu


def _summary(kifu: Kifu) -> dict[str, object]:
    position = kifu.position
    stones = dict(position.stones)
    return {
        "shape": position.topology.shape,
        "komi": position.rules.komi,
        "to_move": position.to_move,
        "moves": kifu.end.node.number,
        **{color.name.lower(): [at for at in stones if stones[at] == color] for color in Color},
        "names": {color.name.lower(): kifu.header.seats[color].name for color in Color},
        "result": kifu.result or None,
    }


def _facts(kifu: Kifu) -> list[str]:
    position, turn = kifu.position, kifu.position.turn
    board = f"{format_shape(position.topology.shape)}, komi {format_points(position.rules.komi)}"
    lines = [f"{kifu.header.name}: {board}" if kifu.header.name else board]
    for color, captures in zip(Color, (turn.black_captures, turn.white_captures), strict=True):
        name = kifu.header.seats[color].name
        lines.append(f"{color.name.title()}{name and f' ({name})'}: {captures} captured")
    count, result = kifu.end.node.number, kifu.result
    state = f"Result: {result}" if result else f"{position.to_move.name.title()} to move"
    return [*lines, f"{count} move{'s' * (count != 1)}. {state}"]


def command(
    path: Annotated[
        Path, typer.Argument(help="A game folder, an SGF file or a .json board.", readable=False)
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a board.")] = False,
    number: GameNumber = None,
    at: Focus = None,
) -> None:
    """Print the final position of a saved game."""
    kifu = open_game(path, number)
    if as_json:
        print(json.dumps(_summary(kifu)))
        return
    print_position(kifu.position, None if at is None else parse_point(at, kifu.rules.topology))
    for line in _facts(kifu):
        print(printable(line))
