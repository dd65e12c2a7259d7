"""Each built-in level against the one below it.

python -m benchmarks.levels [--dimension 2] [--size 9] [--games 20] [--seconds 1] [--seed 2026]
"""

import itertools

from benchmarks.matches import match_parser, play_match, summary
from gos_engine.players.protocol import LEVELS
from gos_engine.rules.topology import make_shape


def main() -> None:
    parser = match_parser(__doc__.splitlines()[0], games=20)
    parser.add_argument("--dimension", type=int, default=2)
    options = parser.parse_args()
    shape = make_shape(options.dimension, options.size)
    for lower, higher in itertools.pairwise(["random", *LEVELS]):
        folder = options.save and options.save / higher
        print(summary(play_match((higher, lower), shape, options, folder)), flush=True)


if __name__ == "__main__":
    main()
