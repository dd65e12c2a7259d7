"""`gos play`."""

import asyncio
import locale
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from gos_engine.analysis.builtin.background import usable_cores
from gos_engine.cli import board_options
from gos_engine.cli.dialogue import Dialogue, color_named
from gos_engine.cli.keyboard import Keyboard
from gos_engine.cli.terminal import complain
from gos_engine.players.protocol import Player
from gos_engine.players.roster import AnalystChoice, Options, player_for, refusal
from gos_engine.players.spec import (
    DEFAULT_LEVEL,
    Gtp,
    KataGo,
    Person,
    PlayerSpec,
    PythonAgent,
    at_level,
    parse_player,
    seat_of,
    spec_of,
)
from gos_engine.record.kifu import new_kifu
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import seed_of_the_day
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import Rules, make_rules, make_topology
from gos_engine.rules.topology import Topology
from gos_engine.rules.wrapped import wrapped_axes
from gos_engine.server.addresses import checked_public_url, parse_listen
from gos_engine.server.door import Door, Whereabouts
from gos_engine.server.hall import Hall
from gos_engine.session.homes import FolderHome
from gos_engine.session.seating import Staff
from gos_engine.session.standings import MATCH_ME, matched_level
from gos_engine.session.summaries import summaries
from gos_engine.session.table import Table
from gos_engine.storage.folder import holds_game
from gos_engine.storage.games import full_path
from gos_engine.storage.names import free_name
from gos_engine.web import listen_for_guests

_WHO = (
    "human, friend (by a link), builtin (the default), a level, random, katago, gtp:COMMAND, "
    "python:MODULE:NAME, or openai:MODEL, anthropic:MODEL, gemini:MODEL, compatible:MODEL."
)
_LEVEL = (
    "easy, normal (the default), hard, master, pro (KataGo), a step of the ladder (step1, step2, "
    "...), or match for the step that your results in the games beside this one call for."
)


class _Named(Staff):
    """Seats the opponent of the command line, of whom the saved game knows only the name."""

    def __init__(self, options: Options, opponent: PlayerSpec) -> None:
        super().__init__(options, options.seconds)
        self._opponent = opponent

    async def player(
        self, color: Color, spec: PlayerSpec, on_tokens: Callable[[int], None]
    ) -> Player:
        named = seat_of(self._opponent).who == seat_of(spec).who
        in_full = named and isinstance(self._opponent, Gtp | PythonAgent)
        return await super().player(color, self._opponent if in_full else spec, on_tokens)


def command(
    folder: Annotated[
        Path | None, typer.Argument(help="Continued if it holds a game. Default: Game1, Game2, ...")
    ] = None,
    dimension: board_options.Dimension = None,
    size: board_options.Size = None,
    crystal: board_options.Crystal = None,
    board_seed: Annotated[
        int | None, typer.Option(help="Which crystal. Default: that of the day.")
    ] = None,
    wrap: board_options.Wrap = None,
    opponent: Annotated[str | None, typer.Option(help=_WHO)] = None,
    level: Annotated[str | None, typer.Option(help=_LEVEL)] = None,
    color: Annotated[str | None, typer.Option(help="Yours: black (the default) or white.")] = None,
    komi: Annotated[float | None, typer.Option(help="Default: by the board and rules.")] = None,
    rules: board_options.RuleSet = None,
    ko: board_options.Ko = None,
    handicap: Annotated[int | None, typer.Option(help="Stones that Black starts with.")] = None,
    seconds: Annotated[float, typer.Option(min=0.01, help="Master's time for a move.")] = 3.0,
    analyst: Annotated[
        AnalystChoice, typer.Option(help="For hints and counts. auto is KataGo once you have it.")
    ] = "auto",
    base_url: Annotated[str | None, typer.Option(help="The language model's server.")] = None,
    unaided: Annotated[
        bool, typer.Option("--unaided", help="Give the language model no candidates.")
    ] = False,
    listen: Annotated[
        str, typer.Option(help="For a friend: HOST:PORT. Default: every network, from port 7411.")
    ] = "",
    public_url: Annotated[
        str, typer.Option(help="For a friend: the address of your tunnel or proxy.")
    ] = "",
) -> None:
    """Play in the terminal. Type one move a line, or `help`."""
    mine = color_named(color)
    options = Options(
        seconds=seconds,
        threads=usable_cores(),
        base_url=base_url,
        language="zh"
        if (locale.getlocale()[0] or "").lower().startswith(("zh", "chinese"))
        else "en",
        marks_dead=True,
        analyst=analyst,
    )
    sides = board_options.sides(size)
    parse_listen(listen)
    checked_public_url(public_url)
    path = full_path(folder or free_name(Path.cwd()))

    async def choose(topology: Topology) -> tuple[PlayerSpec, str | None]:
        matching = level is not None and level.lower() == MATCH_ME
        step = matched_level(summaries(path.parent), topology) if matching else level
        chosen = parse_player(opponent or "builtin", level=step or DEFAULT_LEVEL, unaided=unaided)
        if not isinstance(chosen, Person):  # a missing key is said before a folder is made
            await player_for(chosen, options).close()
        return chosen, step

    async def begin() -> FolderHome:
        seed = seed_of_the_day() if crystal and board_seed is None else board_seed
        topology = make_topology(dimension, sides, crystal, seed, board_options.wrap(wrap))
        kifu = new_kifu(make_rules(topology, komi, ko, rules or "area", handicap or 0), sides)
        chosen, _ = await choose(topology)
        if error := refusal(chosen, kifu.rules, options):
            raise error
        kifu.header.seats[(mine or Color.BLACK).opponent] = seat_of(chosen)
        return FolderHome.create(path, kifu)

    async def sit() -> None:
        home = FolderHome.open(path) if holds_game(path) else await begin()
        try:
            if home.read_only:
                raise home.read_only
            asked = None if size is None else sides
            _require_board(
                home.kifu.rules.topology, path, dimension, asked, crystal, board_seed, wrap
            )
            _mention_kept(home.kifu.rules, komi=komi, rules=rules, ko=ko, handicap=handicap)
            chosen, step = await choose(home.kifu.rules.topology)
            door = Door(Hall(_Named(options, chosen)), listen_for_guests)
            door.whereabouts = Whereabouts(f"terminal {os.getpid()}", listen, public_url)
            table = door.hall.lay(home)
            friends = table.friends
            _reseat(table, chosen if opponent else None, mine, step)
        except BaseException:
            home.close()
            raise
        await _host(door, table, friends, invites=bool(opponent))

    asyncio.run(sit())


async def _host(door: Door, table: Table, friends_before: frozenset[Color], invites: bool) -> None:
    try:
        await door.reseated(table, friends_before)
        if invites and table.friends == friends_before and table.friends:
            await door.invite(table)
        if invites and table.friends:
            door.links(table)  # which raises what keeps a friend out
        await door.resume(table)
        keyboard = Keyboard()
        following = await Dialogue(table, door, keyboard).run()
        while following:
            following = await Dialogue(following, door, keyboard).run(show_links=False)
    finally:
        await door.close()
        for left in list(door.hall.tables.values()):
            await left.close()
        await door.hall.staff.close()


def _require_board(
    board: Topology,
    path: Path,
    dimension: int | None,
    sides: int | list[int] | None,
    crystal: int | None,
    seed: int | None,
    wrap: str | None,
) -> None:
    shape = [sides] * board.dimension if isinstance(sides, int) else sides
    if (
        dimension not in (None, board.dimension)
        or shape not in (None, list(board.shape))
        or (crystal is not None and (board.whole or board.size - crystal not in (0, 1)))
        or (wrap is not None and wrapped_axes(board.shape, board_options.wrap(wrap)) != board.wrap)
        or seed not in (None, board.seed)
    ):
        raise GosError(
            "other_board",
            "{path} already holds a game on another board ({board}). "
            "Leave out the options for a board to continue it.",
            path=str(path),
            board=str(board),
        )


def _mention_kept(own: Rules, **asked: object) -> None:
    kept = {"komi": own.komi, "rules": own.scoring, "ko": own.ko, "handicap": own.handicap}
    for name, value in asked.items():
        if value is not None and str(value).lower() != str(kept[name]):
            complain(f"The game keeps its own {name}, {kept[name]}.")


def _reseat(
    table: Table, opponent: PlayerSpec | None, mine: Color | None, level: str | None
) -> None:
    """Change only what was asked for."""
    seats = dict(table.kifu.header.seats)
    others = [color for color in Color if seats[color].who != "human"]
    theirs = others[0] if others else Color.WHITE
    if others and mine == theirs:
        seats[theirs], seats[theirs.opponent] = seats[theirs.opponent], seats[theirs]
    theirs = mine.opponent if mine else theirs
    seated = spec_of(seats[theirs])
    wanted = opponent or (at_level(seated, level) if level else seated)
    same_person = isinstance(wanted, Person) and seat_of(wanted).who == seats[theirs].who
    if wanted is not seated and not same_person:
        checked = isinstance(wanted, KataGo) and table.running
        if checked and (error := refusal(wanted, table.kifu.rules, table.staff.options)):
            raise error
        seats[theirs] = seat_of(wanted)
    changed = {
        color: spec_of(it) for color, it in seats.items() if it != table.kifu.header.seats[color]
    }
    if changed and not table.running:
        complain("The game is over, and keeps those who played it.")
    elif changed:
        table.set_seats(changed)
