"""A rough estimate of who will own each point, from random games in plain Python.

It lets the low steps see that a game is over, and a game be counted, without the compiled search.
"""

import random
from collections.abc import Callable, Sequence

import numpy as np

from gos_engine.analysis.builtin.life import Owners, all_groups
from gos_engine.analysis.glance.features import Scene
from gos_engine.analysis.glance.network import Look, network_for
from gos_engine.kernels.inputs import SYMMETRIES
from gos_engine.rules.board import Group
from gos_engine.rules.position import Position

_POINTS_PLAYED = 4000  # in all the games
_FEWEST_GAMES, _MOST_GAMES = 12, 40
_LARGEST_SACRIFICE = 5  # stones that may be put in atari by their own side, to kill an eye
_PLAYOUT_SHARE = 0.7  # of the ownership: playouts know better whether a large group has two eyes


def full_look(position: Position, scene: Scene, interrupted: Callable[[], bool]) -> Look:
    """With ladders read, and from every side."""
    network = network_for(position.topology)
    features = scene.features(plane=network.plane)
    scene.add_ladders(features, interrupted)
    return network.look(scene, features, range(SYMMETRIES))


def rough_owners(
    position: Position, look: Look, rng: random.Random, interrupted: Callable[[], bool]
) -> Owners:
    """The network alone calls stones dead that only a strong player could kill."""
    board = position.board
    size = board.topology.size
    neighbours = [board.topology.neighbours(index) for index in range(size)]
    groups = [(board.at(group.stones[0]), group) for group in all_groups(board)]
    endings = []
    ataris = [min(group.liberties) for _, group in groups if len(group.liberties) == 1]
    for _ in range(min(max(_POINTS_PLAYED // size, _FEWEST_GAMES), _MOST_GAMES)):
        urgent = rng.sample(ataris, len(ataris))
        endings.append(_RandomGame(neighbours, groups).ending(position.to_move, urgent, rng))
        if interrupted():
            break
    owners: Owners = look.owners.astype(np.float64) * position.to_move
    owners += _PLAYOUT_SHARE * (np.mean(endings, axis=0, dtype=np.float64) - owners)
    return owners


class _RandomGame:
    """Both sides answer ataris, and otherwise play anywhere that is no eye or large sacrifice."""

    def __init__(self, neighbours: list[Sequence[int]], groups: list[tuple[int, Group]]) -> None:
        self._neighbours = neighbours
        self._colors = [0] * len(neighbours)
        self._groups: dict[int, Group] = {}
        for color, (stones, liberties) in groups:
            self._groups |= dict.fromkeys(stones, Group(list(stones), set(liberties)))
            for stone in stones:
                self._colors[stone] = color
        self._empty = [index for index, color in enumerate(self._colors) if not color]
        self._ko: int | None = None

    def ending(self, color: int, urgent: list[int], rng: random.Random) -> list[int]:
        colors, passes = self._colors, 0
        rng.shuffle(self._empty)
        for _ in range(3 * len(colors)):
            start = rng.randrange(len(self._empty) + 1)
            choices = [*urgent, *self._empty[start:], *self._empty[:start]]
            point = next((at for at in choices if self._is_playable(at, color)), None)
            self._ko = None
            urgent = [] if point is None else self._play(point, color)
            passes = passes + 1 if point is None else 0
            if passes == 2:
                break
            color = -color
        around = ({colors[near] for near in beside} for beside in self._neighbours)
        return [color or sum(walls) for color, walls in zip(colors, around, strict=True)]

    def _is_playable(self, point: int, color: int) -> bool:
        if point == self._ko:
            return False
        liberties, friends, is_eye = {point}, {}, True
        for near in self._neighbours[point]:
            if not self._colors[near]:
                liberties.add(near)
                is_eye = False
                continue
            stones, left = self._groups[near]
            if self._colors[near] == color:
                liberties.update(left if len(left) < 4 else (-1, -2))
                friends[stones[0]] = len(stones)
                is_eye &= len(left) > 1
            elif len(left) == 1:
                return True
            else:
                is_eye = False
        if is_eye or len(liberties) == 1:
            return False
        return len(liberties) > 2 or sum(friends.values()) < _LARGEST_SACRIFICE

    def _play(self, point: int, color: int) -> list[int]:
        """Place a stone, and return the last liberties of the groups that it leaves in atari."""
        colors, groups, around = self._colors, self._groups, self._neighbours[point]
        self._empty.remove(point)
        colors[point] = color
        groups[point] = Group([point], {near for near in around if not colors[near]})
        captured = []
        for near in around:
            if colors[near] == color and groups[near] is not groups[point]:
                small, large = sorted((groups[near], groups[point]), key=lambda it: len(it.stones))
                large.stones.extend(small.stones)
                large.liberties.update(small.liberties)
                large.liberties.discard(point)
                groups.update(dict.fromkeys(small.stones, large))
            elif colors[near] == -color:
                groups[near].liberties.discard(point)
                if not groups[near].liberties:
                    captured += self._remove(groups[near].stones)
        if len(captured) == len(groups[point].stones) == 1:
            self._ko = captured[0]
        touched = (groups[at].liberties for at in (point, *around) if colors[at])
        return [min(liberties) for liberties in touched if len(liberties) == 1]

    def _remove(self, stones: list[int]) -> list[int]:
        for stone in stones:
            self._colors[stone] = 0
        for stone in stones:
            for near in self._neighbours[stone]:
                if self._colors[near]:
                    self._groups[near].liberties.add(stone)
        self._empty += stones
        return stones
