"""The Master of another checkout, such as f3bb1c6, answering JSON lines. See `sides.Released`."""

import asyncio
import json
import sys
import time
import types

sys.path.insert(0, sys.argv[1])

from gos_engine.players.builtin import levels, local_player
from gos_engine.rules.position import Position

local_player.time = types.SimpleNamespace(monotonic=time.process_time)

for line in sys.stdin:
    asked = json.loads(line)
    if "seed" in asked:
        master = levels.builtin_player(asked["level"], seconds=asked["seconds"], seed=asked["seed"])
        continue
    position = Position(tuple(asked["shape"]), asked["komi"])
    for point in asked["moves"]:
        position.play(point)
    choice = asyncio.run(master.choose(position))
    print(json.dumps([choice.point, choice.resign]), flush=True)
