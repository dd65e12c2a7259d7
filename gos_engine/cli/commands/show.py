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
from gos_engine.storage.folder import BOARD
from gos_engine.storage.games import collection_of, game_path, read_game
from gos_engine.storage.sgf.game_info import info_of
from gos_engine.storage.sgf.rule_names import NAMES

_NOT_DAMAGE = ("newer_format", "one_game", "encoding_not_needed")

GameNumber = Annotated[
    int | None, typer.Option("--game", min=1, help="Which game of an SGF collection, from 1.")
]
Focus = Annotated[
    str | None,
    typer.Option(
        "--at", metavar="POINT", help="Draw the slice through this point, not the last move's."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's character set, such as gb18030 or shift_jis."),
]
SOURCE_HELP = "A game folder, an SGF, GIB, NGF or UGF file, or a .json board."


def open_game(path: Path, number: int | None, encoding: str | None) -> Kifu:
    """Read a game, and print its warnings."""
    try:
        kifu, doubts = read_game(path, None if number is None else number - 1, encoding)
    except GosError as error:
        board = game_path(path) / BOARD
        if error.code in _NOT_DAMAGE or not os.path.lexists(board):
            raise
        raise GosError(
            "board_remains",
            "{cause} To open the position without its history, name {path}.",
            cause=error,
            path=str(board),
        ) from None
    for doubt in doubts:
        complain(f"warning: {doubt}")
    if (collection := collection_of(kifu)) and collection.guessed:
        complain(
            f"{path} was read as {collection.encoding}, which is a guess. "
            "If its text looks wrong, name another with --encoding."
        )
    return kifu


def _summary(kifu: Kifu) -> dict[str, object]:
    position = kifu.position
    stones, topology = dict(position.stones), position.topology
    return {
        "shape": topology.shape,
        "komi": position.rules.komi,
        "to_move": position.to_move,
        "moves": kifu.end.node.number,
        **{color.name.lower(): [at for at in stones if stones[at] == color] for color in Color},
        "names": {color.name.lower(): kifu.header.seats[color].name for color in Color},
        "result": kifu.result or None,
        "rules": kifu.rules.scoring,
        "ko": kifu.rules.ko,
        "handicap": kifu.rules.handicap,
        "date": info_of(kifu).date or None,
        **({} if topology.whole else {"points": topology.listed}),
        **({"wrap": topology.wrap} if topology.wrap else {}),
    }


def _facts(kifu: Kifu) -> list[str]:
    position, turn = kifu.position, kifu.position.turn
    rules, info = kifu.rules, info_of(kifu)
    terms = [str(rules.topology), f"komi {format_points(rules.komi)}"]
    if rules.handicap:
        terms.append(f"handicap {rules.handicap}")
    if rules.scoring != "area":
        terms.append(f"{NAMES[rules.scoring]} rules")
    lines = [(f"{kifu.header.name}: " if kifu.header.name else "") + ", ".join(terms)]
    players = (
        (Color.BLACK, f"{info.black_name} {info.black_rank}".strip(), turn.black_captures),
        (Color.WHITE, f"{info.white_name} {info.white_rank}".strip(), turn.white_captures),
    )
    for color, name, captures in players:
        lines.append(f"{color.name.title()}{name and f' ({name})'}: {captures} captured")
    count, result = kifu.end.node.number, kifu.result
    state = f"Result: {result}" if result else f"{position.to_move.name.title()} to move"
    return [*lines, f"{count} move{'s' * (count != 1)}. {state}"]


def command(
    path: Annotated[Path, typer.Argument(help=SOURCE_HELP, readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a board.")] = False,
    number: GameNumber = None,
    at: Focus = None,
    encoding: Encoding = None,
) -> None:
    """Print the final position of a saved game."""
    kifu = open_game(path, number, encoding)
    if as_json:
        print(json.dumps(_summary(kifu)))
        return
    print_position(kifu.position, None if at is None else parse_point(at, kifu.rules.topology))
    for line in _facts(kifu):
        print(printable(line))
