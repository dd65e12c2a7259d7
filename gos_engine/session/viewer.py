"""Someone looking at a table's record: their place in it, and what is worked out for that place.

Looking changes nothing at the table, and cancels nothing there.
"""

import itertools
from collections.abc import Callable
from typing import Literal

from gos_engine.record.edits import Edit
from gos_engine.record.growing import stated_result
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Count, Loss
from gos_engine.rules.errors import GosError
from gos_engine.rules.outcome import Outcome, outcome_of, stated_outcome
from gos_engine.session.advice import Advice
from gos_engine.session.counting import Counting
from gos_engine.session.line import Difference, ShownLine
from gos_engine.session.review import Review
from gos_engine.session.table import Table

# None means that all must be read afresh.
Listener = Callable[[Difference | None], None]
Phase = Literal["playing", "scoring", "over"]
# The exercise behind which a client hides the record's moves.
Veil = Literal["problem", "guess"]
# What an action rests on. Each takes in those before it.
Seen = Literal["position", "proposal", "marks"]


class Viewer:
    def __init__(self, table: Table, listener: Listener, place: str = "") -> None:
        self.table = table
        self._listener = listener
        self.revision = 0
        self.veil: Veil | None = None
        self._moved_at = self._proposed_at = self._marked_at = 0  # revisions
        self.advice = Advice(table.staff, self.stirred)
        self._take_record(place)
        table.watchers.append(self)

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
        if isinstance(ending, Loss):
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
        """Where the cursor is, in terms that hold when the record is read again."""
        if self.live:
            return ""
        turns = (
            f"{below.depth}-{above.children.index(below)}"
            for above, below in itertools.pairwise(self.cursor.path)
            if above.children[0] is not below
        )
        return " ".join([str(self.cursor.node.depth), *turns])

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

    def goto(self, node: Node) -> None:
        if node is not self.cursor.node:
            self._arrive(node)
            self._publish()

    async def settled(self) -> None:
        """Return once the count of the position on show, if it has one, is worked out."""
        while self.counting.summing.running:
            await self.counting.summing.wait()

    def close(self) -> None:
        self.table.watchers.remove(self)
        self._drop_work()

    # What the table tells its watchers.

    def edited(self, edit: Edit, look_at: Node | None) -> None:
        target = look_at or self._footing(edit)
        assigned = edit.assigned()
        if "rules" in assigned:
            self.review.forget()
        if target is not self.cursor.node or "rules" in assigned:
            self._arrive(target)
        else:
            self._count()
        if "marked_dead" in assigned:
            self._marked_at = self.revision + 1
        self._end = self.table.kifu.end.node
        # A snapshot alone carries the rules and the game's information.
        self._publish(edit, whole=edit.is_about_game or "result" in assigned)

    def stirred(self) -> None:
        self._publish()

    def replaced(self) -> None:
        self._drop_work()
        self._take_record("")
        self._moved_at = self.revision + 1
        self._publish(whole=True)

    def _footing(self, edit: Edit) -> Node:
        """Where to be after an edit that leads nowhere: with the game if it went on from here."""
        node, end = self.cursor.node, self.table.kifu.end.node
        if not edit.reshapes:
            return node
        if node is self._end and end.parent is node:
            return end
        for above, below in itertools.pairwise(self.cursor.path):
            if below not in above.children:
                return above
        return node

    def _take_record(self, place: str) -> None:
        self.cursor = self.table.kifu.end.copy()
        self._end = self.cursor.node
        self.cursor.goto(_found(self.table.kifu.root, place) or self._end)
        self.line = ShownLine(self.cursor)
        self.review: Review = Review(self.table, self.stirred)
        self.counting = Counting(self.table.staff, self._proposed, self.stirred)
        self.advice.follow(self.cursor.position)
        self._count()

    def _drop_work(self) -> None:
        self.advice.clear()
        self.review.job.cancel()
        self.counting.cancel()

    def _arrive(self, node: Node) -> None:
        self.cursor.goto(node)
        self._moved_at = self.revision + 1
        self.advice.follow(self.cursor.position)
        self._count()

    def _count(self) -> None:
        self.counting.follow(self.cursor, scoring=self.phase == "scoring")

    def _proposed(self) -> None:
        if self.phase == "scoring" and self.counting.dead(self.cursor):
            self._proposed_at = self.revision + 1
        self._count()
        self._publish()

    def _publish(self, edit: Edit | None = None, *, whole: bool = False) -> None:
        self.revision += 1
        difference = self.line.update(edit)
        self._listener(None if whole else difference)


def _found(root: Node, place: str) -> Node | None:
    """The node at a `Viewer.place`, if the record still has it."""
    try:
        depth, *turns = place.split()
        choices = {int(at): int(child) for at, child in (turn.split("-") for turn in turns)}
        node = root
        for step in range(1, int(depth) + 1):
            node = node.children[choices.get(step, 0)]
    except (ValueError, IndexError):
        return None
    return node
