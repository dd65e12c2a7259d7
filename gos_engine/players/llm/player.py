"""A language model as an opponent."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.llm import faults
from gos_engine.players.llm.answer import BadAnswer, read_answer
from gos_engine.players.llm.coach import Coach
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.players.llm.provider import Provider
from gos_engine.players.protocol import Choice, Level
from gos_engine.rules.position import Position

_ATTEMPTS = 3


class LlmPlayer:
    """It owns `provider`. `on_tokens` hears of every reply, even in a turn that then fails."""

    def __init__(
        self,
        provider: Provider,
        model: str,
        *,
        level: Level,
        unaided: bool = False,
        language: str = "en",
        deadline: float = 120.0,
        seed: int | None = None,
        on_tokens: Callable[[int], None] | None = None,
    ) -> None:
        self._provider = provider
        self._model = model
        self._level = level
        self._unaided = unaided
        self._language = language
        self._deadline = deadline
        self._coach = Coach(level, deadline, seed)
        self._on_tokens = on_tokens

    @property
    def name(self) -> str:
        return self._model

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        position.require_running()
        async with faults.within(self._deadline, self._model):
            return await self._take_turn(position)

    async def close(self) -> None:
        await self._provider.close()

    async def _take_turn(self, position: Position) -> Choice:
        offers = {} if self._unaided else await self._coach.offer(position)
        # The thread tries moves on its own copy, because cancelling the turn doesn't stop it.
        request = await asyncio.to_thread(
            build_request, self._model, position.copy(), offers, self._level, self._language
        )
        offered = {label: offer.point for label, offer in offers.items()}
        reasons: list[str] = []
        while len(reasons) < _ATTEMPTS:
            reply = await self._provider.complete(with_corrections(request, reasons))
            if self._on_tokens:
                self._on_tokens(reply.tokens)
            if reply.refused:
                raise faults.refusal(self._model)
            try:
                choice = read_answer(reply.text, position, offered)
            except BadAnswer as bad:
                reasons.append(str(bad))
            else:
                return replace(choice, answers=len(reasons) + 1, bad_answers=len(reasons))
        choice = await self._coach.move(position)
        return replace(choice, fallback=True, answers=_ATTEMPTS, bad_answers=_ATTEMPTS)
