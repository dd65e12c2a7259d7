"""Do a language model's four difficulties differ in strength, whatever the model?

    python -m benchmarks.llm_levels [--dimension 2] [--size 7] [--games 20] [--pick random|best]

Each difficulty plays the one below it, with alternating colours. On both sides the model is a
stand-in that knows no Go: it takes any candidate, or the one with the best win rate. So only the
candidates can make the difference. Nothing is sent anywhere.
"""

import argparse
import asyncio
import itertools
import random
import re

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.players.llm.player import LlmPlayer
from gos_engine.players.llm.provider import Reply, Request
from gos_engine.players.protocol import LEVELS, Level
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point, format_shape, make_shape


class StandIn:
    def __init__(self, pick: str, seed: int) -> None:
        self._pick = pick
        self._random = random.Random(seed)

    async def complete(self, request: Request) -> Reply:
        rates = re.findall(r"^([A-H]): .*win rate (\d+)%", request.prompt, re.M)
        if self._pick == "best" and rates:
            return Reply(max(rates, key=lambda found: int(found[1]))[0], 0)
        return Reply(self._random.choice(request.labels), 0)

    async def list_models(self) -> list[str]:
        return []

    async def close(self) -> None:
        pass


async def winner(
    levels: dict[Color, Level], shape: Point, komi: float, pick: str, seed: int
) -> Color | None:
    position = Position(Rules.box(shape, komi))
    players = {
        color: LlmPlayer(StandIn(pick, 4 * seed + color), pick, level=level, seed=4 * seed + color)
        for color, level in levels.items()
    }
    while not position.ended and len(position.actions) < 3 * position.topology.size:
        position.play((await players[position.to_move].choose(position.copy())).point)
    return position.score(await dead_stones(position, seed=seed)).winner


async def compare(shape: Point, komi: float, games: int, pick: str) -> None:
    await warm_up()
    print(f"{format_shape(shape)}, komi {komi:g}, picking the {pick} candidate")
    for lower, higher in itertools.pairwise(LEVELS):
        wins = 0
        for game in range(games):
            color = Color.WHITE if game % 2 else Color.BLACK
            levels = {color: higher, color.opponent: lower}
            wins += await winner(levels, shape, komi, pick, game + 1) == color
        print(f"{higher} beat {lower} in {wins} of {games}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dimension", type=int, default=2)
    parser.add_argument("--size", type=int, default=7)
    parser.add_argument("--komi", type=float, default=8.5)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--pick", choices=("random", "best"), default="random")
    options = parser.parse_args()
    shape = make_shape(options.dimension, options.size)
    asyncio.run(compare(shape, options.komi, options.games, options.pick))


if __name__ == "__main__":
    main()
