"""Do the steps err like people: less at each step, and never in where a game is opened?

    python -m benchmarks.opponents.likeness 19x19 /usr/share/goban katago MODEL.bin.gz

Every step is asked for its move in the same positions, those of the reviews' games. KataGo prices
each against the best that any step chose or that it prefers itself, so all is model-labelled.
"""

import argparse
import asyncio
import statistics
from pathlib import Path

from benchmarks.reviews.games import games
from gos_engine.analysis.analyst import Limit
from gos_engine.analysis.katago import KataGoAnalyst
from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.roster import Options
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Point

_OPENINGS, _OPENING_MOVES = 10, 4  # games, and each side's moves in one
_MOST_LOST = 15.0  # points; one blunder more or less would otherwise decide the mean


async def opening_share(step: int, rules: Rules) -> float:
    """Of its first moves against itself, those on the third to fifth lines."""
    lines = []
    for seed in range(_OPENINGS):
        player, position = builtin_player(f"step{step}", seed=seed), Position(rules)
        for _ in range(2 * _OPENING_MOVES):
            point = position.play((await player.choose(position.copy())).point).point or (0, 0)
            lines.append(1 + min(*point, *(rules.topology.shape[0] - 1 - at for at in point)))
    return statistics.mean(3 <= line <= 5 for line in lines)


async def losses(
    position: Position, seed: int, judge: KataGoAnalyst, options: argparse.Namespace
) -> list[float] | None:
    """What each step's move loses, or None where one of them resigns."""
    chosen: list[Point | None] = []
    for step in options.steps:
        choice = await builtin_player(f"step{step}", seed=seed).choose(position.copy())
        if choice.resign:
            return None
        chosen.append(choice.point)
    limit, leads = Limit(visits=options.visits), {}
    own = (await judge.analyse(position, limit, count=1)).candidates[0].point
    for point in {own, *chosen}:
        after = position.copy()
        after.play(point)
        value = (await judge.analyse(after, limit, count=1)).value
        assert value
        leads[point] = value.lead(position.to_move)
    return [min(max(leads.values()) - leads[point], _MOST_LOST) for point in chosen]


async def measure(options: argparse.Namespace) -> None:
    kept = await games(options.board, options.use, options.records, Options())
    positions = [it for game in kept for it in game.positions[1 : -1 : options.every]]
    judge = KataGoAnalyst(options.program, options.model)
    try:
        rows = [await losses(it, seed, judge, options) for seed, it in enumerate(positions)]
    finally:
        await judge.close()
    columns = list(zip(*filter(None, rows), strict=True))
    print(f"{len(columns[0])} positions")
    for number, (step, lost) in enumerate(zip(options.steps, columns, strict=True)):
        gains = [before - now for before, now in zip(columns[number - 1], lost, strict=True)]
        error = statistics.stdev(gains) / len(gains) ** 0.5
        text = f"Step {step} loses {statistics.mean(lost):.2f} a move"
        text += f", {statistics.mean(gains):.2f} ± {error:.2f} less than the last" * (number > 0)
        if options.board == "19x19":
            share = await opening_share(step, positions[0].rules)
            text += f", and opens on lines 3 to 5 in {share:.0%}"
        print(text, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("board", choices=("9x9", "19x19"))
    parser.add_argument("records", type=Path)
    parser.add_argument("program")
    parser.add_argument("model")
    parser.add_argument("--steps", type=int, nargs="+", default=range(1, 13))
    parser.add_argument("--every", type=int, default=3, help="of so many positions, take one")
    parser.add_argument("--visits", type=int, default=8)
    parser.add_argument("--use", choices=("tune", "report"), default="report")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
