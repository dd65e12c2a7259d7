"""Who can play in a duel.

step1 ... master        a level
tuned:NAME=VALUE,...    Master with other fields of `Tuning`, `weights=FILE` or `time=FACTOR`
released:FOLDER[,LEVEL] the Master of a released checkout
mirror                  copies each move through the centre, and otherwise plays as Normal does
passer                  plays as Normal does for three to eight moves, and then only passes
corners                 walls in one to four corner points, and then only passes
gnugo[:LEVEL]           GNU Go, at level 10 by default
gtp:COMMAND             `{seed}` in the command is replaced; see `katago.cfg`
"""

import functools
import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.kernels.search import Search
from gos_engine.kernels.tuning import best_setting
from gos_engine.kernels.weights import load_weights
from gos_engine.players.builtin.levels import SearchPlayer, builtin_player
from gos_engine.players.builtin.local_player import Reading
from gos_engine.players.gtp import GtpPlayer
from gos_engine.players.protocol import Choice, Player
from gos_engine.rules.position import Position
from gos_engine.rules.topology import Topology


@functools.cache
def _checkout(folder: str) -> "subprocess.Popen[str]":
    command = [sys.executable, str(Path(__file__).with_name("released.py")), folder]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Released:
    name = "Released"

    def __init__(self, folder: str, level: str, seconds: float, seed: int) -> None:
        self._process = _checkout(folder)
        self._tell(level=level, seconds=seconds, seed=seed)

    def _tell(self, **fields: object) -> None:
        print(json.dumps(fields), file=self._process.stdin, flush=True)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        topology, moves = position.topology, [move.point for move in position.moves]
        points = None if topology.whole else list(topology.points())
        self._tell(shape=topology.shape, points=points, komi=position.rules.komi, moves=moves)
        assert self._process.stdout
        point, resign = json.loads(self._process.stdout.readline())
        return Choice(point and tuple(point), resign)

    async def close(self) -> None:
        pass


class Mirror:
    name = "Mirror"

    def __init__(self, seed: int) -> None:
        self._otherwise = builtin_player("normal", seed=seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        shape, last = position.topology.shape, position.moves and position.moves[-1].point
        image = tuple(side // 2 for side in shape)
        if last:
            image = tuple(side - 1 - at for side, at in zip(shape, last, strict=True))
        if last is not None and position.is_legal(image):
            return Choice(image)
        return await self._otherwise.choose(position)

    async def close(self) -> None:
        await self._otherwise.close()


class Passer:
    name = "Passer"

    def __init__(self, seed: int) -> None:
        self._opening = builtin_player("normal", seed=seed)
        self._moves = random.Random(seed).randint(3, 8)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        opens = len(position.moves) < 2 * self._moves
        return await self._opening.choose(position) if opens else Choice()

    async def close(self) -> None:
        await self._opening.close()


class Corners:
    name = "Corners"

    def __init__(self, topology: Topology, seed: int) -> None:
        rng = random.Random(seed)
        corners = list(itertools.product(*((0, side - 1) for side in topology.shape)))
        eyes = map(topology.index, rng.sample(corners, rng.randint(1, 4)))
        self._walls = (stone for eye in eyes for stone in topology.neighbours(eye))

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        stone = next(filter(position.is_legal_index, self._walls), None)
        return Choice(None if stone is None else position.topology.point(stone))

    async def close(self) -> None:
        pass


def _tuned(topology: Topology, changes: dict[str, str], seconds: float, seed: int) -> Player:
    weights, tuning = best_setting(topology)
    if "weights" in changes:
        weights = load_weights(Path(changes.pop("weights")))
    seconds *= float(changes.pop("time", 1))
    tuning = tuning._replace(**{name: float(value) for name, value in changes.items()})
    player = SearchPlayer("Tuned", None, Reading(3, 0.3), 1, seed)
    player.search = Search(topology, seed=seed, setting=(weights, tuning))
    player.seconds = seconds
    return player


def side(text: str, topology: Topology, seconds: float, seed: int) -> Player:
    kind, _, detail = text.partition(":")
    match kind:
        case "tuned":
            return _tuned(topology, dict(it.split("=") for it in detail.split(",")), seconds, seed)
        case "released":
            folder, _, level = detail.partition(",")
            return Released(folder, level or "master", seconds, seed)
        case "mirror":
            return Mirror(seed)
        case "passer":
            return Passer(seed)
        case "corners":
            return Corners(topology, seed)
        case "gnugo":
            return GtpPlayer(f"gnugo --level {detail or 10} --capture-all-dead --seed {seed}")
        case "gtp":
            return GtpPlayer(detail.replace("{seed}", str(seed % 2**31)))
        case _:
            return builtin_player(text, seconds=seconds, seed=seed)
