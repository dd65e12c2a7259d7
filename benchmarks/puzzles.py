"""Proves every shipped puzzle with the plain rules, and times every first move's reply.

python -m benchmarks.puzzles
"""

import statistics
import time
from collections import Counter

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.problem import moves_after
from gos_engine.lessons.puzzles import Puzzle, shipped_puzzles
from gos_engine.lessons.study import boards_of
from tests.lessons.proof import prove


def reply_milliseconds(puzzle: Puzzle) -> list[float]:
    attempt, times = Attempt(puzzle.problem()), []
    for node in moves_after(attempt.node):
        began = time.process_time()
        attempt.play(node.action.point)
        times.append(1000 * (time.process_time() - began))
        attempt.retry()
    return times


def main() -> None:
    puzzles = shipped_puzzles()
    print(len(puzzles), "puzzles")
    print("goal      ", dict(Counter(it.goal for it in puzzles)))
    print("boards    ", dict(Counter(map(boards_of, puzzles))))
    print("plies     ", dict(sorted(Counter(2 * it.moves - 1 for it in puzzles).items())))
    print("difficulty", dict(Counter(it.difficulty for it in puzzles)))
    times = [it for puzzle in puzzles for it in reply_milliseconds(puzzle)]
    middle, most = statistics.median(times), max(times)
    print(f"{len(times)} replies: median {middle:.2f} ms, longest {most:.1f} ms", flush=True)
    began, positions = time.process_time(), 0
    for puzzle in puzzles:
        try:
            positions += prove(puzzle.problem())
        except AssertionError as error:
            raise SystemExit(f"{puzzle.id} is not proved: {error}") from error
    print(f"All proved: {positions:,} positions in {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    main()
