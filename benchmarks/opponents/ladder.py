"""Each step of the ladder against the one below, and its gain in Elo over all the boards.

python -m benchmarks.opponents.ladder [--boards 9x9 5x5x2] [--games 40] [--steps 2 3 4]
"""

import math
from collections import Counter

from benchmarks.opponents.duel import duel_parser, fixtures, play, workers
from gos_engine.players.ladder import LADDER


def elo(wins: int, games: int) -> float:
    """Half a game is added to each side, so that a clean sweep is finite."""
    return 400 * math.log10((wins + 0.5) / (games - wins + 0.5))


def main() -> None:
    parser = duel_parser(__doc__, ["9x9", "5x5x2"], 40)
    parser.add_argument("--steps", type=int, nargs="+", default=range(2, len(LADDER) + 1))
    parser.set_defaults(seconds=3)
    options = parser.parse_args()
    with workers(options) as pool:
        matches = {
            (board, step): pool.map(
                play, fixtures((f"step{step}", f"step{step - 1}"), board, options)
            )
            for board in options.boards
            for step in options.steps
        }
        pooled: Counter[int] = Counter()
        for (board, step), results in matches.items():
            wins = sum(result.won for result in results)
            pooled[step] += wins
            print(f"{board}: step{step} won {wins} of {options.games}", flush=True)
    for step, wins in pooled.items():
        print(f"step{step}: {elo(wins, options.games * len(options.boards)):+.0f} Elo")


if __name__ == "__main__":
    main()
