"""A game in the terminal: reading commands, and reporting what happened."""

import asyncio
import contextlib
import sys
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from gos_engine.analysis.builtin.readiness import search_compiled
from gos_engine.cli import reports
from gos_engine.cli.diagram import print_position
from gos_engine.cli.terminal import complain, printable
from gos_engine.players.spec import Builtin
from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import middle_point
from gos_engine.rules.topology import Listed, Point
from gos_engine.session import acts, agreement, playing, sequels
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


async def _read_line(prompt: str) -> str | None:
    """None at the end of input. The thread is a daemon, so that Ctrl+C need not wait for Enter."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        data = b""
        # Unbuffered: a daemon thread that holds a buffer's lock aborts the interpreter's exit.
        with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
            data = source.readline()
        line.set_result(data.decode("utf-8-sig", "replace") if data else None)

    print(prompt, end="", flush=True)
    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def color_named(text: str | None) -> Color | None:
    if text and text.strip().lower() not in _COLORS:
        raise GosError("bad_color", 'The colour must be black or white, not "{color}".', color=text)
    return _COLORS.get((text or "").strip().lower())


def _first_use() -> str:
    return "" if search_compiled() else " (the search is compiled first, once, in about a minute)"


class Dialogue:
    def __init__(self, table: Table, path: Path) -> None:
        self._table, self._path = table, path
        self._topology = table.kifu.rules.topology
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._reported = table.kifu.end.path.copy()
        self._drawn: Node | None = None
        self._viewer = Viewer(table, lambda _: self._report())

    async def run(self) -> Kifu | None:
        """Returns the game that is to follow, if one was asked for."""
        following = None
        table, rules = self._table, self._table.kifu.rules
        seed = self._topology.seed if isinstance(self._topology, Listed) else None
        board = f"{self._topology}" + ("" if seed is None else f" (board seed {seed})")
        scoring = "" if rules.scoring == "area" else f", {rules.scoring} rules"
        _say(f"{board}{scoring}, komi {rules.komi:g}, saved in {self._path}")
        for warning in table.home.warnings:
            complain(str(warning))
        if self._interactive:
            _say(f"Type a point such as {self._example()}, or help.")
        try:
            table.start()
            await self._settle()
            while (line := await _read_line(self._prompt())) is not None:
                word, _, rest = unicodedata.normalize("NFKC", line).strip().partition(" ")
                if word.lower() in ("quit", "exit"):
                    break
                try:
                    if kinds := _SEQUELS.get(word.lower()):
                        games = summaries(self._path.parent)
                        following = sequels.sequel(self._viewer, kinds, games)
                        break
                    await self._obey(word.lower(), rest, line)
                except GosError as error:
                    if error.code == "not_saved" and not self._interactive:
                        raise  # the moves that follow in the pipe would fall to the wrong colour
                    complain(str(error))
                if notice := self._viewer.notice:
                    self._viewer.notice = None
                    _say(str(notice))
                await self._settle()
        finally:
            self._viewer.close()
            await table.close()
        if tokens := table.kifu.header.tokens:
            _say(f"Tokens used in this game: {tokens:,}")
        return following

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
            "help": lambda: print(_HELP.format(aim=aim, example=self._example())),
            "show": lambda: self._show(acts.typed_point(viewer, rest) if rest else None),
        }
        if word not in ("", "help", "show", "resume", "undo", "resign"):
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
            marking = viewer.phase == "scoring"
            acts.point_at(viewer, acts.typed_point(viewer, line))
            if marking:
                await self._print_count()

    async def _settle(self) -> None:
        """Let the computer finish, and show the position."""
        table, viewer = self._table, self._viewer
        if table.turn.running and (color := table.to_move):
            if self._interactive:
                searches = isinstance(table.seating.specs[color], Builtin)
                name = table.kifu.header.seats[color].name
                _say(f"{name} is thinking{_first_use() if searches else ''}...")
            try:
                await table.thought()
            except GosError as error:
                if not self._interactive:
                    raise
                complain(f"{error} Type retry, builtin or quit.")
        # A pipe may end here, and should not first wait for the search to be compiled.
        if self._interactive or search_compiled():
            await self._await_proposal()
        if self._drawn is not viewer.cursor.node:
            self._drawn = viewer.cursor.node
            print_position(viewer.cursor.position)
            if viewer.phase == "playing":
                _say(*reports.atari_lines(viewer.cursor.position, viewer.line.ataris))
            await self._print_count()

    async def _await_proposal(self) -> None:
        proposal = self._viewer.counting.proposal
        if proposal.running and self._viewer.phase == "scoring":
            if self._interactive:
                _say(f"Looking for dead stones{_first_use()}...")
            await proposal.wait()

    def _report(self) -> None:
        cursor = self._viewer.cursor
        if cursor.path[0] is not self._reported[0]:  # read again after a failed write
            self._reported = cursor.path.copy()
        while not cursor.on_path(self._reported[-1]):
            if taken := reports.describe(self._reported.pop(), self._topology):
                _say(f"Took back: {taken}")
        for node in cursor.path[len(self._reported) :]:
            self._reported.append(node)
            if text := reports.describe(node, self._topology):
                _say(text)

    def _show(self, point: Point | None) -> None:
        if point is not None and isinstance(self._topology, Listed):
            _say(reports.neighbour_line(point, self._topology))
        else:
            print_position(self._viewer.cursor.position, point)

    async def _print_count(self) -> None:
        viewer = self._viewer
        await viewer.settled()
        if reckoning := viewer.counting.reckoning:
            dead = " ".join(reports.spoken(point, self._topology) for point in reckoning.dead)
            _say(f"Dead stones: {dead or 'none'}", *reports.count_lines(reckoning.tally))
        if viewer.phase == "scoring":
            _say("Type a point to mark its group dead or alive, then accept or resume.")
        elif viewer.phase == "over":
            _say(f"Result: {viewer.result}")

    async def _score(self) -> None:
        viewer, position = self._viewer, self._viewer.cursor.position
        if viewer.phase != "playing":
            await self._print_count()
            return
        _say("As the board stands, with every stone alive:", *reports.count_lines(position.tally()))
        if search_compiled():
            viewer.advice.start_estimate(position)
            await viewer.advice.job.wait()
        if viewer.advice.estimate and (lead := viewer.advice.estimate.black_lead) is not None:
            _say(f"Estimate: {'Black' if lead > 0 else 'White'} leads by about {abs(lead):.1f}.")

    async def _hint(self) -> None:
        advice, position = self._viewer.advice, self._viewer.cursor.position
        advice.start_hint(position)
        await advice.job.wait()
        _say(*(reports.hint_line(hint, position) for hint in advice.hints))

    def _example(self) -> str:
        return reports.spoken(middle_point(self._topology), self._topology)

    def _prompt(self) -> str:
        if not self._interactive:
            return ""
        phase, turn = self._viewer.phase, self._viewer.cursor.position.turn
        if phase != "playing":
            return "count> " if phase == "scoring" else "rematch, next, undo or quit> "
        captures = f"captures {turn.black_captures}:{turn.white_captures}"
        return f"{turn.to_move.name.lower()} ({captures})> "
