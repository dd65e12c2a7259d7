"""A built-in level against GNU Go 3.8 at level 10.

    python -m benchmarks.strength [--level master] [--size 9] [--games 60] [--seconds 1]

The arena names dead stones with our own search, so GNU Go scores each counted game as well.
"""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.matches import KOMI, match_parser, play_match, summary
from gos_engine import load
from gos_engine.players.gtp.command_line import launch_arguments
from gos_engine.players.gtp.script import play_command
from gos_engine.players.protocol import LEVELS
from gos_engine.rules.topology import Box

GNU_GO = "gnugo --level 10 --capture-all-dead"


def gnu_go_result(folder: Path) -> str:
    game = load(folder)
    commands = [f"boardsize {game.shape[0]}", f"komi {KOMI}"]
    commands += [play_command(move, Box(game.shape)) for move in game.moves]
    script = "\n".join([*commands, "final_score\n"])
    done = subprocess.run(
        launch_arguments(GNU_GO), input=script, capture_output=True, text=True, check=True
    )
    return done.stdout.split()[-1]


def main() -> None:
    parser = match_parser(__doc__.splitlines()[0], games=60)
    parser.add_argument("--level", choices=LEVELS, default="master")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.save or Path(scratch)
        sides = options.level, f"gtp:{GNU_GO} --seed {{seed}}"
        reports = play_match(sides, (options.size, options.size), options, folder)
        print(summary(reports))
        print("Endings:", dict(Counter(report.ending for report in reports)))
        counted = [report for report in reports if report.ending in ("count", "move_limit")]
        agreed = sum(
            gnu_go_result(folder / f"game-{report.number:04}")[0] == report.result[0]
            for report in counted
        )
        print(f"GNU Go's own count names the same winner in {agreed} of {len(counted)}")


if __name__ == "__main__":
    main()
