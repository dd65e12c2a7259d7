"""A game being played or reviewed. Every change is saved before anyone hears of it."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from gos_engine.analysis.builtin.readiness import search_ready
from gos_engine.match.advice import Advice, Review
from gos_engine.match.counting import Counting
from gos_engine.match.homes import FolderHome, Home, Walk
from gos_engine.match.jobs import Job
from gos_engine.match.line import Difference, ShownLine
from gos_engine.match.seating import PlayerSource, Seating
from gos_engine.match.turns import record_choice
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.protocol import Choice
from gos_engine.players.roster import HUMAN
from gos_engine.record.header import Seat
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Action, Count, Loss, Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import nothing_to_undo
from gos_engine.rules.topology import Point

_LOCK_POLL_SECONDS = 0.5

# None means that the record was replaced, and must be read afresh.
Listener = Callable[[Difference | None], None]


class Match:
    """Needs a running event loop. No computer moves before `start` or a player's action."""

    def __init__(self, home: Home, players: PlayerSource, listener: Listener) -> None:
        self.home = home
        self._walk = Walk(home.kifu)
        self._listener = listener
        self._seating = Seating(players, self._add_tokens)
        self.revision = 0
        self._position_revision = 0
        self.edits = 0
        self.turn = Job(self._after_turn)
        self.thinker = ""
        self.advice = Advice(self.publish)
        self.review: Review | None = None
        self.reviewing = Job(self.publish)
        self.counting: Counting | None = None
        self._unlocking = Job(self.publish)
        self.line = ShownLine(self.kifu)
        self._arrive()
        if home.read_only and home.read_only.code == "locked":
            self._unlocking.start(self._wait_for_lock)

    @property
    def kifu(self) -> Walk:
        if self._walk.kifu is not self.home.kifu:
            self._walk = Walk(self.home.kifu)
        return self._walk

    @property
    def on_main_line(self) -> bool:
        path = self.kifu.path
        return all(above.children[0] is below for above, below in itertools.pairwise(path))

    @property
    def live(self) -> bool:
        return not self.kifu.cursor.children and self.on_main_line

    @property
    def phase(self) -> Literal["playing", "scoring", "over"]:
        kifu = self.kifu
        if not kifu.position.ended:
            return "playing"
        settled = kifu.position.turn.ending or kifu.cursor.children
        return "over" if settled or (kifu.header.result and self.live) else "scoring"

    @property
    def computer_to_move(self) -> bool:
        position = self.kifu.position
        if position.ended or self.home.read_only or self._is_human(position.to_move):
            return False
        return self.live

    def _is_human(self, color: Color) -> bool:
        return not self.home.plays or self.kifu.header.seats[color].who == HUMAN

    def expect(self, revision: int) -> None:
        """Refuse an action that was aimed at a position that is no longer there."""
        if not self._position_revision <= revision <= self.revision:
            raise GosError("stale", "The position has changed. Look again.")

    def node(self, node_id: int) -> Node:
        if (node := self.line.find(node_id)) is None:
            raise GosError("no_such_move", "That move is no longer in the game.")
        return node

    # The player's actions.

    def play(self, point: Point | None) -> None:
        """Play or pass. At an earlier position this makes a variation."""
        self.kifu.position.require_running()
        if self.computer_to_move:
            raise GosError("not_your_turn", "It is the computer's turn.")
        self._act(Move(self.kifu.position.to_move, point))

    def resign(self) -> None:
        color = self.kifu.position.to_move
        self._act(Loss(color.opponent if self.computer_to_move else color))

    def toggle_dead(self, point: Point) -> None:
        self._scoring().toggle(point)
        self._after_marking()

    def accept_score(self) -> None:
        self._act(Count(self._scoring().tally.dead))

    def resume_play(self) -> None:
        self._scoring()
        self._act(Setup(to_move=self.kifu.position.to_move))

    def undo_target(self) -> Node | None:
        """The person's latest action. Undo takes back that and the computer's answer."""
        if self.kifu.cursor.children or self.home.read_only:
            return None
        for node in reversed(self.kifu.path):
            action = node.action
            if isinstance(action, Count):
                return node
            if not isinstance(action, Setup) and self._is_human(action.player):
                return node
        return None

    def undo(self) -> None:
        self._require_writable()
        if (target := self.undo_target()) is None or target.parent is None:
            raise nothing_to_undo()
        # A node that another variation still hangs from is stepped over, not deleted.
        while self.kifu.on_path(target) and not self.kifu.cursor.children:
            self.kifu.remove(self.kifu.cursor)
        self.kifu.goto(target.parent)
        self._commit(target.depth)

    def goto(self, node: Node | None) -> None:
        """Look at a node, or with None at the end of the main line. Nothing is written."""
        before = self.kifu.cursor
        if node is None:
            self.kifu.goto_end()
        else:
            self.kifu.goto(node)
        if self.kifu.cursor is not before:
            self._moved(None)

    def promote(self, node: Node) -> None:
        self._require_writable()
        self.kifu.promote(node)
        self._commit(node.depth)

    def delete(self, node: Node) -> None:
        self._require_writable()
        self.kifu.remove(node)
        self._commit(node.depth)

    def comment(self, node: Node, text: str) -> None:
        self._require_writable()
        if text != node.comment:
            node.comment = text
            self._save()
            self.publish(node.depth)

    def set_seat(self, color: Color, seat: Seat) -> None:
        self._require_writable()
        self.kifu.header.seats[color] = seat
        self._save()
        self.turn.cancel()
        self.refresh_players()
        self.start()

    def refresh_players(self) -> None:
        self._seating.dismiss()

    def start(self, *, fallback: bool = False) -> None:
        """Have the computer move if it is its turn. With `fallback`, the built-in one does."""
        if fallback or not self.turn.running:
            self._think(fallback)
        self.publish()

    def start_review(self, threads: int) -> None:
        review = self.review = Review(self.line.nodes.copy())
        self.reviewing.start(lambda: review.run(self.kifu.position, threads, self.publish))

    def publish(self, edited_depth: int | None = None) -> None:
        self.revision += 1
        self._listener(self.line.update(edited_depth))

    def reload(self) -> None:
        """Start afresh from the home's record, which has been replaced."""
        self.reviewing.cancel()
        self.review = None
        self.line = ShownLine(self.kifu)
        self._arrive()
        self.revision += 1
        self._position_revision = self.revision
        self._listener(None)

    async def close(self) -> None:
        for job in (self.turn, self.advice.job, self.reviewing, self._unlocking):
            job.cancel()
        if self.counting:
            self.counting.proposal.cancel()
        self.home.close()
        await self._seating.close()

    # Keeping the record, the disk and the listener in step.

    def _require_writable(self) -> None:
        if self.home.read_only:
            raise self.home.read_only.with_traceback(None)

    def _scoring(self) -> Counting:
        if self.phase != "scoring" or self.counting is None:
            raise GosError("not_scoring", "The game is not being counted.")
        return self.counting

    def _act(self, action: Action) -> None:
        self._require_writable()
        kifu = self.kifu
        # In a game under way the new line is the game. In a finished one it is only a variation.
        leads = not self.live and self.home.plays and not self._finished()
        known = len(kifu.cursor.children)
        node = kifu.advance(action)
        if leads:
            kifu.promote(node)
        elif node.parent and len(node.parent.children) == known:
            return self._moved(None)
        return self._commit(node.depth)

    def _finished(self) -> bool:
        *_, last = self.kifu.root.line()
        return bool(self.kifu.header.result) or isinstance(last.action, Loss | Count)

    def _save(self) -> None:
        try:
            self.home.save()
        except GosError as error:
            self.reload()
            raise GosError("not_saved", "That was taken back. {cause}", cause=error) from error
        self.edits += 1

    def _commit(self, edited_depth: int) -> None:
        self._save()
        self._moved(edited_depth)

    def _moved(self, edited_depth: int | None) -> None:
        self._arrive()
        self._think()
        self._position_revision = self.revision + 1
        self.publish(edited_depth)

    def _arrive(self) -> None:
        """Drop all that was about the position before."""
        self.turn.cancel()
        self.advice.clear()
        if self.counting:
            self.counting.proposal.cancel()
        position, scoring = self.kifu.position, self.phase == "scoring"
        counted = scoring or isinstance(position.turn.ending, Count)
        self.counting = Counting(position, self._after_marking) if counted else None
        if self.counting and scoring:
            self.counting.propose()

    def _after_marking(self) -> None:
        self._position_revision = self.revision + 1
        self.publish()

    async def _wait_for_lock(self) -> None:
        while isinstance(self.home, FolderHome) and not self.home.try_lock():
            await asyncio.sleep(_LOCK_POLL_SECONDS)
        self.reload()

    # The computer's turn.

    def _think(self, fallback: bool = False) -> None:
        if self.computer_to_move:
            seat = self.kifu.header.seats[self.kifu.position.to_move]
            self.thinker = seat.name or seat.who
            self.turn.start(lambda: self._take_turn(seat, fallback))

    async def _take_turn(self, seat: Seat, fallback: bool) -> None:
        position = self.kifu.position.copy()
        if fallback:
            choice, name = await self._stand_in(), self.thinker
        else:
            player = await self._seating.player(position.to_move, seat)
            choice, name = await player.choose(position), player.name
            seat.name = seat.name if seat.who != "gtp" else name  # known once it has started
        node = record_choice(self.kifu, choice, name)
        try:
            self._commit(node.depth)
        except GosError as error:
            self.turn.fault = error
            self.publish()
            raise

    async def _stand_in(self) -> Choice:
        player = builtin_player("normal" if search_ready() else "easy")
        try:
            return replace(await player.choose(self.kifu.position.copy()), fallback=True)
        finally:
            await player.close()

    def _after_turn(self) -> None:
        # Reached only after a fault: a move starts the next turn, which replaces this job.
        self.refresh_players()
        self.publish()

    def _add_tokens(self, tokens: int) -> None:
        self.kifu.header.tokens += tokens
