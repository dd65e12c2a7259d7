"""In how many of goscorer's test positions is the Japanese territory the same, point for point?

    python -m benchmarks.territory FOLDER [--as-it-stands] [--show]

FOLDER is `expected_test_output` of https://github.com/lightvector/goscorer. Each file gives the
dead stones. With --show, a position that differs is drawn: + is a point that GOs alone counts,
and - one that goscorer alone does. goscorer closes no gap and reads no defence, and with
--as-it-stands neither does GOs.
"""

import argparse
import re
from pathlib import Path

from gos_engine.rules.board import Board
from gos_engine.rules.territory import territories
from gos_engine.rules.topology import Box, Point

_STONES = {"x": 1, "b": 1, "o": -1, "w": -1}
_DEAD = "bw"
_OWNERS = {"z": 1, "a": -1}


def diagram(text: str, title: str) -> dict[Point, str]:
    rows = re.split(r"^[A-Z ]+:$", text.split(f"{title}:", 1)[1], flags=re.MULTILINE)[0].split()
    return {(y, x): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}


def differences(
    marks: dict[Point, str], expected: dict[Point, str], plays_out: bool
) -> dict[Point, str]:
    topology = Box(tuple(last + 1 for last in max(marks)))
    board = Board(topology)
    for point, mark in marks.items():
        board.put(topology.index(point), _STONES.get(mark, 0))
    dead = {topology.index(point) for point, mark in marks.items() if mark in _DEAD}
    ours = dict(territories(board, dead, plays_out=plays_out).regions.territory(topology.size))
    theirs = {point: _OWNERS[mark] for point, mark in expected.items() if mark in _OWNERS}
    return {at: "+" if at in ours else "-" for at in marks if ours.get(at) != theirs.get(at)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--as-it-stands", action="store_true")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    paths, agreed = sorted(options.folder.glob("*.txt")), 0
    for path in paths:
        text = path.read_text(encoding="utf-8")
        marks = diagram(text, "BOARD")
        differing = differences(marks, diagram(text, "TERRITORY"), not options.as_it_stands)
        agreed += not differing
        if not differing:
            continue
        more = list(differing.values()).count("+")
        print(f"{path.stem}: {more} more, {len(differing) - more} fewer")
        height, width = (last + 1 for last in max(marks))
        for y in range(height if options.show else 0):
            row = [(y, x) for x in range(width)]
            print(
                "   ", *("".join(shown[at] for at in row) for shown in (marks, marks | differing))
            )
    print(f"{agreed} of {len(paths)} positions agree.")


if __name__ == "__main__":
    main()
