"""A language model as an opponent."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import replace

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.llm import faults
from gos_engine.players.llm.answer import BadAnswer, read_answer
from gos_engine.players.llm.coach import Coach
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.players.llm.provider import Exchange, Provider, Reply, Request
from gos_engine.players.protocol import Choice
from gos_engine.players.spec import named_level
from gos_engine.rules.position import Position

_ATTEMPTS = 3


class LlmPlayer:
    """It owns `provider`. `on_exchange` hears of every reply, even in a turn that then fails.

    What that raises ends the turn.
    """

    def __init__(
        self,
        provider: Provider,
        model: str,
        *,
        level: str,
        unaided: bool = False,
        language: str = "en",
        deadline: float = 120.0,
        seed: int | None = None,
        on_exchange: Callable[[Exchange], None] | None = None,
    ) -> None:
        self._provider = provider
        self._model = model
        self._persona = named_level(level)
        self._unaided = unaided
        self._language = language
        self._deadline = deadline
        self._coach = Coach(level, deadline, seed)
        self._on_exchange = on_exchange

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
            reply = await self._ask(with_corrections(request, reasons))
            if reply.refused:
                raise faults.refusal(self._model)
            try:
                choice = read_answer(reply.text, position, offered)
            except BadAnswer as bad:
                reasons.append(str(bad))
            else:
                return replace(choice, answers=len(reasons) + 1, bad_answers=len(reasons))
        choice = await self._coach.move(position, limit)
        return replace(choice, fallback=True, answers=len(reasons), bad_answers=len(reasons))

    async def _ask(self, request: Request) -> Reply:
        began = time.monotonic()
        reply = await self._provider.complete(request)
        if self._on_exchange:
            asked = request.model, request.system, request.prompt
            seconds = round(time.monotonic() - began, 3)
            self._on_exchange(Exchange(*asked, reply.text, reply.tokens, seconds, reply.refused))
        return reply
