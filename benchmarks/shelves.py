"""What the list of games and a keystroke in a comment cost, as the games and the record grow.

    python -m benchmarks.shelves

The games are 19x19 with 220 seeded moves: a third unfinished, a third resigned, a third counted.
"""

import json
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from gos_engine import Game, load, save
from gos_engine.record.game import cursor_of
from gos_engine.record.header import Seat
from gos_engine.rules.actions import Count
from gos_engine.rules.color import Color
from tests.server.client import Client

PATTERNS = 30
KEYSTROKES = 50


def random_game(seed: int) -> Game:
    rng, game = random.Random(seed), Game(2, 19)
    while len(game.moves) < 220:
        if game.is_legal(point := (rng.randrange(19), rng.randrange(19))):
            game.play(point)
    cursor = cursor_of(game)
    cursor.kifu.header.seats[Color.WHITE] = Seat("Step 2", "builtin", "step2")
    if seed % 3 == 1:
        game.resign()
    elif seed % 3 == 2:
        cursor.append(Count())
    return game


def fill(shelf: Path, count: int) -> None:
    for seed in range(PATTERNS):
        save(random_game(seed), shelf / f"Game{seed + 1}")
    for number in range(PATTERNS, count):
        (folder := shelf / f"Game{number + 1}").mkdir()
        for source in (shelf / f"Game{number % PATTERNS + 1}").iterdir():
            (folder / source.name).write_bytes(source.read_bytes())


def list_and_match(shelf: Path) -> float:
    with Client() as client:
        client.call("introduce", folder=str(shelf))
        start = time.perf_counter()
        client.call("summaries", boards=[])
        client.call("create", dimension=2, size=19, white={"who": "builtin", "level": "match"})
        return time.perf_counter() - start


def tree_text(nodes: int) -> str:
    """Lines of 100 moves, each from the empty board."""
    rng, letters = random.Random(1), "acegikmoqs"
    points = [row + column for row in letters for column in letters]

    def line() -> str:
        return "".join(f";{'BW'[at % 2]}[{it}]" for at, it in enumerate(rng.sample(points, 100)))

    return "(;SZ[19]" + "".join(f"(;C[line]{line()})" for _ in range(nodes // 101 + 1)) + ")"


def keystroke(path: Path, draft: Path | None) -> float:
    """The median, in milliseconds, until it is on disk."""
    times = []
    with Client() as client:
        client.call("open", path=str(path))
        for length in range(1, KEYSTROKES + 1):
            start = time.perf_counter()
            client.act("comment", node=client.status["node"], text="x" * length)
            if draft:
                client.act("store", path=str(draft), draft=True)
            times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        os.environ["XDG_CONFIG_HOME"] = os.environ["APPDATA"] = str(root / "user")
        for nodes in (1_000, 100_000):
            (record := root / f"{nodes}.sgf").write_text(tree_text(nodes))
            save(load(record), root / str(nodes))
            times = keystroke(root / str(nodes), None), keystroke(record, root / "draft")
            print(json.dumps({"nodes": nodes, "folder ms": times[0], "file ms": times[1]}))
        for count in (2_000, 20_000):
            fill(shelf := root / f"games-{count}", count)
            first, *later = (list_and_match(shelf) for _ in range(4))
            print(json.dumps({"games": count, "first s": first, "s": statistics.median(later)}))


if __name__ == "__main__":
    main()
