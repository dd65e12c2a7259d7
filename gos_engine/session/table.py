"""A game in play: its record, seats and clocks. Every change is saved before anyone hears of it.

It knows nothing of where anyone is looking. The game is the end of the record's main line.
"""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Protocol

from gos_engine.players.spec import PlayerSpec, seat_of
from gos_engine.record.cursor import Cursor
from gos_engine.record.edits import Edit
from gos_engine.record.growing import grow
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.session.clocks import Clocks
from gos_engine.session.computer import take_turn
from gos_engine.session.counting import Readings
from gos_engine.session.homes import Home
from gos_engine.session.jobs import Job
from gos_engine.session.review import Review
from gos_engine.session.seating import Seating, Staff
from gos_engine.session.timekeeper import clock_at
from gos_engine.session.turns import ENDED_AT, PENDING, RATED, Pending, pending_in, with_pending
from gos_engine.storage.sgf.clocks import own_control

_LOCK_POLL_SECONDS = 0.5


class Watcher(Protocol):
    hosts: bool
    present: bool
    notice: GosError | None

    @property
    def side(self) -> frozenset[Color]:
        """The colours that it speaks for."""

    @property
    def place(self) -> str: ...

    def follow(self, node: Node) -> None:
        """Another has moved the cursor that friends share after their game."""

    def attends(self, color: Color) -> bool:
        """Whether someone here has that seat, and the game in sight."""

    def edited(self, edit: Edit, look_at: Node | None, *, own: bool) -> None:
        """The record has changed, and is saved. `look_at` is where the edit leads its author."""

    def stirred(self) -> None:
        """Something besides the record has changed, such as who is thinking."""

    def replaced(self, *, same_game: bool) -> None:
        """The table has another `Kifu`: the game read again, or another of its file."""


class Table:
    """Needs a running event loop. No computer moves before `start`.

    With `move_limit`, no computer moves once the game is so long.
    """

    _end: Node  # of the main line, as last committed

    def __init__(self, home: Home, staff: Staff, move_limit: int | None = None) -> None:
        self.home = home
        self.staff = staff
        self.watchers: list[Watcher] = []
        self.seating = Seating(staff, self._add_tokens)
        self.turn = Job(self._after_fault)
        self.changes = 0  # to the record
        self.sequel = ""  # the folder of the rematch that friends have gone on to
        self._move_limit = move_limit
        self._unlocking = Job(self.stir)
        self._take_record()
        if home.read_only and home.read_only.code == "locked":
            self._unlocking.start(self._wait_for_lock)

    @property
    def kifu(self) -> Kifu:
        return self.home.kifu

    @property
    def running(self) -> bool:
        """Whether this is a game that has no result yet, rather than a record to look through."""
        kifu = self.kifu
        return self.home.plays and not kifu.header.result and kifu.position.turn.ending is None

    @property
    def friends(self) -> frozenset[Color]:
        """The seats that are played from other screens."""
        return self.seating.friends if self.home.plays else frozenset()

    @property
    def contested(self) -> bool:
        """Whether a friend's game is under way, in which nobody may ask the analyst."""
        return bool(self.friends) and self.running

    @property
    def pending(self) -> Pending:
        return pending_in(self.kifu.header.extra)

    def is_person(self, color: Color) -> bool:
        return not self.home.plays or self.seating.is_person(color)

    @property
    def to_move(self) -> Color | None:
        """Whose turn the game is waiting on here."""
        position = self.kifu.position
        waiting = self.running and not position.ended and not self.home.read_only
        return position.to_move if waiting else None

    @property
    def computer_to_move(self) -> bool:
        return (color := self.to_move) is not None and not self.is_person(color)

    # Changing the record.

    @contextlib.contextmanager
    def editing(
        self, at: Node, *, by: Watcher | None = None, turn: bool = False
    ) -> Iterator[tuple[Edit, Cursor]]:
        """Gives an edit to make, and a cursor at `at`. It happens whole, or not at all."""
        self.require_writable()
        edit = Edit(self.kifu, at)
        self._hand.goto(at)
        try:
            yield edit, self._hand
        except BaseException:
            edit.reverse()
            raise
        if not edit.is_empty:
            self._remember(edit, by, turn=turn)
        self._commit(edit, edit.focus, by)

    def _remember(self, edit: Edit, by: Watcher | None, *, turn: bool) -> None:
        """In a game, turns are taken back by their own rule, and Undo passes over comments."""
        edits = self.home.edits
        if not self.home.plays or (by and not turn and not edit.typed_at):
            edits.add(edit)
        elif turn:
            edits.clear()
        elif edit.reshapes:  # the computer's answer to an edit does not make that edit final
            edits.undone.clear()

    def record(self, edit: Edit, hand: Cursor, action: Action, *, leads: bool = False) -> Node:
        """Take an action where `hand` is. With `leads`, its line becomes the game."""
        control = own_control(self.kifu)
        timed = control and self.to_move and isinstance(action, Move)
        clock = clock_at(hand, hand.position.to_move, control) if control and timed else None
        goes_on = hand.node is self._end
        spent = self.clocks.keeper.spent if goes_on else 0
        node = grow(edit, hand, action)
        if control and clock and not node.clock:
            edit.assign(node, "clock", control.after(clock, spent))
        if leads and not goes_on:
            edit.promote(node)
        header = self.kifu.header
        if self.home.plays and hand.position.turn.ending and (leads or goes_on):
            now = datetime.now(UTC).isoformat("T", "milliseconds")
            edit.assign(header, "extra", header.extra | {ENDED_AT: now})
        return node

    def conclude(self, action: Action, comment: str = "") -> None:
        """The referee's word on the game: a loss on time or by forfeit, or a count."""
        with self.editing(self._end) as (edit, hand):
            edit.assign(self.record(edit, hand, action), "comment", comment)

    def undo_edit(self, by: Watcher) -> None:
        edit = self.home.edits.undo()
        self._commit(edit, edit.subject, by)

    def redo_edit(self, by: Watcher) -> None:
        edit = self.home.edits.redo()
        self._commit(edit, edit.focus or edit.subject, by)

    def set_seats(self, specs: dict[Color, PlayerSpec]) -> None:
        """A game in which a seat changes hands is no measure of anyone."""
        header, seats = self.kifu.header, {color: seat_of(it) for color, it in specs.items()}
        handed = {
            color
            for color, seat in seats.items()
            if replace(seat, name="") != replace(header.seats[color], name="")
        }
        if handed and not self.running:
            raise GosError("game_finished", "The game is over, and keeps those who played it.")
        with self.editing(self._end) as (edit, _):
            edit.assign(header, "seats", header.seats | seats)
            if handed:
                self.await_answer(Pending(), edit)
            if any(move.player in handed for move in self.kifu.position.moves):
                self.unrate(edit)
        if self.to_move in specs:
            self.turn.cancel()
            self.start()
        else:
            self.clocks.mind()

    def await_answer(self, pending: Pending, edit: Edit | None = None) -> None:
        """By itself, or as part of `edit`."""
        if pending == self.pending:
            return
        if edit is None:
            with self.editing(self._end) as (edit, _):
                self.await_answer(pending, edit)
            return
        edit.assign(self.kifu.header, "extra", with_pending(self.kifu.header.extra, pending))

    def unrate(self, edit: Edit) -> None:
        """As part of an edit that decides the game otherwise than by its play."""
        if self.home.plays:
            edit.assign(self.kifu.header, "extra", self.kifu.header.extra | {RATED: False})

    def require_writable(self) -> None:
        if self.home.read_only:
            raise self.home.read_only.with_traceback(None)

    def _commit(self, edit: Edit, look_at: Node | None, by: Watcher | None) -> None:
        if edit.kifu is not self.kifu:  # another game of the same file
            self.home.show(edit.kifu)
            self.reload(same_game=False)
        moved = self.kifu.end.node is not self._end
        if moved:
            self._end = self.kifu.end.node
            self.kifu.header.extra.pop(PENDING, None)
            self.turn.cancel()
            self.clocks.keeper.reset()
        if not edit.is_empty:
            self._save(edit)
            self.changes += 1
        assigned = edit.assigned()
        if "rules" in assigned:
            self.readings.forget()
            self.review.forget()
        if "seats" in assigned:
            self.seating.read(self.kifu.header)
        if self.contested:
            self.review.job.cancel()
        if moved or assigned & {"rules", "result"}:
            self.turn.cancel()
            self._begin_turn()
        for watcher in self.watchers:
            watcher.edited(edit, look_at, own=watcher is by)

    def _save(self, edit: Edit) -> None:
        try:
            self.home.save(edit)
        except GosError as error:
            cause = self.recover(error)
            raise GosError("not_saved", "That was taken back. {cause}", cause=cause) from error

    def recover(self, failure: GosError) -> GosError:
        """Go back to what is really kept, and return what the user should mend first."""
        try:
            self.home.recover(failure)
        except GosError as error:
            failure = error
        self.reload()
        return failure

    # Starting and stopping.

    def start(self, *, fallback: bool = False) -> None:
        """Let the game go on. With `fallback`, the built-in opponent makes this computer's move."""
        if fallback or not self.turn.running:
            self._begin_turn(fallback)
        self.stir()

    async def thought(self) -> None:
        """Return when no computer is thinking any more, or raise what has stopped one."""
        while self.turn.running:
            await self.turn.wait()
        if self.turn.fault:
            raise self.turn.fault

    def stop_thinking(self) -> None:
        """The computer waits, with its clock, until `start` or a change of the game."""
        if self.computer_to_move:
            self.turn.cancel()
            self.clocks.keeper.pause()
        self.stir()

    def halt(self, fault: GosError) -> None:
        """The game cannot go on, until `start`."""
        self.turn.fault = fault
        self.stir()

    def restaff(self, *, mended: bool) -> None:
        """The staff's settings have changed. With `mended`, so perhaps has a fault's cause."""
        self.seating.dismiss()
        if mended and self.turn.fault:
            self.turn.cancel()
        self.stir()

    def reload(self, *, same_game: bool = True) -> None:
        """Start afresh from the home's record, which has been replaced."""
        self.turn.cancel()
        self.review.job.cancel()
        self.clocks.keeper.pause()
        self._take_record()
        self.clocks.run_for_person()
        for watcher in self.watchers:
            watcher.replaced(same_game=same_game)

    def put_away(self) -> None:
        """Finish the files. It needs no event loop."""
        self.clocks.put_away()
        self.home.close()

    async def close(self) -> None:
        self.turn.cancel()
        self.review.job.cancel()
        self._unlocking.cancel()
        self.put_away()
        await self.seating.close()

    def _take_record(self) -> None:
        self._hand = self.kifu.end.copy()
        self._end = self._hand.node
        self.clocks: Clocks = Clocks(self)
        self.seating.read(self.kifu.header)
        self.review: Review = Review(self.home, self.staff, self.stir)
        self.readings: Readings = Readings(self.staff)

    def stir(self) -> None:
        for watcher in self.watchers:
            watcher.stirred()

    async def _wait_for_lock(self) -> None:
        while not self.home.try_lock():
            if self.home.refresh():
                self.reload()
            await asyncio.sleep(_LOCK_POLL_SECONDS)
        self.reload()

    def _begin_turn(self, fallback: bool = False) -> None:
        self.clocks.run_for_person()
        at_limit = self._move_limit is not None and self._end.number >= self._move_limit
        if self.computer_to_move and not at_limit:
            self.turn.start(lambda: take_turn(self, fallback))

    def _after_fault(self) -> None:
        # A move starts the next turn or ends the game, and either way lets go of this job.
        self.clocks.keeper.pause()
        self.seating.dismiss()
        self.stir()

    def _add_tokens(self, tokens: int) -> None:
        self.kifu.header.tokens += tokens
