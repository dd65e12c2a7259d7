"""What moves really cost, as far as a much longer search can tell. Its labels are a model's."""

import json
from pathlib import Path

from benchmarks.reviews.games import Game
from gos_engine.analysis.analyst import Analyst, Limit
from gos_engine.storage.files import write_atomically

_LABELS = Path(__file__).with_name("labels")
# Judging every move in full would take hours, so a glance picks those that may be large.
_GLANCE_VISITS, _GLANCE_POINTS = 12, 3.0
LARGE = 5.0


class Judge:
    """Keeps what it finds: by game, visits and position, Black's lead and the best point."""

    def __init__(self, analyst: Analyst, visits: int, name: str) -> None:
        self._analyst, self._visits, self._path = analyst, visits, _LABELS / f"{name}.json"
        self._labels = self._kept()

    def _kept(self) -> dict[str, tuple[float, int]]:
        return json.loads(self._path.read_bytes()) if self._path.exists() else {}

    async def price(self, game: Game, move: int, visits: int | None = None) -> float:
        """The points that a move loses, counted from 1. The judge's own choice loses none."""
        before, best = await self._label(game, move - 1, visits or self._visits)
        played, topology = game.positions[move].moves[-1], game.positions[0].topology
        if played.point is not None and topology.index(played.point) == best:
            return 0
        after, _ = await self._label(game, move, visits or self._visits)
        return (before - after) * played.player

    async def large(self, game: Game) -> set[int]:
        """The moves that lose `LARGE` points or more, of those that a glance suspects."""
        return {
            move
            for move in range(1, len(game.positions))
            if await self.price(game, move, _GLANCE_VISITS) >= _GLANCE_POINTS
            and await self.price(game, move) >= LARGE
        }

    async def _label(self, game: Game, number: int, visits: int) -> tuple[float, int]:
        key, position = f"{game.name} @{visits} #{number}", game.positions[number]
        if key not in self._labels:
            self._labels |= self._kept()  # by a run beside this one
        if key not in self._labels:
            found = await self._analyst.analyse(position, Limit(visits=visits), count=1)
            assert found.value
            best = found.candidates[0].point
            index = -1 if best is None else position.topology.index(best)
            self._labels[key] = round(found.value.black_lead, 1), index
            self._path.parent.mkdir(exist_ok=True)
            write_atomically(self._path, [json.dumps(self._kept() | self._labels).encode(), b"\n"])
        return self._labels[key]
