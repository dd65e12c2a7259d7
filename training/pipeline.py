"""A recipe carried out in a folder. Whatever is there already is kept, so a killed run resumes.

games/        a file for each lot
FORM/         for each round its network, the learner's state and its match; and best.npz
start/        the same for the recipe that this one goes on from
"""

import functools
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.games import save_lot, whole
from training.jobs import Mapper, Pair, SelfPlay, Teaching, run
from training.learner import Learner, export
from training.patterns import learn_patterns
from training.recipes import Lot, Recipe
from training.samples import Samples, read_samples
from training.teacher import KataGo

_RECENCY = 0.75  # a round's share of the batches, against that of the round after it
# From this round on, games are played while the round before is learnt, and so by an older network.
# One that is trained already changes more slowly, so a recipe with a start does so from round 1.
_FIRST_PLAYED_AHEAD = 4


def _check_origin(network: Path, recipe: Recipe) -> None:
    with np.load(network) as saved:
        if not recipe.made(str(saved["recipe"])):
            raise SystemExit(f"{network} comes from another recipe.")


class Pipeline:
    def __init__(self, recipe: Recipe, folder: Path, workers: Mapper, katago: KataGo | None):
        self._recipe, self._workers, self._katago = recipe, workers, katago
        self._folder, self._games, self._rounds = folder, folder / "games", folder / recipe.form
        self._first_played_ahead = 1 if recipe.start else _FIRST_PLAYED_AHEAD
        self._learner = Learner(recipe.form, recipe.seed)
        self._samples = functools.lru_cache(maxsize=512)(self._read)
        self.best = self._rounds / "best.npz"

    def run(self, start: Path | None = None) -> None:
        """`start` is a network from the recipe's start, which is then not trained again."""
        bests = [self._first_network(start)]  # before each round
        for number in tqdm(range(len(self._recipe.rounds)), "Rounds"):
            network, match = self._file(number, "npz"), self._file(number, "json")
            if not network.exists():
                self._teach(number)
                self._play_itself(number, bests[number - (number >= self._first_played_ahead)])
                with ThreadPoolExecutor(1) as beside:
                    playing = beside.submit(self._play_ahead, number + 1, bests[number])
                    self._learn(number)
                    playing.result()
            _check_origin(network, self._recipe)
            if not match.exists():
                self._hold_match(number, bests[number])
            result = json.loads(match.read_text(encoding="utf-8"))
            bests.append(network if 2 * result["wins"] > result["games"] else bests[number])
            with whole(self.best) as partial:
                partial.write_bytes(bests[-1].read_bytes())

    def _first_network(self, start: Path | None) -> Path:
        if not self._recipe.start:
            export(self._learner.network, self._rounds / "untrained.npz", None)
            return self._rounds / "untrained.npz"
        if start:
            _check_origin(start, self._recipe.start)
        else:
            before = Pipeline(
                self._recipe.start, self._folder / "start", self._workers, self._katago
            )
            before.run()
            start = before.best
        self._learner.adopt(start)
        return start

    def _file(self, number: int, suffix: str) -> Path:
        return self._rounds / f"round-{number:02}.{suffix}"

    def _path(self, lot: Lot) -> Path:
        return self._games / f"{lot}.npz"

    def _read(self, lot: Lot) -> Samples:
        topology = lot.board.topology(lot.seed)
        return read_samples(self._path(lot), topology, plane=self._recipe.form == "plane")

    def _play(self, title: str, jobs: Sequence[Teaching | SelfPlay]) -> None:
        played = tqdm(self._workers(run, jobs), title, len(jobs), leave=False)
        for job, games in zip(jobs, played, strict=True):
            save_lot(self._path(job.lot), games)

    def _teach(self, number: int) -> None:
        missing = [lot for lot in self._recipe.taught(number) if not self._path(lot).exists()]
        if self._katago:
            self._play("KataGo", [Teaching(lot, self._katago) for lot in missing])
        elif missing:
            raise SystemExit("This recipe starts from KataGo's games: give --katago PROGRAM MODEL.")

    def _play_itself(self, number: int, best: Path) -> None:
        plan, network = self._recipe.rounds[number], best.read_bytes()
        lots = [lot for lot in self._recipe.self_play(number) if not self._path(lot).exists()]
        self._play("Self-play", [SelfPlay(lot, network, plan) for lot in lots])

    def _play_ahead(self, number: int, best: Path) -> None:
        if self._first_played_ahead <= number < len(self._recipe.rounds):
            self._play_itself(number, best)

    def _hold_match(self, number: int, best: Path) -> None:
        networks = self._file(number, "npz").read_bytes(), best.read_bytes()
        pairs = [
            Pair(board, seed, networks, self._recipe.match_visits)
            for seed, board in enumerate(self._recipe.match, self._recipe.first_seed(number) + 500)
        ]
        wins = sum(tqdm(self._workers(run, pairs), "Match", len(pairs), leave=False))
        result = {"against": best.stem, "wins": wins, "games": 2 * len(pairs)}
        tqdm.write(f"Round {number} won {wins} of {2 * len(pairs)} against {best.stem}")
        with whole(self._file(number, "json")) as partial:
            partial.write_text(json.dumps(result), encoding="utf-8")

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
