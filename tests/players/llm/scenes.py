"""Short ways to set up a position, a provider or a turn."""

import asyncio
import random

from gos_engine.analysis.analyst import NO_LIMIT
from gos_engine.players.llm.connect import make_provider
from gos_engine.players.llm.player import LlmPlayer
from gos_engine.players.llm.provider import Connection, Reply, Request
from gos_engine.rules.actions import Setup
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.llm.mock_server import candidates_in

KEY = "sk-planted/7f3a9c1e+5b2d8e4f6a0c"
# One provider for each wire format.
WIRES = {"openai": "responses", "compatible": "chat", "anthropic": "messages", "gemini": "gemini"}
REQUEST = Request("mock-go", "The rules.", "A: 1,1\nB: 2,2", ("A", "B"))


class Scripted:
    def __init__(self, *script, delay=0.0):
        self.script, self.delay, self.requests, self.closed = list(script), delay, [], False

    async def complete(self, request):
        self.requests.append(request)
        await asyncio.sleep(self.delay)
        step = self.script.pop(0)
        if isinstance(step, Exception):
            raise step
        return Reply(step, 10) if isinstance(step, str) else step

    async def close(self):
        self.closed = True

    def offered(self):
        return [line.split(";")[0] for line in candidates_in(self.requests[0].prompt).values()]


def drawn(diagram):
    """A 2-D position with Black (X) to move."""
    rows = [row.split() for row in diagram.strip().splitlines()]
    position = Position(Rules.box((len(rows), len(rows[0])), 0.5))
    stones = [
        ((r, c), 1 if mark == "X" else -1)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark != "."
    ]
    position.push(Setup(tuple(stones)))
    return position


def crowded(shape, moves):
    """A position after random moves, kept to the far corner of a large board so that they meet."""
    position, rng = Position(Rules.box(shape, 6.5)), random.Random(1)
    reach = 25 if position.topology.size < 5000 else 2 if len(shape) > 6 else 4
    for _ in range(moves):
        point = tuple(rng.randrange(max(0, side - reach), side) for side in shape)
        if position.is_legal(point):
            position.play(point)
    return position


def provider_at(server, name, key=KEY):
    return make_provider(Connection(name, server.address(name), key))


def using(owner, work):
    """Run `work(owner)` to its end, then close `owner`."""

    async def run():
        try:
            return await work(owner)
        finally:
            await owner.close()

    return asyncio.run(run())


def complete(server, name, request=REQUEST, key=KEY):
    return using(provider_at(server, name, key), lambda provider: provider.complete(request))


def take_turn(provider, position, model="mock-go", level="easy", limit=NO_LIMIT, **options):
    player = LlmPlayer(provider, model, level=level, seed=1, **options)
    return using(player, lambda player: player.choose(position, limit))
