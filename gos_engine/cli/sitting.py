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
from gos_engine.cli.diagram import print_position
from gos_engine.cli.terminal import complain, printable
from gos_engine.match.homes import Home
from gos_engine.match.match import Match
from gos_engine.match.seating import PlayerSource
from gos_engine.match.turns import author_of
from gos_engine.record.tree import Node
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.outcome import format_points, outcome_of
from gos_engine.rules.topology import Point, format_point

_HELP = """\
{example:<14}play there (on a 2-D board, D4 works too)
pass, resign, undo, hint, quit
show POINT    draw the slice through a point
When counting: a point marks its group dead or alive, then accept or resume.
After a computer's fault: retry, or builtin to let the built-in opponent move."""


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


def _say(text: str) -> None:
    print(printable(text), flush=True)


def _first_use() -> str:
    return "" if search_compiled() else " (the search is compiled first, once, in about a minute)"


def _describe(node: Node) -> str | None:
    action, author = node.action, author_of(node)
    if isinstance(action, Loss):
        return f"{action.player.name.title()} resigns."
    if not isinstance(action, Move):
        return None
    where = "pass" if action.point is None else format_point(action.point)
    notes = [
        f"captures {len(action.captured)}" if action.captured else "",
        f"(fallback: the built-in opponent moved for {author.name})" if author.fallback else "",
        f'"{author.remark}"' if author.remark else "",
    ]
    return " ".join([f"{node.number}. {action.player.name.lower()} {where}", *notes])


class Sitting:
    def __init__(self, home: Home, path: Path, players: PlayerSource) -> None:
        self._path = path
        self._interactive = bool(sys.stdin and sys.stdin.isatty())
        self._reported = home.kifu.end.path.copy()
        self._drawn: Node | None = None
        self._match = Match(home, players, lambda _: self._report())

    async def run(self) -> None:
        match, position = self._match, self._match.kifu.position
        _say(f"{position.topology}, komi {position.rules.komi:g}, saved in {self._path}")
        for warning in match.home.warnings:
            complain(str(warning))
        if self._interactive:
            _say(f"Type a point such as {self._example()}, or help.")
        try:
            match.start()
            await self._settle()
            while (line := await _read_line(self._prompt())) is not None:
                word, _, rest = unicodedata.normalize("NFKC", line).strip().partition(" ")
                if word.lower() in ("quit", "exit"):
                    break
                try:
                    await self._obey(word.lower(), rest, line)
                except GosError as error:
                    if error.code == "not_saved" and not self._interactive:
                        raise  # the moves that follow in the pipe would fall to the wrong colour
                    complain(str(error))
                await self._settle()
        finally:
            await match.close()
        if tokens := match.kifu.header.tokens:
            _say(f"Tokens used in this game: {tokens:,}")

    async def _obey(self, word: str, rest: str, line: str) -> None:
        match = self._match
        actions: dict[str, Callable[[], None]] = {
            "": lambda: None,
            "pass": lambda: match.play(None),
            "resign": match.resign,
            "undo": match.undo,
            "accept": match.accept_score,
            "resume": match.resume_play,
            "retry": match.start,
            "builtin": lambda: match.start(fallback=True),
            "help": lambda: print(_HELP.format(example=self._example())),
            "show": lambda: print_position(
                match.kifu.position, self._point(rest) if rest else None
            ),
        }
        if word not in ("", "help", "show", "resume", "undo"):
            await self._await_proposal()
        if word in actions:
            actions[word]()
        elif word == "hint":
            await self._hint()
        elif match.phase == "scoring":
            match.toggle_dead(self._point(line))
            self._print_count()
        else:
            match.play(self._point(line))

    async def _settle(self) -> None:
        """Let the computer finish, and show the position."""
        match = self._match
        while match.turn.running:
            if self._interactive:
                searches = match.thinker in ("Normal", "Hard", "Master")
                _say(f"{match.thinker} is thinking{_first_use() if searches else ''}...")
            try:
                await match.turn.wait()
            except GosError as error:
                if not self._interactive:
                    raise
                complain(f"{error} Type retry, builtin or quit.")
        # A pipe may end here, and should not first wait for the search to be compiled.
        if self._interactive or search_compiled():
            await self._await_proposal()
        if self._drawn is not match.kifu.cursor:
            self._drawn = match.kifu.cursor
            print_position(match.kifu.position)
            self._print_count()

    async def _await_proposal(self) -> None:
        counting = self._match.counting
        if counting and counting.proposal.running:
            if self._interactive:
                _say(f"Looking for dead stones{_first_use()}...")
            await counting.proposal.wait()

    def _report(self) -> None:
        path = self._match.kifu.path
        if path[0] is not self._reported[0]:  # read again after a failed write
            self._reported = path.copy()
        while not self._match.kifu.on_path(self._reported[-1]):
            if taken := _describe(self._reported.pop()):
                _say(f"Took back: {taken}")
        for node in path[len(self._reported) :]:
            self._reported.append(node)
            if text := _describe(node):
                _say(text)

    def _print_count(self) -> None:
        match = self._match
        if match.counting:
            score, dead, _ = match.counting.tally
            komi, result = format_points(score.komi), outcome_of(score)
            _say(f"Dead stones: {' '.join(map(format_point, dead)) or 'none'}")
            _say(f"Black {score.black}, White {score.white} + {komi} komi: {result}")
        if match.phase == "scoring":
            _say("Type a point to mark its group dead or alive, then accept or resume.")
        elif match.phase == "over":
            _say(f"Result: {match.kifu.result}")

    async def _hint(self) -> None:
        advice = self._match.advice
        advice.start_hint(self._match.kifu.position.copy(), threads=1)
        await advice.job.wait()
        for hint in advice.hints:
            where = "pass" if hint.point is None else format_point(hint.point)
            _say(f"Hint: {where}" + ("" if hint.win_rate is None else f" wins {hint.win_rate:.0%}"))

    def _point(self, text: str) -> Point:
        return parse_point(text, self._match.kifu.rules.topology)

    def _example(self) -> str:
        return format_point(tuple(side // 2 for side in self._match.kifu.rules.topology.shape))

    def _prompt(self) -> str:
        if not self._interactive:
            return ""
        phase, turn = self._match.phase, self._match.kifu.position.turn
        if phase != "playing":
            return "count> " if phase == "scoring" else "undo or quit> "
        captures = f"captures {turn.black_captures}:{turn.white_captures}"
        return f"{turn.to_move.name.lower()} ({captures})> "
