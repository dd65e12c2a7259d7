"""Lots of games turned into what a network reads, and batches drawn from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import clear, play
from gos_engine.kernels.features import describe
from gos_engine.kernels.leaves import LEAF, Leaves
from gos_engine.kernels.tactics import search_boards
from gos_engine.rules.topology import Topology

_BOARDS_IN_A_BATCH = 8


class Positions(NamedTuple):
    """Of one board, a row each, as a network reads them."""

    topology: Topology
    features: NDArray[np.int64]
    tallies: NDArray[np.int8]
    sets: NDArray[np.int16]


def positions_of(leaves: Leaves, topology: Topology) -> Positions:
    """Views, and no copies."""
    size = topology.size
    features, tallies, sets = (leaves[name] for name in Positions._fields[1:])
    return Positions(topology, features[:, :size], tallies[:, :size], sets[:, :, :size])


class Samples(NamedTuple):
    """`Positions`, with their labels for the side to move."""

    topology: Topology
    features: NDArray[np.int64]
    tallies: NDArray[np.int8]
    sets: NDArray[np.int16]
    occupied: NDArray[np.bool_]
    policy: NDArray[np.float16]
    owners: NDArray[np.float16]
    komi: NDArray[np.float32]
    lead: NDArray[np.float32]
    win: NDArray[np.float32]

    def rows(self, chosen: NDArray[np.intp]) -> "Samples":
        return Samples(self.topology, *(column[chosen] for column in self[1:]))


def read_samples(path: Path, topology: Topology, *, plane: bool) -> Samples:
    with np.load(path) as saved:
        lot = dict(saved)
    size, kept = topology.size, lot["policy"].any(axis=1)
    boards, leaves = search_boards(topology, 9, plane=plane), np.zeros(1, LEAF)
    board, stack, leaf = boards[0], boards[1:], leaves[0]
    _, *sources = positions_of(leaves, topology)
    sources += [board["color"][None, :size], boards["to_move"][:1]]
    columns = [np.zeros((kept.sum(), *source.shape[1:]), source.dtype) for source in sources]
    row = 0
    for move, opens, is_kept in zip(lot["move"].tolist(), lot["opens"], kept, strict=True):
        if opens:
            clear(board)
        if is_kept:
            describe(board, stack, leaf)
            for column, source in zip(columns, sources, strict=True):
                column[row] = source[0]
            row += 1
        play(board, move)
    *read, colors, mover = columns
    mover, lot = mover.astype(np.int8), {name: column[kept] for name, column in lot.items()}
    labels = lot["owners"] * mover[:, None], lot["komi"] * mover, lot["lead"] * mover
    win = 0.5 + mover * (lot["win"] - 0.5)
    return Samples(topology, *read, colors != 0, lot["policy"], *labels, win)


def draw_batch(
    lots: Sequence[Samples], shares: NDArray[np.float64], points: int, rng: np.random.Generator
) -> list[Samples]:
    """About so many points in all, from several lots that are chosen by their shares."""
    batch = []
    for number in rng.choice(len(lots), _BOARDS_IN_A_BATCH, p=shares):
        lot = lots[number]
        count = max(round(points / _BOARDS_IN_A_BATCH / lot.topology.size), 1)
        batch.append(lot.rows(rng.integers(len(lot.win), size=count)))
    return batch
