"""Loading long records, jumping about in a game, and guessing encodings.

python -m benchmarks.records [FOLDER]

With FOLDER, also opens every SGF file under it and prints the names.
"""

import gc
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sgfmill import sgf

from gos_engine.cli.terminal import printable
from gos_engine.record.game import Game, cursor_of
from gos_engine.record.kifu import Kifu
from gos_engine.rules.actions import Move
from gos_engine.storage.games import read_game, write_game
from gos_engine.storage.sgf.encoding import text_of
from tests.storage.names_by_encoding import DECLARATIONS, NAMES, records


def random_game(dimension: int, moves: int) -> Kifu:
    rng, cursor = random.Random(1), cursor_of(Game(dimension, 19))
    position = cursor.position
    for _ in range(moves):
        tries = (tuple(rng.randrange(19) for _ in range(dimension)) for _ in range(50))
        cursor.append(Move(position.to_move, next(filter(position.is_legal, tries), None)))
    return cursor.kifu


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb least."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def peak_megabytes(work: Callable[[], object]) -> float:
    gc.collect()
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def parse_with_sgfmill(path: Path) -> None:
    for node in sgf.Sgf_game.from_bytes(path.read_bytes()).get_main_sequence():
        node.get_move()


def loading(scratch: Path) -> None:
    print("| Record | Moves | ms | Peak MB |\n| --- | --- | --- | --- |")
    for moves in (3_000, 30_000):
        flat, deep = random_game(2, moves), random_game(11, moves)
        for label, kifu, suffix, read in (
            ("19x19 SGF", flat, ".sgf", read_game),
            ("19x19 SGF, sgfmill without replay", flat, ".sgf", parse_with_sgfmill),
            ("19^11 SGF", deep, "-11.sgf", read_game),
            ("19^11 folder", deep, "", read_game),
        ):
            write_game(kifu, path := scratch / f"{moves}{suffix}")
            work = partial(read, path)
            best = min(milliseconds(work) for _ in range(2))
            print(f"| {label} | {moves:,} | {best:.0f} | {peak_megabytes(work):.1f} |", flush=True)


def jumping() -> None:
    for dimension in (2, 5, 11):
        cursor = random_game(dimension, 300).end.copy()
        nodes = list(cursor.path)
        targets = [nodes[0], nodes[-1]] * 5 + random.Random(1).choices(nodes, k=100)
        gc.collect()
        worst = max(milliseconds(partial(cursor.goto, node)) for node in targets)
        print(f"Slowest jump in 300 moves on 19^{dimension}: {worst:.1f} ms", flush=True)


def encodings() -> None:
    true = dict(zip(NAMES, ("GB2312", "Big5", "Shift_JIS", "EUC-KR", "ISO-8859-1"), strict=True))
    right: dict[str, list[bool]] = {"a true": [], "no": [], "a stale": []}
    for name in NAMES:
        for declared in DECLARATIONS:
            kind = "a true" if declared == true[name] else "a stale" if declared else "no"
            samples = (data for data, _ in records(name, declared, moves=250))
            right[kind] += [text_of(data) == data.decode(name) for data in samples]
    for kind, answers in right.items():
        print(f"Two names under {kind} CA: {sum(answers)} of {len(answers)} read rightly")


def main() -> None:
    jumping()
    encodings()
    with tempfile.TemporaryDirectory() as scratch:
        loading(Path(scratch))
    for path in sorted(path for folder in sys.argv[1:] for path in Path(folder).rglob("*.sgf")):
        kifu, warnings = read_game(path)
        names = " / ".join(seat.name for seat in kifu.header.seats.values())
        print(printable(f"{path.name}: {names}, {len(warnings)} warnings"))


if __name__ == "__main__":
    main()
