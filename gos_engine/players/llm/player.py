"""A language model as an opponent."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.llm import faults
from gos_engine.players.llm.answer import BadAnswer, read_answer
from gos_engine.players.llm.coach import Coach
from gos_engine.players.llm.ledger import Ledger
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.players.llm.provider import Exchange, Provider, Reply, Request
from gos_engine.players.protocol import Choice
from gos_engine.players.puzzle import Posed
from gos_engine.players.spec import named_level
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

TURN_SECONDS = 120.0
_ATTEMPTS = 3


class LlmPlayer:
    """It owns `provider`. `on_tokens` hears of every reply, even in a turn that then fails."""

    def __init__(
        self,
        provider: Provider,
        model: str,
        *,
        level: str,
        unaided: bool = False,
        language: str = "en",
        deadline: float = TURN_SECONDS,
        seed: int | None = None,
        on_tokens: Callable[[int], None] | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self._provider = provider
        self._model = model
        self._persona = named_level(level)
        self._unaided = unaided
        self._language = language
        self._deadline = deadline
        self._coach = Coach(level, deadline, seed)
        self._on_tokens = on_tokens
        self._ledger = ledger

    @property
    def name(self) -> str:
        return self._model

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        position.require_running()
        async with faults.within(self._deadline, self._model):
            return await self._take_turn(position, limit)

    async def close(self) -> None:
        await self._coach.close()
        await self._provider.close()

    async def _take_turn(self, position: Position, limit: Limit) -> Choice:
        last_try = time.monotonic() + (limit.at_most or math.inf)
        offers = {} if self._unaided else await self._coach.offer(position, limit)
        # The thread tries moves on its own copy, because cancelling the turn doesn't stop it.
        request = await asyncio.to_thread(
            build_request,
            self._model,
            position.copy(),
            offers,
            self._persona,
            self._language,
            limit,
        )
        offered = {label: offer.point for label, offer in offers.items()}
        reasons: list[str] = []
        while not reasons or (len(reasons) < _ATTEMPTS and time.monotonic() < last_try):
            try:
                choice = await self._ask(request, reasons, position, offered)
            except BadAnswer as bad:
                reasons.append(str(bad))
            else:
                return replace(choice, answers=len(reasons) + 1, bad_answers=len(reasons))
        # Nobody else answers a puzzle for the model.
        choice = (
            Choice() if isinstance(position, Posed) else await self._coach.move(position, limit)
        )
        return replace(choice, fallback=True, answers=len(reasons), bad_answers=len(reasons))

    async def _ask(
        self,
        request: Request,
        reasons: list[str],
        position: Position,
        offered: Mapping[str, Point | None],
    ) -> Choice:
        """Whatever becomes of the question, it is recorded."""
        if self._ledger:
            self._ledger.require_budget()
        request = with_corrections(request, reasons)
        began, reply, rejected, error = time.monotonic(), Reply("", 0), "", ""
        try:
            reply = await self._provider.complete(request)
            if self._on_tokens:
                self._on_tokens(reply.tokens)
            if reply.refused:
                raise faults.refusal(self._model)
            return read_answer(reply.text, position, offered)
        except BadAnswer as bad:
            rejected = str(bad)
            raise
        except (GosError, asyncio.CancelledError) as fault:
            error = fault.code if isinstance(fault, GosError) else "cancelled"
            raise
        finally:
            if self._ledger:
                turn = position.to_move.name.lower(), len(position.moves) + 1, len(reasons) + 1
                texts = request.system, request.prompt, reply.text
                cost = reply.tokens, round(time.monotonic() - began, 3)
                self._ledger.record(Exchange(self._model, *turn, *texts, *cost, rejected, error))
