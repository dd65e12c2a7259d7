"""Making, finding, opening, writing and closing games."""

import asyncio
import contextlib
from pathlib import Path

from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.lessons.problem import holds_problems
from gos_engine.players.spec import seat_of
from gos_engine.record.header import Seat
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.clock import TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import USUAL_POINTS, room, seed_of_the_day
from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import max_handicap
from gos_engine.rules.komi import fair_komi
from gos_engine.rules.rules import default_komi, make_rules, make_topology
from gos_engine.rules.topology import Topology
from gos_engine.rules.wrapped import LEAST_SIDE
from gos_engine.server import methods, present, wire
from gos_engine.server.client import Client, Role
from gos_engine.server.desk import Desk, absolute
from gos_engine.server.hall import go_on
from gos_engine.server.registry import guest_request, request
from gos_engine.session import sequels
from gos_engine.session.document import Document
from gos_engine.session.homes import FolderHome
from gos_engine.session.standings import Board, level_at, matched_steps, standings
from gos_engine.session.studying import Studying
from gos_engine.session.table import Table
from gos_engine.session.viewer import not_your_seat
from gos_engine.storage.games import export_chunks, write_file
from gos_engine.storage.names import checked_name, free_name
from gos_engine.storage.positions import read_position
from gos_engine.storage.sgf.writer import write_kifu


def _topology(board: methods.BoardChoice) -> Topology:
    seed = seed_of_the_day() if board.crystal and board.board_seed is None else board.board_seed
    return make_topology(board.dimension, board.size, board.crystal, seed, board.wrap)


def _empty(terms: methods.NewRecord) -> Kifu:
    rules = make_rules(_topology(terms), terms.komi, terms.ko_rule, terms.rules, terms.handicap)
    return new_kifu(rules, terms.size)


async def _begin(desk: Desk, kifu: Kifu, parent: Path | None, name: str = "") -> wire.Snapshot:
    table = desk.hall.begin(kifu, parent or absolute(desk.profile.folder), name)
    game = str(_folders(table)[0])
    await desk.close(game)  # a game of that name that has been deleted since it was opened
    desk.seat(game, table).table.start()
    if table.friends:
        with contextlib.suppress(GosError):  # the game is made, and its page says what is wrong
            await desk.door.invite(table)
    return await desk.settled_snapshot(game)


@request("gos/describe")
async def describe(desk: Desk, params: methods.BoardChoice) -> methods.Plan:
    whole = make_topology(params.dimension, params.size)
    crystals = [size for size in USUAL_POINTS if size in room(whole.shape)]
    size = max((it for it in crystals if it <= (params.crystal or 0)), default=None)
    seed = seed_of_the_day() if params.board_seed is None else params.board_seed
    able = [axis for axis, side in enumerate(whole.shape) if side >= LEAST_SIDE and not size]
    wrap = tuple(axis for axis in able if axis in params.wrap)
    choice = params.model_copy(
        update={"crystal": size, "board_seed": seed if size else None, "wrap": wrap}
    )
    topology = _topology(choice)
    choice.handicap = min(params.handicap, most := max_handicap(topology))
    komi, fair = default_komi(topology, params.rules, choice.handicap), fair_komi(topology)
    plan = methods.Plan(
        choice=choice,
        points=whole.size,
        contest=whole.size <= SEARCH_POINTS,
        crystals=crystals,
        crystal=await asyncio.to_thread(present.crystal, topology),
        wrappable=able,
        max_handicap=most,
        komi=komi,
        komi_basis="handicap" if choice.handicap else "custom",
    )
    if fair and not choice.handicap and fair.komi is None:
        plan.komi_basis = "unfair"
    elif fair and not choice.handicap and fair.komi == komi:
        # It is measured by area, which a count of territory follows to within a point.
        plan.komi_basis = (
            "measured" if fair.measured and params.rules != "japanese" else "estimated"
        )
    return plan


@request("gos/freeName")
async def suggest_name(desk: Desk, params: methods.Place) -> methods.Name:
    return methods.Name(name=free_name(absolute(params.parent)))


@request("gos/summaries")
async def list_games(desk: Desk, params: methods.Listing) -> methods.Summaries:
    games = await desk.games()
    steps = matched_steps(games)
    return methods.Summaries(
        games=list(map(present.summary, games)),
        standings=[wire.Standing(**it._asdict() | it.board._asdict()) for it in standings(games)],
        matched=[level_at(steps[Board.about(*board)]) for board in params.boards],
    )


@request("gos/create")
async def create(desk: Desk, params: methods.NewGame) -> wire.Snapshot:
    kifu = _empty(params)
    kifu.header.time_control = TimeControl(**params.clock.model_dump()) if params.clock else None
    for color, seat in ((Color.BLACK, params.black), (Color.WHITE, params.white)):
        kifu.header.seats[color] = seat_of(await desk.checked(seat, kifu.rules))
    name = "" if params.name is None else checked_name(params.name)
    return await _begin(desk, kifu, absolute(params.parent) if params.parent else None, name)


@request("gos/newRecord")
async def new_record(desk: Desk, params: methods.NewRecord) -> methods.Text:
    return methods.Text(text=write_kifu(_empty(params)))


@request("gos/openPosition")
async def open_position(desk: Desk, params: methods.Salvage) -> wire.Snapshot:
    return await _begin(desk, read_position(absolute(params.path)), None)


def _folders(table: Table) -> list[Path]:
    """The game's own, if it has one."""
    return [table.home.path] if isinstance(table.home, FolderHome) else []


@guest_request("gos/sequels", Role.WATCHER)
async def list_sequels(client: Client, params: methods.GameRef) -> methods.Sequels:
    viewer = client[params.game]
    games = await client.games(*_folders(viewer.table)) if isinstance(client, Desk) else []
    return methods.Sequels(offers=list(sequels.sequels(viewer, games)))


@request("gos/sequel")
async def begin_sequel(desk: Desk, params: methods.Sequel) -> wire.Snapshot:
    """It is saved beside the game that it follows."""
    viewer, opponent = desk[params.game], None
    if params.kind and viewer.table.friends:  # who have to agree: see gos/offerRematch
        raise not_your_seat()
    if params.kind:
        kifu = sequels.sequel(viewer, [params.kind], await desk.games(*_folders(viewer.table)))
    else:
        if sequels.needs_opponent(viewer):
            opponent = seat_of(await desk.checked(desk.profile.opponent, viewer.table.kifu.rules))
        kifu = sequels.continuation(viewer, Seat(desk.profile.name), opponent)
    return await _begin(desk, kifu, next((it.parent for it in _folders(viewer.table)), None))


@request("gos/open")
async def open_game(desk: Desk, params: methods.Opening) -> wire.Snapshot:
    """Opening what is open already reads it again, unless another viewer is at its table."""
    path = absolute(params.path)
    game = str(path)
    before = desk.viewers.get(game)
    await desk.close(game)
    if path.is_file() or params.backup:
        backup = absolute(params.backup) if params.backup else None
        document = Document(path, params.index, backup, params.digest, params.encoding)
        if params.read_only:
            document.read_only = GosError("viewing_only", "This copy can only be looked at.")
        viewer = desk.seat(game, Table(document, desk.staff), params.place)
        may_ask = params.solve and not (before or backup or params.read_only)
        if before and isinstance(before.exercise, Studying):
            viewer.exercise = Studying(before.exercise.activity)
        elif may_ask and holds_problems(document.collection, document.kifu):
            viewer.exercise = Studying("solving")
    else:
        viewer = desk.seat(game, desk.hall.open(path), params.place)
    go_on(viewer.table, asked=params.resume)
    await desk.door.resume(viewer.table)
    return await desk.settled_snapshot(game)


@request("gos/select")
async def select(desk: Desk, params: methods.Selection) -> wire.Snapshot:
    desk.document(params.game).select(params.index)
    desk[params.game].table.reload(same_game=False)
    return await desk.settled_snapshot(params.game)


@guest_request("gos/sync", Role.WATCHER)
async def sync(client: Client, params: methods.GameRef) -> wire.Snapshot:
    return client.snapshot(params.game)


@request("gos/close")
async def close(desk: Desk, params: methods.GameRef) -> None:
    await desk.close(params.game)


async def _counted(client: Client, game: str) -> Kifu:
    """The record, once its result is known: a huge board's count would hold up other requests."""
    position = client[game].table.kifu.position
    if position.ended:
        twin = position.copy()
        await asyncio.to_thread(lambda: twin.outcome)
    return client[game].table.kifu


@guest_request("gos/sgf", Role.WATCHER)
async def sgf(client: Client, params: methods.GameRef) -> methods.Text:
    return methods.Text(text=write_kifu(await _counted(client, params.game)))


@request("gos/export")
async def export(desk: Desk, params: methods.Export) -> None:
    await _counted(desk, params.game)
    cursor, path = desk[params.game].cursor, absolute(params.path)
    chunks = export_chunks(
        cursor, path, axes=params.axes, focus=params.focus, numbers=params.numbers
    )
    await asyncio.to_thread(write_file, path, chunks, replace=True)


@request("gos/store")
async def store(desk: Desk, params: methods.Store) -> None:
    document, path = desk.document(params.game), absolute(params.path)
    if params.draft:
        document.draft(path)
    else:
        document.store(path, force=params.force)
        desk[params.game].stirred()
