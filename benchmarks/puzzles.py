"""Proves every shipped puzzle with the plain rules, and times the server's replies.

python -m benchmarks.puzzles
"""

import os
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from gos_engine.lessons.problem import moves_after
from gos_engine.lessons.puzzles import shipped_puzzles
from gos_engine.lessons.study import boards_of
from tests.lessons.proof import prove
from tests.server.client import Client


def time_replies() -> None:
    """Every first move of every puzzle, from the request to its answer, in a real `gos serve`."""
    times: dict[str, list[float]] = defaultdict(list)

    def clocks() -> dict[str, float]:
        """Linux also tells the server's processor time, which a busy machine disturbs least."""
        threads = Path(f"/proc/{client.process.pid}/task").glob("*/schedstat")
        spent = sum(int(it.read_text().split()[0]) for it in threads) / 1e9
        return {"wall": time.perf_counter()} | ({"processor": spent} if spent else {})

    def timed(name: str, method: str, **params: object) -> None:
        began = clocks()
        client.call(method, **params)
        for clock, now in clocks().items():
            times[f"{name}, {clock}"].append(1000 * (now - began[clock]))

    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOS_PROGRESS"] = str(Path(folder, "progress.json"))
        with Client("import sys; sys.modules['numba'] = None") as client:
            client.call("curriculum")
            for puzzle in shipped_puzzles():
                timed("openings", "study", syllabus={"subject": "puzzles", "name": puzzle.id})
                for node in moves_after(puzzle.problem().start):
                    timed("replies", "studyAct", act="play", point=node.action.point)
                    client.call("studyAct", act="restart")
    for name, each in times.items():
        middle, high = statistics.median(each), statistics.quantiles(each, n=100)[-1]
        print(f"{len(each)} {name}: median {middle:.1f} ms, 99% {high:.1f}, most {max(each):.1f}")


def main() -> None:
    puzzles = shipped_puzzles()
    print(len(puzzles), "puzzles")
    print("goal      ", dict(Counter(it.goal for it in puzzles)))
    print("boards    ", dict(Counter(map(boards_of, puzzles))))
    print("plies     ", dict(sorted(Counter(2 * it.moves - 1 for it in puzzles).items())))
    print("difficulty", dict(Counter(it.difficulty for it in puzzles)))
    time_replies()
    began, positions = time.process_time(), 0
    for puzzle in puzzles:
        try:
            positions += prove(puzzle.problem())
        except AssertionError as error:
            raise SystemExit(f"{puzzle.id} is not proved: {error}") from error
    print(f"All proved: {positions:,} positions in {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    main()
