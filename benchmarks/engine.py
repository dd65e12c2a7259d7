"""What a move, a score and a saved request cost, from 19^2 to 19^11.

python -m benchmarks.engine

Memory is read from /proc, so it is reported on Linux alone. The baseline needs Node.
"""

import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from gos_engine import Game, save
from tests.server.client import Client

Point = tuple[int, ...]
REQUESTS = 100

# Keeps the board as nested arrays, and writes all of it after each move.
WHOLE_ARRAY = """
const make = (d) => (d ? Array.from({ length: 19 }, () => make(d - 1)) : 0);
const board = make(6), times = [];
for (let move = 0; move < 5; move++) {
  const start = performance.now();
  board[move][0][0][0][0][0] = 1;
  require("fs").writeFileSync(process.argv[1], JSON.stringify(board));
  times.push(performance.now() - start);
}
console.log(times.sort((a, b) => a - b)[2]);
"""


def fight(game: Game, count: int, scattered: bool = False) -> Iterator[Point | None]:
    """Plays seeded moves, each a few steps from an earlier one, so that stones are in contact."""
    rng, played = random.Random(1), [tuple(side // 2 for side in game.shape)]

    def nearby() -> Point:
        if scattered:
            return tuple(rng.randrange(side) for side in game.shape)
        point = list(rng.choice(played))
        for _ in range(rng.randint(1, 3)):
            point[rng.randrange(len(point))] += rng.choice((-1, 1))
        return tuple(point)

    for _ in range(count):
        point = next(filter(game.is_legal, (nearby() for _ in range(5000))), None)
        if point is None:
            game.pass_turn()
        else:
            played.append(point)
            game.play(point)
        yield point


def played(dimension: int, count: int, scattered: bool = False) -> Game:
    game = Game(dimension, 19)
    list(fight(game, count, scattered))
    return game


def move_microseconds() -> dict[int, float]:
    """The boards take turns, so that a change in the machine's speed falls on all alike."""
    records = {dimension: played(dimension, 300).moves for dimension in (2, 5, 11)}
    times: dict[int, list[float]] = {dimension: [] for dimension in records}
    for _ in range(50):
        for dimension, moves in records.items():
            game, start = Game(dimension, 19), time.process_time()
            for move in moves:
                game.play(move.point)
            times[dimension].append((time.process_time() - start) / len(moves) * 1e6)
    return {dimension: statistics.median(each) for dimension, each in times.items()}


def request_milliseconds(client: Client, folder: Path, dimension: int, move: int) -> float:
    game = Game(dimension, 19)
    points = fight(game, move + REQUESTS)
    for _ in range(move):
        next(points)
    save(game, folder)
    client.call("open", path=str(folder))
    times = []
    for point in list(points):
        start = time.perf_counter()
        client.play(point)
        times.append((time.perf_counter() - start) * 1000)
    client.act("close")
    return statistics.median(times)


def peak_megabytes(client: Client) -> str:
    status = Path(f"/proc/{client.process.pid}/status")
    if not status.exists():
        return "unknown"
    return f"{int(status.read_text().partition('VmHWM:')[2].split()[0]) / 1024:.0f}"


def main() -> None:
    cost = move_microseconds()
    for dimension, each in cost.items():
        print(f"A move on 19^{dimension}: {each:.1f} us, {each / cost[2]:.1f} times 19^2")
    for scattered in (False, True):
        game, start = played(11, 5000, scattered), time.process_time()
        game.score()
        kind = "scattered" if scattered else "in contact"
        print(f"Scoring 5,000 stones on 19^11, {kind}: {time.process_time() - start:.2f} s")

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        with Client() as client:
            save(played(11, 10_000), scratch / "many")
            client.call("open", path=str(scratch / "many"))
            client.play((0,) * 11)
            client.act("close")
            print(f"Engine with 10,000 stones on 19^11: {peak_megabytes(client)} MB at its peak")
            client.create(scratch)
            client.act("hint")
            client.call("open", path=str(scratch / "many"))
            print(f"The same with the search loaded: {peak_megabytes(client)} MB")
            client.act("close")
        requests = {}
        with Client() as client:
            for case in [(each, move) for each in (2, 5, 11) for move in (300, 3000)] + [(6, 300)]:
                requests[case] = request_milliseconds(client, scratch / str(case), *case)
                print(f"A saved request on 19^{case[0]} at move {case[1]}: {requests[case]:.1f} ms")
        node = ["node", "--max-old-space-size=4096", "-e", WHOLE_ARRAY, str(scratch / "whole.json")]
        baseline = float(subprocess.run(node, check=True, capture_output=True).stdout)
        ratio = baseline / requests[6, 300]
        print(f"Writing the whole array of 19^6: {baseline:.0f} ms, {ratio:.0f} times as long")


if __name__ == "__main__":
    main()
