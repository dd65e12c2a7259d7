"""`gos play`."""

import asyncio
import locale
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.cli.sitting import Sitting
from gos_engine.cli.terminal import complain
from gos_engine.match.homes import FolderHome
from gos_engine.players.protocol import Player
from gos_engine.players.roster import HUMAN, Options, checked_level, seat_for, seated_player
from gos_engine.record.header import Seat
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.rules.topology import format_shape, make_shape
from gos_engine.storage.folder import holds_game
from gos_engine.storage.games import full_path
from gos_engine.storage.names import free_name

_COLORS = {"black": Color.BLACK, "b": Color.BLACK, "white": Color.WHITE, "w": Color.WHITE}
_WHO = (
    "human, builtin (the default), easy, normal, hard, master, random, gtp:COMMAND, or "
    "openai:MODEL, anthropic:MODEL, gemini:MODEL, compatible:MODEL."
)


def command(
    folder: Annotated[
        Path | None, typer.Argument(help="Continued if it holds a game. Default: Game1, Game2, ...")
    ] = None,
    dimension: Annotated[int | None, typer.Option(help="0 to 11. Default: 2.")] = None,
    size: Annotated[int | None, typer.Option(help="1 to 25. Default: 9.")] = None,
    opponent: Annotated[str | None, typer.Option(help=_WHO)] = None,
    level: Annotated[
        str | None, typer.Option(help="easy, normal (the default), hard or master.")
    ] = None,
    color: Annotated[str | None, typer.Option(help="Yours: black (the default) or white.")] = None,
    komi: Annotated[float | None, typer.Option(help="Default: by the board's size.")] = None,
    ko: Annotated[str | None, typer.Option(help="superko (the default) or simple.")] = None,
    handicap: Annotated[int | None, typer.Option(help="Stones that Black starts with.")] = None,
    seconds: Annotated[float, typer.Option(min=0.01, help="Master's time for a move.")] = 3.0,
    base_url: Annotated[str | None, typer.Option(help="The language model's server.")] = None,
    unaided: Annotated[
        bool, typer.Option("--unaided", help="Give the language model no candidates.")
    ] = False,
) -> None:
    """Play in the terminal. Type one move a line, or `help`."""
    if color is not None and color.lower() not in _COLORS:
        raise GosError(
            "bad_color", 'The colour must be black or white, not "{color}".', color=color
        )
    mine = _COLORS.get((color or "").lower())
    options = Options(
        level=checked_level(level or Options.level),
        seconds=seconds,
        threads=usable_cores(),
        base_url=base_url,
        unaided=unaided,
        language="zh"
        if (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
        else "en",
        marks_dead=True,
    )
    chosen = seat_for(opponent or "builtin", options)
    gtp_command = (opponent or "").partition(":")[2] if chosen.who == "gtp" else ""
    path = full_path(folder or free_name(Path.cwd()))

    async def players(seat: Seat, on_tokens: Callable[[int], None]) -> Player:
        return seated_player(seat, options, gtp_command=gtp_command, on_tokens=on_tokens)

    async def sit() -> None:
        if chosen.who != HUMAN:  # a missing key is said before a folder is made
            await seated_player(chosen, options, gtp_command=gtp_command).close()
        if holds_game(path):
            home = FolderHome.open(path)
        else:
            board = 2 if dimension is None else dimension, 9 if size is None else size
            kifu = new_kifu(
                make_rules(make_topology(*board), komi, ko, "area", handicap or 0), board[1]
            )
            kifu.header.seats[(mine or Color.BLACK).opponent] = chosen
            home = FolderHome.create(path, kifu)
        try:
            if home.read_only:
                raise home.read_only
            _require_board(home.kifu, path, dimension, size)
            _mention_kept(home.kifu, komi=komi, ko=ko, handicap=handicap)
            if opponent or mine or level:
                _reseat(home.kifu, chosen if opponent else None, mine, level and options.level)
                home.save()
            await Sitting(home, path, players).run()
        finally:
            home.close()

    asyncio.run(sit())


def _require_board(kifu: Kifu, path: Path, dimension: int | None, size: int | None) -> None:
    shape = kifu.rules.topology.shape
    other_size = size is not None and make_shape(len(shape), size) != shape
    if other_size or dimension not in (None, len(shape)):
        raise GosError(
            "other_board",
            "{path} already holds a game on another board ({board}). "
            "Leave out --dimension and --size to continue it.",
            path=str(path),
            board=format_shape(shape),
        )


def _mention_kept(kifu: Kifu, **asked: object) -> None:
    kept = {"komi": kifu.rules.komi, "ko": kifu.rules.ko, "handicap": kifu.rules.handicap}
    for name, value in asked.items():
        if value not in (None, kept[name]):
            complain(f"The game keeps its own {name}, {kept[name]}.")


def _reseat(kifu: Kifu, opponent: Seat | None, mine: Color | None, level: str | None) -> None:
    """Change only what was asked for."""
    seats = kifu.header.seats
    theirs = Color.BLACK if seats[Color.BLACK].who != HUMAN else Color.WHITE
    if mine == theirs and seats[theirs].who != HUMAN:
        seats[theirs], seats[theirs.opponent] = seats[theirs.opponent], seats[theirs]
    theirs = mine.opponent if mine else theirs
    if opponent and not opponent.who == seats[theirs].who == HUMAN:
        seats[theirs] = opponent
    elif level and seats[theirs].level:
        seats[theirs].level = level
        if seats[theirs].who == "builtin":
            seats[theirs].name = level.title()
