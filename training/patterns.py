"""The 3x3 patterns that playouts follow on a plane."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import clear, play
from gos_engine.kernels.tactics import search_boards
from gos_engine.rules.topology import Topology

_DOUBT = 3  # imagined sightings, never played, that keep a rare pattern's chance low


def learn_patterns(lots: Iterable[tuple[Path, Topology]]) -> NDArray[np.float64]:
    """For each pattern beside the last move, the teacher's mean chance of playing there."""
    rings, chances = [], []
    for path, topology in lots:
        board = search_boards(topology, 1, plane=True)[0]
        with np.load(path) as lot:
            turns = zip(lot["move"].tolist(), lot["opens"], lot["policy"], strict=True)
        for move, opens, policy in turns:
            if opens:
                clear(board)
            if board["last"] >= 0:
                around = board["ring"][board["last"]]
                empty = around[board["color"][around] == 0]
                rings.append(board["color"][board["ring"][empty]] * board["to_move"] & 3)
                chances.append(policy[empty])
            play(board, move)
    ring = np.concatenate(rings)
    ways = ring, np.roll(ring[:, ::-1], 1, axis=1)
    turned = [np.roll(way, 2 * quarter, axis=1) for way in ways for quarter in range(4)]
    codes = np.concatenate(turned) @ 4 ** np.arange(7, -1, -1)
    played = np.bincount(codes, np.tile(np.concatenate(chances), 8), minlength=1 << 16)
    return played / (np.bincount(codes, minlength=1 << 16) + _DOUBT)
