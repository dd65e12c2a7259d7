"""A language model as an opponent."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.llm import faults
from gos_engine.players.llm.answer import BadAnswer, EmptyAnswer, read_answer, survives_a_cut
from gos_engine.players.llm.coach import Coach
from gos_engine.players.llm.ledger import Ledger
from gos_engine.players.llm.patience import Patience
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.players.llm.provider import Exchange, Provider, Reply, Request
from gos_engine.players.protocol import Choice, Forfeit
from gos_engine.players.spec import named_level
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Point

TURN_SECONDS = 120.0
_ATTEMPTS = 3


class LlmPlayer:
    """It owns `provider`. `on_tokens` hears of every reply, even in a turn that then fails.

    If it is `rated`, three bad answers are a `Forfeit`, a server's passing trouble is waited out,
    and the `deadline` is for each question in place of each turn.
    """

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
        rated: bool = False,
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
        self._rated = rated

    @property
    def name(self) -> str:
        return self._model

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        position.require_running()
        if self._rated:
            return await self._take_turn(position, limit)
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
        bad: list[BadAnswer] = []
        waited = 0.0
        while not bad or (len(bad) < _ATTEMPTS and time.monotonic() < last_try):
            ask = partial(self._ask, request, list(map(str, bad)), position, offered)
            patience = Patience(bool(self._ledger and self._ledger.has_heard(self._model)))
            try:
                choice = await (self._insist(ask, patience) if self._rated else ask())
            except BadAnswer as answer:
                bad.append(answer)
                waited += patience.waited
            else:
                waited += patience.waited
                return replace(choice, answers=len(bad) + 1, bad_answers=len(bad), waited=waited)
        if self._rated:
            raise Forfeit(faults.no_move(self._model, len(bad), str(bad[-1])), bad_answers=len(bad))
        # Else the built-in opponent would play a whole game under the name of a model that is mute.
        if all(isinstance(answer, EmptyAnswer) for answer in bad):
            raise faults.empty(self._model)
        choice = await self._coach.move(position, limit)
        return replace(choice, fallback=True, answers=len(bad), bad_answers=len(bad))

    async def _insist(self, ask: Callable[[], Awaitable[Choice]], patience: Patience) -> Choice:
        while True:
            try:
                async with faults.within(self._deadline, self._model):
                    return await ask()
            except GosError as fault:
                await patience.wait_out(fault)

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
                raise BadAnswer("It was a refusal.") if self._rated else faults.refusal(self._model)
            if reply.cut_off and not survives_a_cut(reply.text):
                raise faults.cut_off(self._model)  # asking again would only cost as much again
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
