"""A recipe carried out in a folder. Whatever is there already is kept, so a killed run resumes.

games/        a file for each lot
FORM/         first.npz; for each round its network, the learner's state and any gate; best.npz
start/        the same for the recipe that this one goes on from
"""

import functools
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from gos_engine.kernels.weights import load_weights
from training.games import save_lot, whole
from training.gate import sequential_test
from training.jobs import Mapper, Pair, SelfPlay, Teaching, run
from training.learner import Learner, export
from training.model import Network
from training.patterns import learn_patterns
from training.recipes import Lot, Recipe
from training.samples import Samples, read_samples
from training.teacher import KataGo

_RECENCY = 0.85  # a round's share of the batches, against that of the round after it
# From this round on, games are played while the round before is learnt, and so by an older network.
# One that is trained already changes more slowly, so a recipe with a start does so from round 1.
_FIRST_PLAYED_AHEAD = 4


class Means(NamedTuple):
    """What a run has to work with."""

    workers: Mapper = map
    jobs: int = 1  # how many the workers do at once
    device: str = "cpu"  # PyTorch's. On the processor, self-play uses the faster kernels instead
    katago: KataGo | None = None


def _check_origin(network: Path, recipe: Recipe) -> None:
    with np.load(network) as saved:
        if not recipe.made(str(saved["recipe"])):
            raise SystemExit(f"{network} comes from another recipe.")


def _copy(source: Path, target: Path) -> None:
    with whole(target) as partial:
        partial.write_bytes(source.read_bytes())


class Pipeline:
    def __init__(self, recipe: Recipe, folder: Path, means: Means):
        self._recipe, self._means = recipe, means
        self._folder, self._games, self._rounds = folder, folder / "games", folder / recipe.form
        self._first_played_ahead = 1 if recipe.start else _FIRST_PLAYED_AHEAD
        self._samples = functools.lru_cache(maxsize=512)(self._read)
        self.best = self._rounds / "best.npz"

    def run(self, start: Path | None = None) -> None:
        """`start` is any network to go on from, in place of training the recipe's start."""
        rounds, best = self._recipe.rounds, self._begin(start)
        latest = [best]  # before each round
        for number, plan in enumerate(tqdm(rounds, "Rounds")):
            network = self._file(number, "npz")
            if not network.exists():
                self._teach(number)
                self._play_itself(number, latest[number - (number >= self._first_played_ahead)])
                with ThreadPoolExecutor(1) as beside:
                    playing = beside.submit(self._play_ahead, number + 1, latest[number])
                    self._learn(number)
                    playing.result()
            _check_origin(network, self._recipe)
            latest.append(network)
            if (plan.gated or number + 1 == len(rounds)) and self._passes_gate(number, best):
                best = network
            _copy(best, self.best)

    def _begin(self, start: Path | None) -> Path:
        """Make the learner, and return the file of its first network."""
        recipe, first = self._recipe, self._rounds / "first.npz"
        if recipe.start and not start and not first.exists():
            before = Pipeline(recipe.start, self._folder / "start", self._means)
            before.run()
            start = before.best
        torch.manual_seed(recipe.seed)
        if not first.exists():
            if start:
                self._check_fit(start)
                _copy(start, first)
            else:
                export(Network(recipe.form, recipe.width, recipe.blocks), first, None)
        elif start and start.read_bytes() != first.read_bytes():
            raise SystemExit(f"{self._folder} began from another network than {start}.")
        network = Network.of(load_weights(first))
        torch.manual_seed(recipe.seed)
        network.deepen(recipe.blocks)
        self._learner = Learner(network, self._means.device)
        return first

    def _check_fit(self, start: Path) -> None:
        recipe, network = self._recipe, Network.of(load_weights(start))
        fits = (network.form, network.width) == (recipe.form, recipe.width)
        if not fits or len(network.overviews) > recipe.blocks:
            raise SystemExit(
                f"{start} does not fit: the recipe needs a {recipe.form} network of "
                f"{recipe.width} channels and at most {recipe.blocks} blocks."
            )

    def _file(self, number: int, suffix: str) -> Path:
        return self._rounds / f"round-{number:02}.{suffix}"

    def _path(self, lot: Lot) -> Path:
        return self._games / f"{lot}.npz"

    def _read(self, lot: Lot) -> Samples:
        topology = lot.board.topology(lot.seed)
        return read_samples(self._path(lot), topology, plane=self._recipe.form == "plane")

    def _play(self, title: str, jobs: Sequence[Teaching | SelfPlay]) -> None:
        played = tqdm(self._means.workers(run, jobs), title, len(jobs), leave=False)
        for job, results in zip(jobs, played, strict=True):
            for lot, games in zip(job.lots, results, strict=True):
                save_lot(self._path(lot), games)

    def _teach(self, number: int) -> None:
        missing = [lot for lot in self._recipe.taught(number) if not self._path(lot).exists()]
        if katago := self._means.katago:
            self._play("KataGo", [Teaching((lot,), katago) for lot in missing])
        elif missing:
            raise SystemExit("This recipe starts from KataGo's games: give --katago PROGRAM MODEL.")

    def _play_itself(self, number: int, latest: Path) -> None:
        plan, network = self._recipe.rounds[number], latest.read_bytes()
        lots = tuple(lot for lot in self._recipe.self_play(number) if not self._path(lot).exists())
        device = None if self._means.device == "cpu" else self._means.device
        # An accelerator wants as many games in a batch as can be had.
        count = min(self._means.jobs, len(lots)) if device else len(lots)
        jobs = [SelfPlay(lots[first::count], network, plan, device) for first in range(count)]
        self._play("Self-play", jobs)

    def _play_ahead(self, number: int, latest: Path) -> None:
        if self._first_played_ahead <= number < len(self._recipe.rounds):
            self._play_itself(number, latest)

    def _passes_gate(self, number: int, best: Path) -> bool:
        record, gate = self._file(number, "json"), self._recipe.gate
        if not record.exists():
            networks = self._file(number, "npz").read_bytes(), best.read_bytes()
            seed = self._recipe.first_seed(number) + 500
            pairs = [
                Pair(gate.boards[place % len(gate.boards)], seed + place, networks, gate.visits)
                for place in range(gate.most_pairs)
            ]
            ahead = 4 * self._means.jobs  # at most so many pairs are played in vain
            wins = (
                won
                for first in range(0, len(pairs), ahead)
                for won in self._means.workers(run, pairs[first : first + ahead])
            )
            result = {"against": best.stem} | sequential_test(wins)._asdict()
            tqdm.write(f"The gate of round {number}: {result}")
            with whole(record) as partial:
                partial.write_text(json.dumps(result), encoding="utf-8")
        return bool(json.loads(record.read_text(encoding="utf-8"))["passed"])

    def _learn(self, number: int) -> None:
        recipe, plan, learner = self._recipe, self._recipe.rounds[number], self._learner
        taught = [self._samples(lot) for lot in recipe.taught(number)]
        ages = range(min(plan.window, number + 1))
        own = [(self._samples(lot), age) for age in ages for lot in recipe.self_play(number - age)]
        # A batch takes as many points from each lot that it draws, so lots are weighed in points.
        of_taught = np.array([lot.features.size for lot in taught], float)
        of_own = np.array([lot.features.size * _RECENCY**age for lot, age in own], float)
        shares = np.append(
            of_taught / of_taught.sum() * plan.taught_share,
            of_own / of_own.sum() * (1 - plan.taught_share),
        )
        if number:
            learner.restore(self._file(number - 1, "pt"))
        rng = np.random.default_rng([recipe.seed, number])
        with tqdm(None, "Learning", plan.steps, leave=False) as progress:
            lots, rates = taught + [lot for lot, _ in own], np.linspace(*plan.rates, plan.steps)
            losses = learner.learn(lots, shares / shares.sum(), rates, rng, progress.update)
        tqdm.write(f"Round {number} lost {losses} on policy, ownership, value and lead")
        learner.save(self._file(number, "pt"))
        extra = {}
        if recipe.form == "plane":
            extra["patterns"] = learn_patterns(
                (self._path(lot), lot.board.topology(lot.seed)) for lot in recipe.taught(number)
            )
        export(learner.average.module, self._file(number, "npz"), recipe.so_far(number), **extra)
