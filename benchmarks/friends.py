"""Many friends' games at once on loopback: how soon does the other side see a move?

    python -m benchmarks.friends [--games 100] [--seconds 60]

One `gos serve` hosts them all, with both seats given away. Each game gets a move a second, at its
own moment. A move is timed from its sending until the other guest has it, saved and synced.
"""

import argparse
import asyncio
import gc
import itertools
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp

from gos_engine import Game
from gos_engine.rules.topology import Point
from tests.server.client import Client


class Guest:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket, self._ids = socket, itertools.count()
        self.seen: dict[str, Any] = {}
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def send(self, method: str, **params: object) -> None:
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})

    async def until_move(self, number: int) -> None:
        while not self.seen or self.seen["status"]["depth"] != number:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), 30)

    async def _read(self) -> None:
        async for frame in self._socket:
            message = frame.json()
            assert "error" not in message, message
            self.seen = message.get("params", self.seen)
            self._news.set()


def random_game(rng: random.Random, moves: int) -> list[Point]:
    game, points = Game(2, 19), []
    for _ in range(moves):
        points.append(rng.choice(list(game.legal_moves())))
        game.play(points[-1])
    return points


async def play(guests: list[Guest], points: list[Point], phase: float) -> list[float]:
    began, waits = time.perf_counter() + phase, []
    for number, point in enumerate(points):
        await asyncio.sleep(began + number - time.perf_counter())
        mover, other = guests[number % 2], guests[1 - number % 2]
        seen = {key: mover.seen[key] for key in ("game", "revision")}
        sent = time.perf_counter()
        await mover.send("gos/play", point=point, **seen)
        await other.until_move(number + 1)
        waits.append(time.perf_counter() - sent)
    return waits


async def measure(links: list[list[str]], seconds: int) -> list[float]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:

        async def enter(link: str) -> Guest:
            guest = Guest(await session.ws_connect(f"http://{urlsplit(link).netloc}/socket"))
            await guest.send("gos/enter", key=urlsplit(link).fragment)
            await guest.until_move(0)
            return guest

        pairs = [[await enter(link) for link in pair] for pair in links]
        rng = random.Random(0)
        games = [play(it, random_game(rng, seconds), rng.random()) for it in pairs]
        gc.freeze()
        return [wait for waits in await asyncio.gather(*games) for wait in waits]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.friends", description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOS_PRIVATE"] = str(Path(folder, "private"))
        with Client() as host:
            host.call("introduce", folder=folder, listen="127.0.0.1:0")
            links, friend = [], {"who": "friend"}
            for _ in range(options.games):
                host.call("create", dimension=2, size=19, black=friend, white=friend)
                links.append([it["url"] for it in host.act("links")["links"] if it["place"]])
                host.act("close")
            waits = asyncio.run(measure(links, options.seconds))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    cuts = [1000 * it for it in statistics.quantiles(waits, n=100)]
    print(
        f"{len(waits)} moves, ms: median {cuts[49]:.1f}, 95% {cuts[94]:.1f}, 99% {cuts[98]:.1f}.",
        f"The engine: {megabytes:.0f} MB at most, {usage.ru_utime + usage.ru_stime:.0f} s of work.",
    )


if __name__ == "__main__":
    main()
