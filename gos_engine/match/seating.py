"""The computer players of a match, made when first needed and kept between their turns."""

import asyncio
from collections.abc import Awaitable, Callable

from gos_engine.players.protocol import Player
from gos_engine.record.header import Seat
from gos_engine.rules.color import Color

# Given a seat, and what to call with the tokens of each reply from a language model.
PlayerSource = Callable[[Seat, Callable[[int], None]], Awaitable[Player]]


class Seating:
    def __init__(self, source: PlayerSource, on_tokens: Callable[[int], None]) -> None:
        self._source = source
        self._on_tokens = on_tokens
        self._seated: dict[Color, Player] = {}
        self._dismissed: list[Player] = []

    async def player(self, color: Color, seat: Seat) -> Player:
        await self._close_dismissed()
        if color not in self._seated:
            self._seated[color] = await self._source(seat, self._on_tokens)
        return self._seated[color]

    def dismiss(self) -> None:
        """Have the next turn made by a fresh player. One that is thinking may finish."""
        self._dismissed += self._seated.values()
        self._seated.clear()

    async def close(self) -> None:
        self.dismiss()
        await self._close_dismissed()

    async def _close_dismissed(self) -> None:
        leaving, self._dismissed = self._dismissed, []
        if leaving:
            closing = asyncio.gather(*(player.close() for player in leaving))
            await asyncio.shield(closing)
