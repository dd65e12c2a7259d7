"""The match that a new network must win against the best so far."""

import numpy as np

from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from training.self_play import final_owners, never, opening, play_move

_AGREED = 0.97  # a game ends once both sides have put the winner's chance above this
_AGREED_TURNS = 6


def _black_wins(position: Position, black: tuple[Search, int], white: tuple[Search, int]) -> bool:
    par = komi = position.rules.komi
    chances: list[float] = []
    while not position.ended and len(chances) < 2 * position.topology.size:
        color = int(position.to_move)
        search, visits = black if color > 0 else white
        search.set_position(position)
        search.start(par)
        search.run(visits, never)
        best = search.lines()[0]
        play_move(position, best.move)
        par = color * best.lead + komi
        chances.append(0.5 + color * (best.win_rate - 0.5))
        latest = chances[-_AGREED_TURNS:]
        if len(latest) == _AGREED_TURNS and max(min(latest), 1 - max(latest)) > _AGREED:
            return latest[0] > 0.5
    return bool(final_owners(black[0], position).sum() > komi)


def wins_of_two(one: tuple[Search, int], other: tuple[Search, int], seed: int) -> int:
    """The first side's wins with each colour from one opening. A side is a search and visits."""
    start, _ = opening(one[0], 4, np.random.default_rng(seed))
    return _black_wins(start.copy(), one, other) + (not _black_wins(start.copy(), other, one))
