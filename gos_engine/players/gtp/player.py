"""A `Player` that keeps a GTP engine in step with the game and checks its moves."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from pathlib import PurePath

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.program import Program, closed, quoted
from gos_engine.analysis.replay import unreachable
from gos_engine.players.gtp import script
from gos_engine.players.gtp.command_line import (
    is_gnu_go,
    launch_arguments,
    require_flat,
    split_command,
)
from gos_engine.players.gtp.process import EngineProcess, Reply
from gos_engine.players.protocol import Choice, Forfeit
from gos_engine.rules.clock import TimeControl
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

_SECONDS = 120.0
# Of silence, at the start and on a new board: KataGo's TensorRT build prepares a network for each.
_START_SECONDS = 300.0
_VERTEX = re.compile(r"[A-HJ-Z]\d{1,2}", re.IGNORECASE)


def _chosen_seconds() -> float | None:
    if not (text := os.environ.get("GOS_GTP_TIMEOUT")):
        return None
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 86_400:
            return float(text)
    raise GosError(
        "gtp_timeout_setting",
        "GOS_GTP_TIMEOUT must be a number of seconds, up to a day, not {value}.",
        value=repr(quoted(text)),
    )


class GtpPlayer:
    """The engine starts on the first move, and again after a fault or a cancelled move."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._name = PurePath(split_command(command)[0]).stem
        self._seconds = _chosen_seconds() or _SECONDS
        self._start_seconds = _chosen_seconds() or _START_SECONDS
        self._engine: EngineProcess | None = None
        self._arguments: list[str] = []
        self._known: frozenset[str] = frozenset()
        # What the engine has been told, and the commands since its board was cleared.
        self._rules: Rules | None = None
        self._control: TimeControl | None = None
        self._komi = ""
        self._sent: list[str] = []

    @property
    def name(self) -> str:
        """The program's name, and once it has started, what it calls itself."""
        return self._name

    async def prepare(self, rules: Rules) -> None:
        require_flat(rules)
        arguments = launch_arguments(self._command, rules)
        with self._discarding_on_fault():
            if not (self._engine and self._engine.program.running and arguments == self._arguments):
                await self._start(arguments)
            if self._rules != rules:
                await self._set_rules(rules)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        began = time.monotonic()
        await self.prepare(position.rules)
        with self._discarding_on_fault():
            await self._synchronise(position, limit.clock[0] if limit.clock else None)
            color, seconds = position.to_move, self._seconds
            if limit.clock:
                control, clock = limit.clock
                spent = time.monotonic() - began
                await self._ask(script.time_left(color, control, clock, spent, self._known))
                seconds += control.lasts(clock)
            answer = await self._require(f"genmove {color.name.lower()}", seconds)
            return self._checked(answer, position)

    async def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            await engine.quit()

    @contextlib.contextmanager
    def _discarding_on_fault(self) -> Iterator[None]:
        """GTP has no way to interrupt a command, and a faulty engine's board is unknown."""
        try:
            yield
        except BaseException:
            self._discard()
            raise

    def _discard(self) -> None:
        if self._engine:
            self._engine.kill()
        self._engine = self._rules = self._control = None

    async def _start(self, arguments: list[str]) -> None:
        self._discard()
        program = Program(arguments)
        self._engine, self._arguments = EngineProcess(program), arguments
        name = await self._ask_patiently("name")
        if name.ok and name.text:
            self._name = program.name = quoted(name.text)[:60]
        self._known = frozenset((await self._ask("list_commands")).text.split())

    def _started(self) -> EngineProcess:
        if self._engine is None:
            raise closed(self._name)
        return self._engine

    async def _ask(self, command: str, seconds: float | None = None) -> Reply:
        return await self._started().ask(command, seconds or self._seconds)

    async def _ask_patiently(self, command: str) -> Reply:
        return await self._started().ask(command, self._start_seconds, while_logging=True)

    async def _require(self, command: str, seconds: float | None = None) -> str:
        reply = await self._ask(command, seconds)
        if not reply.ok:
            raise GosError(
                "gtp_refused",
                '{engine} refused "{command}": {text}',
                engine=self._name,
                command=command,
                text=quoted(reply.text),
            )
        return reply.text

    async def _synchronise(self, position: Position, control: TimeControl | None) -> None:
        if self._control != control:
            await self._ask(script.time_settings(control, self._known))
            self._control = control
        gnu_go = is_gnu_go(self._arguments[0])
        for komi, commands in script.scripts(position, self._known, is_gnu_go=gnu_go):
            if komi != self._komi:
                await self._require(komi)
                self._komi = komi
            if commands[: len(self._sent)] != self._sent:
                await self._clear()
            for command in commands[len(self._sent) :]:
                self._sent.append(command)
                if not (await self._ask(command)).ok:
                    await self._clear()
                    break
            else:
                return
        raise unreachable(self._name)

    async def _clear(self) -> None:
        await self._require("clear_board")
        self._sent = []

    async def _set_rules(self, rules: Rules) -> None:
        rows, columns = rules.topology.shape
        size = f"boardsize {rows}" if rows == columns else f"rectangular_boardsize {columns} {rows}"
        if not (await self._ask_patiently(size)).ok:
            raise GosError(
                "gtp_board",
                "{engine} does not play on a {board} board.",
                engine=self._name,
                board=str(rules.topology),
            )
        await self._clear()
        for command in script.rule_commands(rules, self._known):
            await self._ask(command)
        self._rules, self._komi = rules, ""

    def _checked(self, answer: str, position: Position) -> Choice:
        word = answer.lower()
        if word == "resign":
            return Choice(resign=True)
        if word != "pass" and not _VERTEX.fullmatch(word):
            raise GosError(
                "gtp_unreadable",
                '{engine} answered "{text}", which is not a move.',
                engine=self._name,
                text=quoted(answer),
            )
        try:
            move = position.copy().play(
                None if word == "pass" else parse_point(word, position.topology)
            )
        except GosError as error:
            illegal = GosError(
                "gtp_illegal",
                "{engine} played {vertex}, which is illegal: {reason}",
                engine=self._name,
                vertex=answer.upper(),
                reason=error,
            )
            raise Forfeit(illegal) from None
        self._sent.append(script.play_command(move, position.topology))
        return Choice(move.point)
