"""Writes crystals.json as the wire carries it: python -m benchmarks.rendering.crystals"""

import json
from pathlib import Path

from gos_engine.rules.crystal import crystal
from gos_engine.rules.crystal_drawing import places, point_names

SEED = 7
BOARDS = [((9,) * 3, 40), ((9,) * 5, 80), ((19,) * 11, 160)]

if __name__ == "__main__":
    lines = []
    for shape, points in BOARDS:
        board = crystal(shape, points, SEED)
        drawing = {
            "points": list(board.points()),
            "names": point_names(board),
            "places": places(board),
            "lines": board.lines(),
            "seed": SEED,
        }
        lines.append(json.dumps({"shape": shape, "crystal": drawing}, separators=(",", ":")))
    Path(__file__).with_name("crystals.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
