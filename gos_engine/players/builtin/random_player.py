"""The weakest opponent, and the baseline for measuring the others."""

import random
from threading import Event

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.analysis.builtin.background import in_background
from gos_engine.analysis.builtin.reading import is_eye
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position

# So many misses in a row mean a crowded board, where listing the points costs no more than the
# stones do.
_DRAWS = 64


class RandomPlayer:
    """Plays any legal point but its own eyes, so that its games end. Passes if there is none."""

    name = "Random"

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(seed)

    async def choose(self, position: Position, limit: Limit = NO_LIMIT) -> Choice:
        return await in_background(lambda stop: self._draw(position, stop))

    async def close(self) -> None:
        pass

    def _draw(self, position: Position, stop: Event) -> Choice:
        topology = position.topology

        def playable(index: int) -> bool:
            return position.is_legal_index(index) and not is_eye(
                position.board, index, position.to_move
            )

        if position.ended:
            return Choice()
        for _ in range(_DRAWS):
            if playable(index := self._rng.randrange(topology.size)):
                return Choice(topology.point(index))
        left = [index for index in range(topology.size) if not stop.is_set() and playable(index)]
        return Choice(topology.point(self._rng.choice(left)) if left else None)
