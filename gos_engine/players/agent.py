"""A researcher's own agent as a player. It runs in a process of its own, which can be stopped."""

import contextlib
import json
import sys
from collections.abc import Iterator

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.program import Program, quoted
from gos_engine.players import agent_host
from gos_engine.players.gtp.process import EngineProcess
from gos_engine.players.protocol import Choice, Forfeit
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

_LOAD_SECONDS = 600.0
# The child searches the same path as this process, so that it has the same gos_engine.
_CHILD = (
    f"import sys; sys.path[:] = sys.argv[3:]; import {agent_host.__name__} as it; "
    "names = sys.argv[1:3]; del sys.argv[1:]; it.serve(*names)"
)


class AgentPlayer:
    """The agent is loaded for its first move, and again after a forfeit or a cancelled move."""

    def __init__(self, module: str, name: str, move_seconds: float) -> None:
        self.name = f"{module}:{name}"
        self._arguments = [sys.executable, "-c", _CHILD, module, name, *map(str, sys.path)]
        self._move_seconds = move_seconds
        self._process: EngineProcess | None = None

    async def prepare(self, rules: Rules) -> None:
        with self._stopping_on_fault():
            if not self._process:
                await self._load()

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        with self._stopping_on_fault():
            process = self._process or await self._load()
            try:
                return await self._move(process, position)
            except GosError as fault:
                raise Forfeit(fault) from None

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            await process.quit()

    @contextlib.contextmanager
    def _stopping_on_fault(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._process:
                self._process.kill()
            self._process = None
            raise

    async def _load(self) -> EngineProcess:
        self._process = process = EngineProcess(Program(self._arguments, shows_log=True))
        process.program.name = self.name
        if not (reply := await process.ask("load", _LOAD_SECONDS)).ok:
            raise GosError(
                "agent_not_loaded",
                "Cannot load the agent {agent}: {text}",
                agent=self.name,
                text=quoted(reply.text),
            )
        return process

    async def _move(self, process: EngineProcess, position: Position) -> Choice:
        try:
            reply = await process.ask(f"choose {agent_host.encoded(position)}", self._move_seconds)
        except GosError as fault:
            if fault.code != "gtp_hung":
                raise
            raise GosError(
                "agent_hung",
                "{agent} did not move within {seconds} s, and was stopped.",
                agent=self.name,
                seconds=f"{self._move_seconds:g}",
            ) from None
        if not reply.ok:
            raise GosError(
                "agent_raised", "{agent} raised {text}", agent=self.name, text=quoted(reply.text)
            )
        if isinstance(answer := json.loads(reply.text), str):
            raise GosError(
                "agent_not_a_move",
                "{agent} returned {text}, which is neither a point nor None.",
                agent=self.name,
                text=quoted(answer),
            )
        try:
            return Choice(position.play(answer).point)
        except GosError as error:
            raise GosError(
                "agent_illegal",
                "{agent} made an illegal move: {reason}",
                agent=self.name,
                reason=error,
            ) from None
