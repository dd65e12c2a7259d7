"""The table of docs/measurements.md: how many of the shipped puzzles each player solves.

    python -m benchmarks.exam [WHO ...] [--puzzles N] [--base-url URL] [--save FOLDER]

With `--save`, answers that `gos exam WHO --save FOLDER/NUMBER` has given are kept, where the first
player's number is 1.
"""

import argparse
from pathlib import Path

from gos_engine.arena.exam import paper, sit
from gos_engine.arena.standing import wilson_interval
from gos_engine.lessons.study import boards_of
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player

BOARDS = {"flat": "2-D", "solid": "3-D", "higher": "4-D to 11-D", "crystal": "Crystals"}
DIFFICULTIES = {(1,): "Difficulty 1", (2, 3): "2 and 3", (4, 5): "4 and 5"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs="*", default=["random", "easy", "normal", "hard"])
    parser.add_argument("--puzzles", type=int)
    parser.add_argument("--base-url")
    parser.add_argument("--save", type=Path)
    given = parser.parse_args()
    puzzles = list(paper(None, None))[: given.puzzles]
    groups = [{it.id for it in puzzles if boards_of(it) == boards} for boards in BOARDS]
    groups += [{it.id for it in puzzles if it.difficulty in grades} for grades in DIFFICULTIES]
    head = ["Player", "Solved", "95% interval", *BOARDS.values(), *DIFFICULTIES.values()]
    print(f"| {' | '.join(head)} |\n| --- |{' ---: |' * (len(head) - 1)}")
    for number, who in enumerate(given.players, 1):
        spec, folder = parse_player(who, unaided=True), given.save and given.save / str(number)
        answers = sit(spec, Options(base_url=given.base_url), puzzles, folder=folder)
        solved = {it.puzzle for it in answers if it.verdict == "solved"}
        low, high = wilson_interval(len(solved), len(answers))
        row = [answers[0].name, f"{len(solved)}/{len(answers)}", f"{low:.0%} to {high:.0%}"]
        row += [f"{len(solved & group)}/{len(group)}" for group in groups]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
