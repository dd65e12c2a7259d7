"""A game in the terminal: reading commands, and reporting what happened."""

import asyncio
import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path

from gos_engine.analysis.builtin.readiness import search_compiled, start_compiling
from gos_engine.cli import hosting, reports
from gos_engine.cli.compiling import showing_compilation
from gos_engine.cli.diagram import print_position
from gos_engine.cli.keyboard import Keyboard
from gos_engine.cli.terminal import complain, printable
from gos_engine.record.tree import Node
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import middle_point
from gos_engine.rules.topology import Point
from gos_engine.server.door import Door
from gos_engine.session import acts, agreement, playing, sequels
from gos_engine.session.homes import FolderHome
from gos_engine.session.summaries import summaries
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer

_HELP = """\
The aim is to hold more of the board than the other side: {aim}.
Stones joined along the lines are a group, which is captured when no empty point touches it.
Two passes in a row end the game.

{example:<13} play there (on a 2-D board, D4 works too)
X+, Y- X+2    play so many steps from the last stone
pass, resign, undo, hint, score, quit
show POINT    draw the slice through a point, or on a crystal name its neighbours
When counting: a point marks its group dead or alive, then accept or resume.
Between two people, resign and resume take a colour: resume white.
After the game: rematch, or next for the level that the result calls for.
After a computer's fault: retry, or builtin to let the built-in opponent move."""
_COLORS = {"black": Color.BLACK, "b": Color.BLACK, "white": Color.WHITE, "w": Color.WHITE}
_SEQUELS: dict[str, list[sequels.Kind]] = {"rematch": ["rematch"], "next": ["harder", "easier"]}
_AIMS = {
    True: "your stones, and the points that they surround",
    False: "the points that you surround, and your prisoners",
}


def color_named(text: str | None) -> Color | None:
    if text and text.strip().lower() not in _COLORS:
        raise GosError("bad_color", 'The colour must be black or white, not "{color}".', color=text)
    return _COLORS.get((text or "").strip().lower())


class Dialogue:
    def __init__(self, table: Table, door: Door, keyboard: Keyboard) -> None:
        self._table, self._door, self._keyboard = table, door, keyboard
        assert isinstance(table.home, FolderHome)
        self._path = table.home.path
        self._topology = table.kifu.rules.topology
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._reported = table.kifu.end.path.copy()
        self._drawn: Node | None = None
        self._counted: object = None
        self._news, self._prompting = asyncio.Event(), False
        self._viewer = Viewer(table, lambda _: self._report())
        self._hosting = hosting.Hosting(door, self._viewer)

    async def run(self, *, show_links: bool = True) -> Table | None:
        """Returns the game that is to follow, if one was asked for."""
        following = None
        table, rules = self._table, self._table.kifu.rules
        seed = self._topology.seed
        board = f"{self._topology}" + ("" if seed is None else f" (board seed {seed})")
        scoring = "" if rules.scoring == "area" else f", {rules.scoring} rules"
        self._say(f"{board}{scoring}, komi {rules.komi:g}, saved in {self._path}")
        for warning in table.home.warnings:
            complain(str(warning))
        if self._interactive:
            self._say(f"Type a point such as {self._example()}, or help.")
            start_compiling()  # for hints and the count, if not for the opponent
        try:
            if table.friends and show_links:
                hosting.print_links(self._door, table)
            table.start()
            await self._settle()
            while not table.sequel and (line := await self._read()) is not None:
                word, _, rest = unicodedata.normalize("NFKC", line).strip().partition(" ")
                if word.lower() in ("quit", "exit"):
                    break
                try:
                    if table.friends and await self._hosting.obey(word.lower(), line.strip()[4:]):
                        pass
                    elif kinds := _SEQUELS.get(word.lower()):
                        if table.friends:
                            raise GosError("no_sequel", "No such game follows from here.")
                        kifu = sequels.sequel(self._viewer, kinds, summaries(self._path.parent))
                        following = self._door.hall.begin(kifu, self._path.parent)
                        break
                    else:
                        await self._obey(word.lower(), rest, line)
                except GosError as error:
                    if error.code == "not_saved" and not self._interactive:
                        raise  # the moves that follow in the pipe would fall to the wrong colour
                    complain(str(error))
                await self._settle()
            if table.sequel:
                following = self._door.hall.open(Path(table.sequel))
        finally:
            await self._door.hall.leave(self._viewer)
        if tokens := table.kifu.header.tokens:
            self._say(f"Tokens used in this game: {tokens:,}")
        return following

    def _say(self, *lines: str) -> None:
        for line in lines:
            print("\n" * self._prompting + printable(line), flush=True)
            self._prompting = False

    async def _read(self) -> str | None:
        if not self._prompting and (prompt := self._prompt()):
            print(prompt, end="", flush=True)
            self._prompting = True
        if (line := await self._keyboard.read(self._news)) != "":
            self._prompting = False
        return line

    async def _await_turn(self) -> None:
        """A pipe's next move is for its own next turn."""
        while not self._interactive and self._table.to_move in self._table.friends:
            await self._news.wait()
            self._news.clear()
            await self._settle()

    async def _obey(self, word: str, rest: str, line: str) -> None:
        table, viewer = self._table, self._viewer
        aim = _AIMS[table.kifu.rules.counts_area]
        actions: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "pass": lambda: acts.point_at(viewer, None),
            "resign": lambda: playing.resign(viewer, color_named(rest)),
            "undo": lambda: playing.undo(viewer),
            "resume": lambda: agreement.resume_play(viewer, color_named(rest)),
            "retry": table.start,
            "builtin": lambda: table.start(fallback=True),
            "help": lambda: print(
                _HELP.format(aim=aim, example=self._example()),
                *[hosting.HELP] * bool(table.friends),
                sep="\n",
            ),
            "show": lambda: self._show(acts.typed_point(viewer, rest) if rest else None),
        }
        if word not in ("", "help", "show", "resume", "undo", "resign"):
            if word not in ("hint", "score", "accept"):
                await self._await_turn()
            await self._await_proposal()
        if word in actions:
            actions[word]()
        elif word == "hint":
            await self._hint()
        elif word == "score":
            await self._score()
        elif word == "accept":
            await agreement.accept_score(viewer)
        else:
            acts.point_at(viewer, acts.typed_point(viewer, line))

    async def _settle(self) -> None:
        """Let the computer finish, and show the position."""
        table, viewer = self._table, self._viewer
        if notice := viewer.notice:
            viewer.notice = None
            self._say(str(notice))
        if table.turn.running and (color := table.to_move):
            if self._interactive:
                self._say(f"{table.kifu.header.seats[color].name} is thinking...")
            try:
                async with showing_compilation():
                    await table.thought()
            except GosError as error:
                if not self._interactive:
                    raise
                complain(f"{error} Type retry, builtin or quit.")
        # A pipe may end here, and should not first wait for the search to be compiled.
        if self._interactive or search_compiled():
            await self._await_proposal()
        if self._drawn is not viewer.cursor.node and (viewer.live or not table.friends):
            self._drawn = viewer.cursor.node
            self._say(*[""] * self._prompting)
            print_position(viewer.cursor.position)
            if viewer.phase == "playing":
                self._say(*reports.atari_lines(viewer.cursor.position, viewer.line.ataris))
            await self._print_count()
        elif viewer.phase == "scoring" and self._counted != viewer.cursor.node.marked_dead:
            await self._print_count()
        self._say(*self._hosting.news())

    async def _await_proposal(self) -> None:
        proposal = self._viewer.counting.proposal
        if proposal.running and self._viewer.phase == "scoring":
            if self._interactive:
                self._say("Looking for dead stones...")
            async with showing_compilation():
                await proposal.wait()

    def _report(self) -> None:
        cursor = self._viewer.cursor
        if self._table.friends:
            self._news.set()
            if not (self._table.running or self._viewer.live):  # the friend is looking back
                return
        if cursor.path[0] is not self._reported[0]:  # read again after a failed write
            self._reported = cursor.path.copy()
        while not cursor.on_path(self._reported[-1]):
            if taken := reports.describe(self._reported.pop(), self._topology):
                self._say(f"Took back: {taken}")
        for node in cursor.path[len(self._reported) :]:
            self._reported.append(node)
            if text := reports.describe(node, self._topology):
                self._say(text)

    def _show(self, point: Point | None) -> None:
        if point is not None and self._topology.sheet:
            self._say(reports.neighbour_line(point, self._topology))
        else:
            print_position(self._viewer.cursor.position, point)

    async def _print_count(self) -> None:
        viewer = self._viewer
        await viewer.settled()
        self._counted = viewer.cursor.node.marked_dead
        if reckoning := viewer.counting.reckoning:
            dead = " ".join(reports.spoken(point, self._topology) for point in reckoning.dead)
            self._say(f"Dead stones: {dead or 'none'}", *reports.count_lines(reckoning.tally))
        if viewer.phase == "scoring":
            self._say("Type a point to mark its group dead or alive, then accept or resume.")
        elif viewer.phase == "over":
            self._say(f"Result: {viewer.result}")

    async def _score(self) -> None:
        viewer, position = self._viewer, self._viewer.cursor.position
        if viewer.phase != "playing":
            await self._print_count()
            return
        self._say(
            "As the board stands, with every stone alive:", *reports.count_lines(position.tally())
        )
        if search_compiled() and viewer.may_analyse:
            viewer.advice.start_estimate(position)
            await viewer.advice.job.wait()
        if viewer.advice.estimate and (lead := viewer.advice.estimate.black_lead) is not None:
            self._say(
                f"Estimate: {'Black' if lead > 0 else 'White'} leads by about {abs(lead):.1f}."
            )

    async def _hint(self) -> None:
        advice, position = self._viewer.advice, self._viewer.cursor.position
        self._viewer.require_analyst()
        advice.start_hint(position)
        async with showing_compilation():
            await advice.job.wait()
        self._say(*(reports.hint_line(hint, position) for hint in advice.hints))

    def _example(self) -> str:
        return reports.spoken(middle_point(self._topology), self._topology)

    def _prompt(self) -> str:
        if not self._interactive:
            return ""
        phase, turn = self._viewer.phase, self._viewer.cursor.position.turn
        if self._table.to_move in self._table.friends:
            return "waiting> "
        if self._table.friends and not self._table.running:
            return "rematch, say or quit> "
        if phase != "playing":
            return "count> " if phase == "scoring" else "rematch, next, undo or quit> "
        captures = f"captures {turn.black_captures}:{turn.white_captures}"
        return f"{turn.to_move.name.lower()} ({captures})> "
