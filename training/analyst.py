"""Teach the analyst's plane network: python -m training.analyst FOLDER RECORDS PROGRAM MODEL.

It goes on from the opponents' network, which stays as it is. RECORDS is goban-original-games, and
the last two are KataGo's. The games are kept in FOLDER, and the result is FOLDER/analyst.npz.
"""

import argparse
import contextlib
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from gos_engine import GosError, load
from gos_engine.kernels.weights import shipped_weights
from gos_engine.rules.topology import Box
from training.games import columns, save_lot
from training.learner import Learner, export, turned
from training.model import Network, losses, unsteadiness
from training.reviewed import reviewed_games
from training.samples import Samples, read_samples
from training.teacher import KataGo

_GAMES = {19: 8, 9: 40, 13: 6}  # of a lot, from the empty board
_LOTS = {19: 6, 9: 3, 13: 3}
_RECORD_STRIDE = 10  # each lot on 19x19 branches from another tenth of the records
_PAIRS = {19: 8, 9: 8, 13: 2}  # of positions in a batch
_STEPS, _RATE, _STEADINESS = 5000, 0.15, 0.06
_HELD_OUT = ("Nih", "T")  # `benchmarks.reviews` takes its games from these files


def _records(folder: Path) -> Iterator[list[int]]:
    """The even games on 19x19 without a pass, as flat indices."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_HELD_OUT):
            continue
        with contextlib.suppress(GosError), warnings.catch_warnings(action="ignore"):
            game = load(path)
            moves = [it.point for turn, it in enumerate(game.moves) if it.player == (-1) ** turn]
            if game.shape == (19, 19) and len(moves) == len(game.moves) >= 60 and all(moves):
                yield [19 * point[0] + point[1] for point in moves if point]


def _taught(folder: Path, side: int, katago: KataGo, records: list[list[int]]) -> Samples:
    lots = []
    for seed in tqdm(range(_LOTS[side]), f"KataGo on {side}x{side}"):
        if not (path := folder / f"{side}-{seed}.npz").exists():
            openings = records[seed::_RECORD_STRIDE] if side == 19 else []
            save_lot(path, columns(reviewed_games(katago, side, _GAMES[side], openings, seed)))
        lots.append(read_samples(path, Box((side, side)), plane=True))
    _, *labels = zip(*lots, strict=True)
    return Samples(lots[0].topology, *map(np.concatenate, labels))


def steadied(boards: Sequence[Samples], steps: int) -> Network:
    """The few pairs that straddle two games only add noise."""
    learner, rng = Learner(Network.of(shipped_weights("plane"))), np.random.default_rng(1)
    learner.network.coarse = learner.network.lead_moves_owners = True
    for rate in tqdm(np.linspace(_RATE, 0, steps), "Learning"):
        batch = []
        for samples in boards:
            firsts = rng.integers(len(samples.win) - 1, size=_PAIRS[samples.topology.shape[0]])
            pairs = samples.rows(np.add.outer(firsts, [0, 1]).ravel())
            batch.append(turned(pairs, int(rng.integers(8))))
        judged = learner.network(batch)
        loss = losses(judged, batch, "plane").sum() + _STEADINESS * unsteadiness(judged, batch)
        learner.descend(loss, float(rate))
    network: Network = learner.average.module
    return network


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.analyst", description=__doc__)
    for name, kind in [("folder", Path), ("records", Path), ("program", str), ("model", str)]:
        parser.add_argument(name, type=kind)
    options = parser.parse_args()
    katago, records = KataGo(options.program, options.model), list(_records(options.records))
    boards = [_taught(options.folder / "games", side, katago, records) for side in _GAMES]
    recipe = {"games": _GAMES, "lots": _LOTS, "pairs": _PAIRS, "steps": _STEPS, "rate": _RATE}
    export(steadied(boards, _STEPS), options.folder / "analyst.npz", recipe)


if __name__ == "__main__":
    main()
