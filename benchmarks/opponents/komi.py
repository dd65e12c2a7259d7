"""The fair komi: the median of Black's lead in area, when the search plays itself.

    python -m benchmarks.opponents.komi --boards 5x5x2 9^5:80 [--games 40] [--visits 120]

Each game's komi is the median so far, and its first moves are drawn from the likely ones. Each game
on a crystal has another, and those are reported by the most neighbours that a point has.
"""

import argparse
import math
import random
import statistics
from collections import defaultdict

from benchmarks.opponents.duel import duel_parser, topology_of, workers
from gos_engine.analysis.builtin.survey import estimate
from gos_engine.analysis.builtin.thinking import think
from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Topology

_DRAWN_MOVES, _DRAWN_VISITS = 4, 12


def never() -> bool:
    return False


def lead_and_length(topology: Topology, komi: float, visits: int, seed: int) -> tuple[float, int]:
    """Nobody resigns, so that every game has a margin."""
    position, rng = Position(Rules(topology, komi)), random.Random(seed)
    search = Search(topology, seed=seed)
    while not position.ended and len(position.actions) < 3 * topology.size:
        budget = (_DRAWN_VISITS, rng) if len(position.actions) < _DRAWN_MOVES else (visits, None)
        move = think(search, position, budget[0], never, clears_dead=False, whim=budget[1]).move
        position.play(None if move < 0 else topology.point(move))
    return float(estimate(search, position, 32, never).owners.round().sum()), len(position.actions)


def described(games: list[tuple[float, int]]) -> str:
    leads, lengths = map(sorted, zip(*games, strict=True))
    # The order statistics that hold the median 95 times in 100.
    outside = max(math.floor((len(leads) - 1.96 * math.sqrt(len(leads))) / 2) - 1, 0)
    return (
        f"{statistics.median(leads):g} ({leads[outside]:g} to {leads[-1 - outside]:g}) "
        f"in {len(leads)} games of {statistics.median(lengths):g} moves"
    )


def measure(board: str, options: argparse.Namespace) -> str:
    games: list[tuple[float, int]] = []
    by_hub = defaultdict(list)
    for seed in range(options.seed, options.seed + options.games):
        topology = topology_of(board, 2 * seed)
        komi = math.floor(statistics.median([7, 7, *(lead for lead, _ in games)])) + 0.5
        games.append(lead_and_length(topology, options.komi or komi, options.visits, seed))
        by_hub[max(len(topology.neighbours(at)) for at in range(topology.size))].append(games[-1])
    parts = [f"\n  up to {hub} neighbours: {described(by_hub[hub])}" for hub in sorted(by_hub)]
    return f"{board}: {described(games)}" + "".join(parts if len(parts) > 1 else [])


def main() -> None:
    parser = duel_parser(__doc__, ["9x9", "19x19", "5x5x2", "4^3", "3^4", "3^3"], 40)
    parser.add_argument("--visits", type=int, default=120)
    options = parser.parse_args()
    with workers(options) as pool:
        for job in [pool.submit(measure, board, options) for board in options.boards]:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main()
