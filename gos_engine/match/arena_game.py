"""The terms of a match, and one game of it from the first move to the result."""

import asyncio
import contextlib
import dataclasses
import hashlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.analysis.builtin.readiness import search_installed, warm_up
from gos_engine.match.homes import Walk
from gos_engine.match.turns import record_choice
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.protocol import Choice, Player
from gos_engine.players.roster import Options, make_player, seat_for
from gos_engine.record.kifu import Kifu, new_kifu
from gos_engine.rules.actions import Count, Loss
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.rules import KoRule, Rules
from gos_engine.rules.topology import Point

Ending = Literal["count", "resignation", "move_limit", "forfeit"]
SEED_PLACEHOLDER = "{seed}"


@dataclass(frozen=True)
class Terms:
    """All that decides a match's games. Side 0 is Black in the odd-numbered ones."""

    sides: tuple[str, str]
    shape: Point
    komi: float
    ko: KoRule
    max_moves: int
    seed: int
    options: Options

    def seed_for(self, number: int, side: int) -> int:
        """Hashed, so that matches with neighbouring seeds share no game. It fits a C int."""
        digest = hashlib.sha256(f"{self.seed} {number} {side}".encode()).digest()
        return int.from_bytes(digest[:4]) >> 1 or 1

    def base_url_for(self, side: int) -> str | None:
        """Against a model on the user's own server, a hosted one stays at its usual address."""
        kinds = [seat_for(who, self.options).who.partition(":")[0] for who in self.sides]
        self_hosted = [kind in PROVIDERS and not PROVIDERS[kind].needs_key for kind in kinds]
        if "compatible" in kinds:  # it alone has no address of its own
            return self.options.base_url if kinds[side] == "compatible" else None
        return self.options.base_url if self_hosted[side] or not any(self_hosted) else None


@dataclass
class Conduct:
    """What one side did in a game, or in several."""

    turns: int = 0
    seconds: float = 0.0
    answers: int = 0
    bad_answers: int = 0
    fallbacks: int = 0

    def note(self, choice: Choice, seconds: float) -> None:
        self.turns += 1
        self.seconds += seconds
        self.answers += choice.answers
        self.bad_answers += choice.bad_answers
        self.fallbacks += choice.fallback


@dataclass(frozen=True)
class GameReport:
    """`black` and `winner` are sides, and so are the places in the pairs."""

    number: int
    black: Literal[0, 1]
    winner: Literal[0, 1] | None
    result: str
    ending: Ending
    moves: int
    dead_stones: int
    names: tuple[str, str]
    conduct: tuple[Conduct, Conduct]


def _make_player(terms: Terms, number: int, side: int) -> Player:
    seed = terms.seed_for(number, side)
    who = terms.sides[side].replace(SEED_PLACEHOLDER, str(seed))
    options = dataclasses.replace(terms.options, seed=seed, base_url=terms.base_url_for(side))
    player = make_player(who, options)
    assert player, "the arena seats no person"
    return player


async def play_game(terms: Terms, number: int) -> tuple[Kifu, GameReport]:
    """An illegal move forfeits the game. Any other fault is raised, and the game has no result."""
    kifu = Walk(new_kifu(Rules.box(terms.shape, terms.komi, terms.ko)))
    black: Literal[0, 1] = 0 if number % 2 else 1
    sides: dict[Color, Literal[0, 1]] = {Color.BLACK: black, Color.WHITE: 0 if black else 1}
    conduct = Conduct(), Conduct()
    # Loaded first, so that neither a player's clock nor the count depends on who loads it.
    if search_installed():
        await warm_up()
    async with contextlib.AsyncExitStack() as stack:
        players = []
        for side in (0, 1):
            players.append(_make_player(terms, number, side))
            stack.push_async_callback(players[side].close)

        async def take_turn() -> None:
            side, began = sides[kifu.position.to_move], time.perf_counter()
            choice = await players[side].choose(kifu.position.copy())
            conduct[side].note(choice, time.perf_counter() - began)
            record_choice(kifu, choice, players[side].name)

        ending = await _play_out(kifu, take_turn, terms.max_moves)
    dead = await _count(kifu, terms.seed_for(number, 2)) if ending in ("count", "move_limit") else 0
    for color, side in sides.items():
        seat = seat_for(terms.sides[side], terms.options)
        kifu.header.seats[color] = dataclasses.replace(seat, name=players[side].name)
    outcome = kifu.position.outcome
    assert outcome
    return kifu.kifu, GameReport(
        number=number,
        black=black,
        winner=sides[outcome.winner] if outcome.winner else None,
        result=str(outcome).replace("R", "F") if ending == "forfeit" else str(outcome),
        ending=ending,
        moves=kifu.cursor.number,
        dead_stones=dead,
        names=(players[0].name, players[1].name),
        conduct=conduct,
    )


async def _play_out(kifu: Walk, take_turn: Callable[[], Awaitable[None]], limit: int) -> Ending:
    while not kifu.position.ended:
        if kifu.cursor.number >= limit:
            return "move_limit"
        await asyncio.sleep(0)  # lets Ctrl+C in, even if neither player ever waits
        try:
            await take_turn()
        except GosError as error:
            if error.code not in ("gtp_illegal", "illegal_choice"):
                raise
            kifu.advance(Loss(kifu.position.to_move)).comment = str(error)
            return "forfeit"
    return "resignation" if kifu.position.turn.ending else "count"


async def _count(kifu: Walk, seed: int) -> int:
    """Settle the game without its dead stones, and say how many there were."""
    count = kifu.advance(Count(tuple(await dead_stones(kifu.position.copy(), seed=seed)))).action
    assert isinstance(count, Count)
    return len(count.dead)
