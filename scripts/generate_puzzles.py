"""Makes the shipped puzzles afresh: `python -m scripts.generate_puzzles`."""

import time

from gos_engine.lessons.making.generator import generate
from gos_engine.lessons.puzzles import FOLDER

SEED = 2026


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    stale, began = set(FOLDER.glob("*.sgf")), time.process_time()
    for number, (name, sgf) in enumerate(generate(SEED), 1):
        path = FOLDER / f"{name}.sgf"
        path.write_bytes(sgf.encode())
        stale.discard(path)
        print(f"{number:3} {time.process_time() - began:5.0f} s  {name}", flush=True)
    for path in stale:
        path.unlink()


if __name__ == "__main__":
    main()
