"""How promptly the engine answers, and stops, while Master thinks on every core.

It also times Master's moves on a crowded 19^11, where it reads locally. Needs Linux.

    python -m benchmarks.responsiveness
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.engine import peak_megabytes, played
from gos_engine import save
from tests.server.client import Client

ROUNDS = 5
MASTER = {"who": "builtin", "level": "master"}
WINDOW = 0.05  # seconds; the system counts processor time in hundredths


def processor_ticks(client: Client) -> int:
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def cancel_milliseconds(client: Client) -> float:
    """From asking until the engine's process has gone quiet."""
    start = time.perf_counter()
    client.act("cancel")
    while True:
        quiet_from, ticks = time.perf_counter(), processor_ticks(client)
        time.sleep(WINDOW)
        if processor_ticks(client) - ticks <= 1:
            return (quiet_from - start) * 1000


def measure(client: Client, parent: Path, dimension: int, size: int) -> None:
    client.create(parent, f"{size}^{dimension}", dimension, size, white=MASTER)
    point = (size // 2,) * dimension
    client.play(point)
    answers, cancels = [], []
    for _ in range(ROUNDS):
        for _ in range(40):
            time.sleep(0.02)
            start = time.perf_counter()
            client.act("group", point=point)
            answers.append((time.perf_counter() - start) * 1000)
        assert client.status["thinking"], "it was meant to be thinking all this time"
        cancels.append(cancel_milliseconds(client))
        client.act("think")
    client.act("close")
    print(
        f"{size}^{dimension}: answers in {statistics.median(answers):.1f} ms at the median and "
        f"{max(answers):.1f} ms at worst; a cancel takes {max(cancels):.0f} ms at worst; "
        f"the engine has peaked at {peak_megabytes(client)} MB"
    )


def measure_largest(parent: Path, stones: int) -> None:
    folder = parent / f"{stones} stones"
    save(played(11, stones), folder)
    with Client() as client:
        client.call("open", path=str(folder))
        client.act("setSeat", color=-1, seat=MASTER)
        turns, answers = [], []
        for turn in range(ROUNDS):
            client.play((0,) * 10 + (2 * turn,))
            start = time.perf_counter()
            while client.status["thinking"]:
                asked = time.perf_counter()
                client.act("group", point=(0,) * 11)
                answers.append((time.perf_counter() - asked) * 1000)
                time.sleep(0.01)
            turns.append(time.perf_counter() - start)
        print(
            f"19^11 with {stones} stones: a move takes {max(turns):.2f} s at worst, other answers "
            f"{max(answers, default=0):.0f} ms, and the engine {peak_megabytes(client)} MB"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as parent, Client() as client:
        client.call("configure", seconds=60, threads=0)
        client.create(Path(parent))
        client.act("hint")  # loads the search
        for dimension, size in [(2, 9), (2, 19), (3, 5), (4, 5)]:
            measure(client, Path(parent), dimension, size)
        for stones in (300, 10_000):
            measure_largest(Path(parent), stones)


if __name__ == "__main__":
    main()
