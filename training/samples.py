"""Lots of games turned into what a network reads, and batches drawn from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.board import clear, play
from gos_engine.kernels.network import judge
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.verdict import new_verdict
from gos_engine.kernels.weights import SHIPPED, load_weights
from gos_engine.rules.topology import Topology

_BOARDS_IN_A_BATCH = 8
_QUICK_STRIDE = 3  # a position without a policy says little that the one before did not


class Samples(NamedTuple):
    """Positions of one board, a row each, with their labels for the side to move."""

    topology: Topology
    features: NDArray[np.int64]
    chain: NDArray[np.int16]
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
    count, size = lot["owners"].shape
    boards, verdict = search_boards(topology, 9), new_verdict(topology, plane=plane)
    board, stack = boards[0], boards[1:]
    no_layers = load_weights(SHIPPED / "plane.npz")
    no_layers["layers"] = 0  # so that `judge` only describes the position
    columns = [np.zeros((count, size), kind) for kind in (np.int64, np.int16, np.bool_)]
    sources = verdict["features"][:size], verdict["chain"][:size], board["color"][:size]
    mover = np.zeros(count, np.int8)
    for row, (move, opens) in enumerate(zip(lot["move"].tolist(), lot["opens"], strict=True)):
        if opens:
            clear(board)
        judge(board, stack, no_layers, verdict)
        mover[row] = board["to_move"]
        for column, source in zip(columns, sources, strict=True):
            column[row] = source
        play(board, move)
    labels = lot["owners"] * mover[:, None], lot["komi"] * mover, lot["lead"] * mover
    win = 0.5 + mover * (lot["win"] - 0.5)
    samples = Samples(topology, *columns, lot["policy"], *labels, win)
    thinned = lot["owners"].any(axis=1) & (np.arange(count) % _QUICK_STRIDE == 0)
    return samples.rows(np.flatnonzero(lot["policy"].any(axis=1) | thinned))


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
