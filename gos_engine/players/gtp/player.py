"""A `Player` that keeps a GTP engine in step with the game and checks its moves."""

import contextlib
import os
import re
from pathlib import PurePath

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.gtp.command_line import launch_arguments, split_command
from gos_engine.players.gtp.process import EngineProcess, Reply, quoted
from gos_engine.players.gtp.script import play_command, scripts
from gos_engine.players.protocol import Choice
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.outcome import format_points
from gos_engine.rules.position import Position
from gos_engine.rules.topology import format_shape

MOVE_SECONDS = 120.0
# For all other commands. KataGo may tune itself for minutes at first, but logs while it does.
_COMMAND_SECONDS = 30.0
_START_SECONDS = 900.0
_VERTEX = re.compile(r"[A-HJ-Z]\d{1,2}", re.IGNORECASE)


def _move_seconds() -> float:
    text = os.environ.get("GOS_GTP_TIMEOUT") or str(MOVE_SECONDS)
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
        self._move_seconds = _move_seconds()
        self._command_seconds = min(_COMMAND_SECONDS, self._move_seconds)
        self._engine: EngineProcess | None = None
        self._known: frozenset[str] = frozenset()
        # The engine's board: its shape, komi and ko rule, and the commands since it was cleared.
        self._rules: tuple[object, ...] = ()
        self._sent: list[str] = []

    @property
    def name(self) -> str:
        """The program's name, and once it has started, what it calls itself."""
        return self._name

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        if position.topology.dimension != 2:
            raise GosError(
                "gtp_dimension",
                "A GTP engine plays only on 2-D boards, and this board is {board}.",
                board=format_shape(position.topology.shape),
            )
        try:
            if not (self._engine and self._engine.running):
                await self._start()
            await self._synchronise(position)
            command = f"genmove {position.to_move.name.lower()}"
            return self._checked(await self._require(command, self._move_seconds), position)
        except BaseException:
            # GTP has no way to interrupt a command, and a faulty engine's board is unknown.
            self._discard()
            raise

    async def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            await engine.quit()

    def _discard(self) -> None:
        if self._engine:
            self._engine.kill()
        self._engine, self._rules = None, ()

    async def _start(self) -> None:
        self._discard()
        self._engine = engine = EngineProcess(launch_arguments(self._command))
        name = await engine.ask("name", self._command_seconds, _START_SECONDS)
        if name.ok and name.text:
            self._name = engine.name = quoted(name.text)[:60]
        self._known = frozenset((await self._ask("list_commands")).text.split())

    async def _ask(self, command: str, seconds: float | None = None) -> Reply:
        if self._engine is None:
            raise GosError("gtp_closed", "{engine} was closed.", engine=self._name)
        return await self._engine.ask(command, seconds or self._command_seconds)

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

    async def _synchronise(self, position: Position) -> None:
        if self._rules != (
            rules := (position.topology.shape, position.rules.komi, position.rules.ko)
        ):
            await self._set_rules(position)
            self._rules = rules
        for script in scripts(position, self._known):
            if script[: len(self._sent)] != self._sent:
                await self._clear()
            for command in script[len(self._sent) :]:
                self._sent.append(command)
                if not (await self._ask(command)).ok:
                    await self._clear()
                    break
            else:
                return
        raise GosError("gtp_position", "{engine} cannot be given this position.", engine=self._name)

    async def _clear(self) -> None:
        await self._require("clear_board")
        self._sent = []

    async def _set_rules(self, position: Position) -> None:
        rows, columns = position.topology.shape
        size = f"boardsize {rows}" if rows == columns else f"rectangular_boardsize {columns} {rows}"
        if not (await self._ask(size)).ok:
            raise GosError(
                "gtp_board",
                "{engine} does not play on a {board} board.",
                engine=self._name,
                board=format_shape(position.topology.shape),
            )
        await self._clear()
        await self._require(f"komi {format_points(position.rules.komi)}")
        if "kata-set-rule" in self._known:
            ko = "POSITIONAL" if position.rules.ko == "superko" else "SIMPLE"
            for rule in (
                f"ko {ko}",
                "scoring AREA",
                "tax NONE",
                "suicide false",
                "whiteHandicapBonus 0",
            ):
                await self._ask(f"kata-set-rule {rule}")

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
            raise GosError(
                "gtp_illegal",
                "{engine} played {vertex}, which is illegal: {reason}",
                engine=self._name,
                vertex=answer.upper(),
                reason=error,
            ) from None
        self._sent.append(play_command(move, position.topology))
        return Choice(move.point)
