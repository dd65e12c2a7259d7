"""The fair komi, by self-play: after each game it moves a point towards the loser.

    python -m benchmarks.opponents.komi --boards 5x5x2 9^5:80 [--games 40] [--side hard]

It starts from `--komi`, or else the table's figure. `--seed` chooses the crystal.
"""

import argparse
import statistics

from benchmarks.opponents.duel import duel_parser, fixtures, play, topology_of, workers
from gos_engine.analysis.builtin.komi import fair_komi


def staircase(board: str, options: argparse.Namespace) -> str:
    fair, games = fair_komi(topology_of(board, options.seed)), options.games
    komis = [options.komi or (fair and fair.komi) or 6.5]
    for fixture in fixtures((options.side, options.side), board, options):
        result = play(fixture._replace(komi=komis[-1], board_seed=options.seed))
        komis.append(komis[-1] + (1 if result.black_won else -1))
    settled = komis[games // 4 :]
    return (
        f"{board}: {statistics.mean(settled):.1f} over the last three quarters of {games} games, "
        f"between {min(settled)} and {max(settled)}; it began at {komis[0]}"
    )


def main() -> None:
    parser = duel_parser(__doc__, ["9x9", "19x19", "5x5x2", "4^3", "3^4", "3^3"], 40)
    parser.add_argument("--side", default="hard")
    options = parser.parse_args()
    with workers(options) as pool:
        for job in [pool.submit(staircase, board, options) for board in options.boards]:
            print(job.result(), flush=True)


if __name__ == "__main__":
    main()
