"""Each `gos/*` request, joined to what carries it out."""

import asyncio
from collections.abc import Callable
from typing import Any, BinaryIO

from gos_engine.analysis.builtin.readiness import compile_search
from gos_engine.match.match import Match
from gos_engine.rules.color import Color
from gos_engine.rules.notation import parse_point
from gos_engine.rules.topology import Point
from gos_engine.server import methods
from gos_engine.server.opponents import Opponents, checked_seat
from gos_engine.server.rpc import Handler, Rpc
from gos_engine.server.tables import Tables, absolute, describe, suggest_name
from gos_engine.server.wire import Wire
from gos_engine.storage.games import export_chunks, write_file


def _point(match: Match, params: methods.PointMutation) -> Point:
    if params.point is None:
        return parse_point(params.text or "", match.kifu.rules.topology)
    return params.point


def _cancel(match: Match, params: methods.Cancel) -> None:
    if params.what == "advice":
        match.advice.clear()
    else:
        (match.turn if params.what == "turn" else match.reviewing).cancel()
    match.publish()


def _group(match: Match, params: methods.PointRef) -> methods.GroupFacts:
    board = match.kifu.position.board
    index = board.topology.index(board.topology.checked(params.point))
    stones, liberties = board.group(index) if board.at(index) else ([], set())
    return methods.GroupFacts(
        stones=[board.topology.point(stone) for stone in sorted(stones)],
        liberties=[board.topology.point(liberty) for liberty in sorted(liberties)],
    )


# These finish at once, so nothing can come between the check of the revision and the change.
_ON_A_MATCH: dict[str, Callable[[Match, Any], Wire | None]] = {
    "gos/play": lambda match, params: match.play(_point(match, params)),
    "gos/pass": lambda match, _: match.play(None),
    "gos/undo": lambda match, _: match.undo(),
    "gos/resign": lambda match, _: match.resign(),
    "gos/toggleDead": lambda match, params: match.toggle_dead(_point(match, params)),
    "gos/acceptScore": lambda match, _: match.accept_score(),
    "gos/resumePlay": lambda match, _: match.resume_play(),
    "gos/goto": lambda match, params: match.goto(match.node(params.node)),
    "gos/gotoEnd": lambda match, _: match.goto(None),
    "gos/promote": lambda match, params: match.promote(match.node(params.node)),
    "gos/delete": lambda match, params: match.delete(match.node(params.node)),
    "gos/comment": lambda match, params: match.comment(match.node(params.node), params.text),
    "gos/setSeat": lambda match, params: match.set_seat(
        Color(params.color), checked_seat(params.seat)
    ),
    "gos/think": lambda match, params: match.start(fallback=params.fallback),
    "gos/cancel": _cancel,
    "gos/group": _group,
}


class Service:
    def __init__(self) -> None:
        self._rpc = Rpc()
        self._opponents = opponents = Opponents(self._rpc)
        self._tables = tables = Tables(self._rpc, opponents)
        handlers: dict[str, Handler] = {
            "gos/configure": tables.configure,
            "gos/compileSearch": lambda _: compile_search(),
            "gos/describe": describe,
            "gos/freeName": suggest_name,
            "gos/create": tables.create,
            "gos/open": tables.open,
            "gos/openPosition": tables.open_position,
            "gos/continue": tables.continue_from,
            "gos/select": tables.select,
            "gos/sync": tables.sync,
            "gos/close": tables.close,
            "gos/hint": self._hint,
            "gos/estimate": self._estimate,
            "gos/review": self._review,
            "gos/export": self._export,
            "gos/store": self._store,
            "gos/models": opponents.models,
            "gos/testModel": opponents.test_model,
        } | {method: self._on_a_match(act) for method, act in _ON_A_MATCH.items()}
        for method in methods.REQUESTS:
            self._rpc.handle(method, handlers[method])

    def serve(self, reader: BinaryIO, writer: BinaryIO) -> None:
        try:
            self._rpc.serve(reader, writer)
        finally:
            self._tables.close_homes()

    def _on_a_match(self, act: Callable[[Match, Any], Wire | None]) -> Handler:
        async def handler(params: methods.GameRef) -> Wire | None:
            match = self._tables[params.game]
            if isinstance(params, methods.Mutation):
                match.expect(params.revision)
            return act(match, params)

        return handler

    # The next three are answered when the search ends, or is overtaken. What they find is in the
    # game's status, where every view sees it.

    async def _hint(self, params: methods.GameRef) -> None:
        match = self._tables[params.game]
        match.advice.start_hint(match.kifu.position.copy(), self._opponents.threads)
        match.publish()
        await match.advice.job.wait()

    async def _estimate(self, params: methods.GameRef) -> None:
        match = self._tables[params.game]
        match.advice.start_estimate(match.kifu.position.copy())
        match.publish()
        await match.advice.job.wait()

    async def _review(self, params: methods.GameRef) -> None:
        match = self._tables[params.game]
        match.start_review(self._opponents.threads)
        match.publish()
        await match.reviewing.wait()

    async def _export(self, params: methods.Export) -> None:
        kifu, path = self._tables[params.game].kifu, absolute(params.path)
        chunks = export_chunks(
            kifu, path, axes=params.axes, focus=params.focus, numbers=params.numbers
        )
        await asyncio.to_thread(write_file, path, chunks, replace=True)

    async def _store(self, params: methods.Store) -> None:
        self._tables.sgf(params.game).store(absolute(params.path))
