"""Making, finding, opening, writing and closing games."""

import asyncio

from gos_engine.kernels.limits import SEARCH_POINTS
from gos_engine.lessons.problem import holds_problems
from gos_engine.players.spec import LanguageModel, seat_of
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.clock import TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import USUAL_POINTS, room, seed_of_the_day
from gos_engine.rules.errors import GosError
from gos_engine.rules.handicap import max_handicap
from gos_engine.rules.komi import fair_komi
from gos_engine.rules.rules import default_komi, make_rules, make_topology
from gos_engine.rules.topology import Topology
from gos_engine.server import methods, present, wire
from gos_engine.server.desk import Desk, absolute
from gos_engine.server.registry import request
from gos_engine.session.continuation import continuation, retry
from gos_engine.session.document import Document
from gos_engine.session.homes import FolderHome
from gos_engine.session.summaries import summaries
from gos_engine.storage.games import export_chunks, write_file
from gos_engine.storage.names import checked_name, free_name
from gos_engine.storage.positions import read_position
from gos_engine.storage.sgf.writer import write_kifu


def _topology(board: methods.BoardChoice) -> Topology:
    seed = seed_of_the_day() if board.crystal and board.board_seed is None else board.board_seed
    return make_topology(board.dimension, board.size, board.crystal, seed)


def _empty(terms: methods.NewRecord) -> Kifu:
    rules = make_rules(_topology(terms), terms.komi, terms.ko_rule, terms.rules, terms.handicap)
    return new_kifu(rules, terms.size)


def _seat(desk: Desk, kifu: Kifu, black: wire.Seat, white: wire.Seat) -> None:
    seats = {Color.BLACK: black, Color.WHITE: white}.items()
    kifu.header.seats = {color: seat_of(desk.staff.checked(it, kifu.rules)) for color, it in seats}


async def _begin(desk: Desk, kifu: Kifu, parent: str, name: str = "") -> wire.Snapshot:
    kifu.header.name = name or free_name(absolute(parent))
    path = absolute(parent) / kifu.header.name
    desk.lay_out(str(path), FolderHome.create(path, kifu)).table.start()
    return await desk.settled_snapshot(str(path))


@request("gos/describe")
async def describe(desk: Desk, params: methods.BoardChoice) -> methods.BoardFacts:
    topology = _topology(params)
    most, fair = max_handicap(topology), fair_komi(topology)
    return methods.BoardFacts(
        points=topology.size,
        default_komi=default_komi(topology, params.rules, min(params.handicap, most)),
        fair_komi=fair.komi if fair else None,
        komi_known=("measured" if fair.measured else "estimated") if fair else None,
        max_handicap=most,
        contest=topology.size <= SEARCH_POINTS,
        crystals=[size for size in USUAL_POINTS if size in room(topology.shape)],
        crystal=await asyncio.to_thread(present.crystal, topology),
    )


@request("gos/checkSeat")
async def check_seat(desk: Desk, params: methods.SeatCheck) -> None:
    desk.staff.checked(params.seat, make_rules(_topology(params), scoring=params.rules))


@request("gos/freeName")
async def suggest_name(desk: Desk, params: methods.Place) -> methods.Name:
    return methods.Name(name=free_name(absolute(params.parent)))


@request("gos/summaries")
async def list_games(desk: Desk, params: methods.Listing) -> methods.Summaries:
    paths = list(map(absolute, params.paths))
    found = await asyncio.to_thread(summaries, absolute(params.parent), paths)
    return methods.Summaries(games=list(map(present.summary, found)))


@request("gos/create")
async def create(desk: Desk, params: methods.NewGame) -> wire.Snapshot:
    kifu = _empty(params)
    kifu.header.time_control = TimeControl(**params.clock.model_dump()) if params.clock else None
    _seat(desk, kifu, params.black, params.white)
    return await _begin(desk, kifu, params.parent, checked_name(params.name))


@request("gos/newRecord")
async def new_record(desk: Desk, params: methods.NewRecord) -> methods.Text:
    return methods.Text(text=write_kifu(_empty(params)))


@request("gos/openPosition")
async def open_position(desk: Desk, params: methods.Salvage) -> wire.Snapshot:
    return await _begin(desk, read_position(absolute(params.path)), params.parent)


@request("gos/continue")
async def continue_from(desk: Desk, params: methods.Continuation) -> wire.Snapshot:
    viewer = desk[params.game]
    source = viewer.table.kifu
    if params.retry:
        kifu = retry(viewer, lambda: desk.staff.checked(params.opponent, source.rules))
    else:
        kifu = continuation(source, viewer.cursor.node)
        _seat(desk, kifu, params.black, params.white)
    return await _begin(desk, kifu, params.parent)


@request("gos/open")
async def open_game(desk: Desk, params: methods.Opening) -> wire.Snapshot:
    """Opening what is open already reads it again."""
    path = absolute(params.path)
    game = str(path)
    before = desk.viewers.get(game)
    await desk.close(game)
    if path.is_file() or params.backup:
        backup = absolute(params.backup) if params.backup else None
        document = Document(path, params.index, backup, params.digest, params.encoding)
        if params.read_only:
            document.read_only = GosError("viewing_only", "This copy can only be looked at.")
        table = desk.lay_out(game, document, params.place).table
        if before:
            desk[game].veil = before.veil
        elif params.veil and not (backup or params.read_only):
            asks = holds_problems(document.collection, document.kifu)
            desk[game].veil = "problem" if asks else None
    else:
        table = desk.lay_out(game, FolderHome.open(path), params.place).table
    to_move = table.seating.specs[table.kifu.position.to_move]
    if params.resume or not isinstance(to_move, LanguageModel):
        table.start()
    return await desk.settled_snapshot(game)


@request("gos/select")
async def select(desk: Desk, params: methods.Selection) -> wire.Snapshot:
    desk.document(params.game).select(params.index)
    desk[params.game].table.reload()
    return await desk.settled_snapshot(params.game)


@request("gos/sync")
async def sync(desk: Desk, params: methods.GameRef) -> wire.Snapshot:
    return desk.snapshot(params.game)


@request("gos/close")
async def close(desk: Desk, params: methods.GameRef) -> None:
    await desk.close(params.game)


async def _counted(desk: Desk, game: str) -> Kifu:
    """The record, once its result is known: a huge board's count would hold up other requests."""
    position = desk[game].table.kifu.position
    if position.ended:
        twin = position.copy()
        await asyncio.to_thread(lambda: twin.outcome)
    return desk[game].table.kifu


@request("gos/sgf")
async def sgf(desk: Desk, params: methods.GameRef) -> methods.Text:
    return methods.Text(text=write_kifu(await _counted(desk, params.game)))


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
    desk.document(params.game).store(absolute(params.path), force=params.force)
    desk[params.game].stirred()
