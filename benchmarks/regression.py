"""What a move and a save cost here, beside another checkout in the same run.

    python -m benchmarks.regression CHECKOUT

Each checkout runs in a process of its own, and they take turns in short rounds. A ratio is the
median of those within a round. Times are the processor's; the server's come from Linux's /proc.
"""

import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 31
MOVES = 300


def cases(scratch: Path) -> dict[str, Callable[[], float]]:
    """Each gives the seconds of one operation. The imports are those of the checkout in use."""
    from benchmarks.engine import played
    from gos_engine import Game, save
    from tests.server.client import Client

    client, numbers = Client(), itertools.count()

    def server_seconds() -> float:
        threads = Path(f"/proc/{client.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    def of(dimension: int) -> dict[str, Callable[[], float]]:
        game, later = played(dimension, MOVES), played(dimension, MOVES + 30).moves[MOVES:]

        def move() -> float:
            again, start = Game(dimension, 19), time.process_time()
            for each in game.moves:
                again.play(each.point)
            return (time.process_time() - start) / MOVES

        def whole_save() -> float:
            start = time.process_time()
            save(game, scratch / str(next(numbers)))
            return time.process_time() - start

        def request() -> float:
            save(game, folder := scratch / str(next(numbers)))
            client.call("open", path=str(folder))
            start = server_seconds()
            client.play(*(each.point for each in later))
            spent = server_seconds() - start
            client.act("close")
            return spent / len(later)

        named = {"Game.play": move, "save": whole_save, "A saved request": request}
        return {f"{name} on 19^{dimension}": case for name, case in named.items()}

    return of(2) | of(11)


def answer() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        measures = cases(Path(scratch))
        print(json.dumps(list(measures)), flush=True)
        for line in sys.stdin:
            print(measures[line.strip()](), flush=True)


def started(checkout: Path) -> "subprocess.Popen[str]":
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    pipe, command = subprocess.PIPE, [sys.executable, str(Path(__file__).resolve())]
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=checkout, env=environment
    )


def ask(worker: "subprocess.Popen[str]", case: str = "") -> str:
    assert worker.stdin and worker.stdout
    if case:
        print(case, file=worker.stdin, flush=True)
    return worker.stdout.readline()


def compare(other: Path) -> None:
    with started(Path(__file__).parent.parent) as ours, started(other) as theirs:
        ask(theirs)
        for case in json.loads(ask(ours)):
            rounds = [(float(ask(ours, case)), float(ask(theirs, case))) for _ in range(ROUNDS)]
            here, there = (1e6 * statistics.median(side) for side in zip(*rounds, strict=True))
            ratio = statistics.median(one / other for one, other in rounds)
            print(f"{case}: {here:,.1f} us against {there:,.1f} us, {ratio:.2f} times", flush=True)


if __name__ == "__main__":
    compare(Path(sys.argv[1])) if sys.argv[1:] else answer()
