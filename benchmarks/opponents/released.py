"""The opponents of a released checkout, answering JSON lines. See `sides.Released`."""

import asyncio
import json
import sys
import time
import types
from pathlib import Path

sys.path.insert(0, sys.argv[1])

from gos_engine.players.builtin import levels, local_player
from gos_engine.rules.position import Position

_CLOCK = types.SimpleNamespace(monotonic=time.process_time)

if Path(sys.argv[1], "gos_engine/rules/crystal.py").exists():
    from gos_engine.analysis.builtin import background
    from gos_engine.rules.rules import Rules
    from gos_engine.rules.topology import Box, Listed

    background.time = _CLOCK

    def empty(shape: tuple[int, ...], points: list[list[int]] | None, komi: float) -> Position:
        return Position(Rules(Listed(shape, points) if points else Box(shape), komi))

else:  # f3bb1c6, which has only boxes
    local_player.time = _CLOCK

    def empty(shape: tuple[int, ...], points: list[list[int]] | None, komi: float) -> Position:
        return Position(shape, komi)


for line in sys.stdin:
    asked = json.loads(line)
    if "seed" in asked:
        master = levels.builtin_player(asked["level"], seconds=asked["seconds"], seed=asked["seed"])
        position = None
        continue
    position = position or empty(tuple(asked["shape"]), asked["points"], asked["komi"])
    for point in asked["moves"][len(position.actions) :]:
        position.play(point)
    choice = asyncio.run(master.choose(position))
    print(json.dumps([choice.point, choice.resign]), flush=True)
