"""Someone at a table: the seats that they hold, what they are doing, and their place in the record.

Looking changes nothing at the table, and cancels nothing there.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Literal

from gos_engine.record.cursor import Cursor
from gos_engine.record.edits import Edit
from gos_engine.record.growing import stated_result
from gos_engine.record.places import last_attached, node_at, place_of
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import Cycle, Outcome, outcome_of, stated_outcome
from gos_engine.session.advice import Advice
from gos_engine.session.counting import Counting
from gos_engine.session.line import Difference, ShownLine
from gos_engine.session.retrying import Retry
from gos_engine.session.review import Review
from gos_engine.session.studying import Studying
from gos_engine.session.table import Table

# None means that all must be read afresh.
Listener = Callable[[Difference | None], None]
Phase = Literal["playing", "scoring", "over"]
Activity = Literal["playing", "looking", "retrying", "solving", "guessing"]
# What an action rests on. Each takes in those before it.
Seen = Literal["position", "proposal", "marks"]

_BOTH = frozenset(Color)


class Viewer:
    """A guest is `given` one seat, or none to watch. The host has whatever no friend has."""

    def __init__(
        self,
        table: Table,
        listener: Listener,
        place: str = "",
        given: Iterable[Color] | None = None,
    ) -> None:
        self.table = table
        self.hosts = given is None
        self._given = frozenset(given or ())
        self.present = True  # the board is in sight
        self.exercise: Retry | Studying | None = None  # takes the moves in the record's place
        self.notice: GosError | None = None  # what the latest act did besides what was asked
        self.revision = 0
        self._listener = listener
        self._moved_at = self._proposed_at = self._marked_at = 0  # revisions
        self.advice = Advice(table.staff, self.stirred)
        leader = next((it for it in table.watchers if it.side), None)
        self._take_record(
            leader.place.partition(";")[0] if leader and self._shares_cursor else place
        )
        table.watchers.append(self)

    # Who, and doing what.

    @property
    def side(self) -> frozenset[Color]:
        """The colours that it speaks for. The host speaks for a computer too."""
        return _BOTH - self.table.friends if self.hosts else self._given

    @property
    def seats(self) -> frozenset[Color]:
        """Those that it holds whenever a person has them. A finished game is the host's record."""
        return _BOTH if self.hosts and not self.table.running else self.side

    @property
    def review(self) -> Review:
        return self.table.review

    @property
    def may_analyse(self) -> bool:
        return bool(self.seats) and not self.table.contested

    @property
    def activity(self) -> Activity:
        if self.exercise:
            return self.exercise.activity
        seated = any(map(self.holds, Color)) and not self.table.home.read_only
        return "playing" if seated and self.live and self.table.running else "looking"

    def holds(self, color: Color) -> bool:
        return color in self.seats and self.table.is_person(color)

    def attends(self, color: Color) -> bool:
        return color in self.seats and self.present and self.exercise is None

    @property
    def owns(self) -> bool:
        """Whether the record is theirs alone to change."""
        return len(self.seats) == len(Color)

    def refusal(self, *, own_turn: bool = False) -> GosError | None:
        """Why the record cannot be changed from here. A turn of one's own needs only a seat."""
        if self.table.home.read_only:
            return self.table.home.read_only.with_traceback(None)
        if self.exercise:
            return GosError("in_exercise", "Leave the exercise first: it never changes the game.")
        seated = own_turn and self.table.home.plays and any(map(self.holds, Color))
        return None if self.owns or seated else not_your_seat()

    def require_free(self, *, own_turn: bool = False) -> None:
        if error := self.refusal(own_turn=own_turn):
            raise error

    def require_seat(self) -> None:
        if not (self.seats or self.hosts):
            raise not_your_seat()

    def require_analyst(self) -> None:
        if self.table.contested:
            raise GosError("no_help", "Hints and analysis are off until the game has ended.")
        self.require_seat()

    def editing(
        self, at: Node, *, own_turn: bool = False
    ) -> AbstractContextManager[tuple[Edit, Cursor]]:
        """Every change that a person makes goes through here."""
        self.require_free(own_turn=own_turn)
        # Friends' tries after their game are edits, which the host can undo.
        return self.table.editing(at, by=self, turn=own_turn and not self._shares_cursor)

    def take_up(self, exercise: Retry | Studying | None) -> None:
        """Begin an exercise, or with None leave it."""
        if exercise:
            self.require_analyst()
        self._drop_exercise()
        self.exercise = exercise
        self.advice.set_live(self.cursor.position, on=False)
        self.moved_on()
        self.table.clocks.mind()

    def attend(self, present: bool) -> None:
        self.present = present
        self.table.clocks.mind()

    def tell(self, notice: GosError) -> None:
        self.notice = notice
        self._publish()

    # Where.

    @property
    def live(self) -> bool:
        """At the end of the main line."""
        return self.cursor.node is self.table.kifu.end.node

    @property
    def on_main_line(self) -> bool:
        return self.table.kifu.end.on_path(self.cursor.node)

    @property
    def phase(self) -> Phase:
        cursor = self.cursor
        if not cursor.position.ended:
            return "playing"
        settled = cursor.position.turn.ending or cursor.node.children or stated_result(cursor)
        return "over" if settled else "scoring"

    @property
    def outcome(self) -> Outcome | None:
        """Of the line that ends here."""
        ending, reckoning = self.cursor.position.turn.ending, self.counting.reckoning
        if isinstance(ending, Loss | Cycle):
            return outcome_of(ending)
        if isinstance(ending, Count):
            return outcome_of(reckoning.tally.score) if reckoning else None
        return stated_outcome(stated_result(self.cursor))

    @property
    def result(self) -> str:
        """The outcome in SGF's form, an imported record's own words, or ""."""
        if self.cursor.position.turn.ending:
            return str(self.outcome or "")
        return stated_result(self.cursor)

    @property
    def place(self) -> str:
        """The cursor and any retry, in terms that hold when the record is read again."""
        retry = self.exercise
        return f"{self._place};{retry.place}" if isinstance(retry, Retry) else self._place

    def expect(self, revision: int | None, seen: Seen = "position") -> None:
        """Refuse an action that was aimed at something that is no longer there."""
        changed_at = max(
            self._moved_at,
            self._proposed_at if seen != "position" else 0,
            self._marked_at if seen == "marks" else 0,
        )
        if revision is not None and not changed_at <= revision <= self.revision:
            raise GosError("stale", "The position has changed. Look again.")

    def node(self, node_id: int) -> Node:
        if (node := self.line.find(node_id)) is None:
            raise GosError("no_such_move", "That move is no longer in the game.")
        return node

    @property
    def _shares_cursor(self) -> bool:
        return bool(self.table.friends) and not self.table.running and not self.exercise

    def goto(self, node: Node) -> None:
        self._go(node)
        if self._shares_cursor and self.seats:
            for other in self.table.watchers:
                other.follow(node)

    def follow(self, node: Node) -> None:
        if self._shares_cursor:
            self._go(node)

    def _go(self, node: Node) -> None:
        if node is not self.cursor.node:
            self._arrive(node)
            self._publish()

    def moved_on(self) -> None:
        """What a point would mean here has changed, so one that is on its way is stale."""
        self._moved_at = self.revision + 1
        self._publish()

    async def settled(self) -> None:
        """Return once the count of the position on show, or the latest try, is worked out."""
        while self.counting.summing.running:
            await self.counting.summing.wait()
        if isinstance(self.exercise, Retry):
            await self.exercise.judging.wait()

    def close(self) -> None:
        self.table.watchers.remove(self)
        self._drop_work()
        self.table.clocks.mind()

    # What the table tells its watchers.

    def edited(self, edit: Edit, look_at: Node | None, *, own: bool) -> None:
        led = own or (self._shares_cursor and edit.reshapes)
        target = (led and look_at) or self._footing(edit, follows=self._following and not own)
        assigned = edit.assigned()
        if self.table.contested:  # again, or with a friend newly seated
            self._drop_exercise()
            self.advice.set_live(self.cursor.position, on=False)
        changed = edit.reshapes or "rules" in assigned
        if changed and isinstance(self.exercise, Retry) and not self.exercise.stands:
            self._drop_exercise()
            self.table.clocks.mind()
        if own or (self.table.friends and edit.reshapes):
            self.notice = None
        if target is not self.cursor.node or "rules" in assigned:
            self._arrive(target, keep_notice=not own)
        else:
            self._count()
        if changed or "result" in assigned:
            self._note_place()
        if "marked_dead" in assigned:
            self._marked_at = self.revision + 1
        # A snapshot alone carries the rules and the game's information.
        self._publish(edit, whole=edit.is_about_game or "result" in assigned)

    def stirred(self) -> None:
        self._publish()

    def replaced(self, *, same_game: bool) -> None:
        place = self.place if same_game else ""
        self._drop_work()
        self._take_record(place)
        self._moved_at = self.revision + 1
        self._publish(whole=True)

    def _footing(self, edit: Edit, *, follows: bool) -> Node:
        """Where to be after an edit that leads this viewer nowhere."""
        if not edit.reshapes:
            return self.cursor.node
        return self.table.kifu.end.node if follows else last_attached(self.cursor.path)

    def _take_record(self, place: str) -> None:
        place, _, retried = place.partition(";")
        self.cursor = self.table.kifu.end.copy()
        self.cursor.goto(node_at(self.table.kifu.root, place) or self.cursor.node)
        self.line = ShownLine(self.cursor)
        self.counting = Counting(self.table.readings, self._proposed, self.stirred)
        if retried and not self.table.contested:
            self.exercise = Retry.at_place(self.review, self.line.nodes, retried, self.stirred)
        self.advice.follow(self.cursor.position)
        self._count()
        self._note_place()

    def _drop_exercise(self) -> None:
        if isinstance(self.exercise, Retry):
            self.exercise.judging.cancel()
        self.exercise = None

    def _drop_work(self) -> None:
        self.advice.clear()
        self.counting.cancel()
        if isinstance(self.exercise, Retry):
            self._drop_exercise()

    def _arrive(self, node: Node, *, keep_notice: bool = False) -> None:
        self.cursor.goto(node)
        self._moved_at = self.revision + 1
        self.notice = self.notice if keep_notice else None
        self.advice.follow(self.cursor.position)
        self._count()
        self._note_place()

    def _note_place(self) -> None:
        self._place = "" if self.live else place_of(self.cursor.path)
        self._following = self.live and self.table.running

    def _count(self) -> None:
        self.counting.follow(self.cursor, scoring=self.phase == "scoring")

    def _proposed(self) -> None:
        node, dead = self.cursor.node, self.counting.dead(self.cursor)
        shown = self.counting.reckoning.dead if self.counting.reckoning else ()
        if self.phase == "scoring" and node.marked_dead is None and set(dead) != set(shown):
            self._proposed_at = self.revision + 1
        self._count()
        self._publish()

    def _publish(self, edit: Edit | None = None, *, whole: bool = False) -> None:
        self.revision += 1
        difference = self.line.update(edit)
        self._listener(None if whole else difference)


def not_your_seat() -> GosError:
    return GosError("not_your_seat", "That is for someone else at this board to do.")
