"""Finished positions that can be made on any board, as colours by flat index."""

import random

from gos_engine.rules.actions import Setup
from gos_engine.rules.eyes import connected_parts
from gos_engine.rules.position import Position
from gos_engine.rules.rules import make_rules, make_topology

BOARDS = {
    "7x7": make_topology(2, 7),
    "5x5x2": make_topology(3, (5, 5, 2)),
    "4^3": make_topology(3, 4),
    "3^4": make_topology(4, 3),
    "a crystal in 5-D": make_topology(5, 9, 80, 1),
    "a crystal in 11-D": make_topology(11, 19, 80, 7),
}


def position_of(topology, colors, scoring="japanese", komi=0.5, to_move=None):
    position = Position(make_rules(topology, komi, scoring=scoring))
    stones = tuple((topology.point(index), color) for index, color in colors.items())
    position.push(Setup(stones, to_move))
    return position


def halves(topology):
    """Every point filled, with one group of each colour."""
    for start in range(topology.size):
        black = [start]
        for point in black:
            black += [near for near in topology.neighbours(point) if near not in black]
        black = set(black[: topology.size // 2])
        if len(connected_parts(topology, set(range(topology.size)) - black)) == 1:
            return {index: 1 if index in black else -1 for index in range(topology.size)}
    raise AssertionError("the board cannot be halved")


def hollow(topology, colors, color, walls, rng, among=None):
    """Empty a point that touches just the colours `walls`, and cuts no group. Returns it."""
    own = {index for index, found in colors.items() if found == color}
    for index in among or rng.sample(sorted(own), len(own)):
        beside = {colors.get(near) for near in topology.neighbours(index)}
        if beside == walls and len(connected_parts(topology, own - {index})) == 1:
            del colors[index]
            return index
    raise AssertionError("there is no such point")


def two_groups(topology, black_eyes, white_eyes, shared):
    """Two groups that fill the board, but for their eyes and the liberties that they share."""
    colors, rng = halves(topology), random.Random(1)
    for color, walls, count in (1, {1}, black_eyes), (-1, {-1}, white_eyes), (1, {1, -1}, shared):
        for _ in range(count):
            hollow(topology, colors, color, walls, rng)
    return colors
