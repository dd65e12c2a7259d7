"""The work that can be spread over processes or a cluster. A job holds all that it needs."""

import io
import itertools
import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import numpy as np

from gos_engine.kernels.network import CompiledNetwork
from gos_engine.kernels.search import Search
from gos_engine.kernels.tree import Tuning
from gos_engine.kernels.tuning import tuning_for
from gos_engine.kernels.weights import Weights, load_weights
from training.games import Columns, Turn, columns
from training.gate import wins_of_two
from training.recipes import Board, Lot, Round
from training.self_play import Playing, self_played_game
from training.teacher import KataGo, taught_games

# Not the engine's own tuning, so that retuning that leaves a recipe's result as it is.
_TUNING = Tuning(1.0, 0.4, 0.9, 0.7, 0, 0.1, 1.2)
_NODES_A_VISIT = 100  # room for the tree to be kept over many turns
_FEWEST_NODES = 4000


class Mapper(Protocol):
    def __call__(self, work: Callable[[Any], Any], jobs: Iterable[Any], /) -> Iterator[Any]: ...


def _search(board: Board, seed: int, setting: tuple[Weights, Tuning], visits: int) -> Search:
    nodes = max(_NODES_A_VISIT * visits, _FEWEST_NODES)
    return Search(board.topology(seed), seed=seed, setting=setting, most_nodes=nodes)


class Teaching(NamedTuple):
    lots: tuple[Lot, ...]
    katago: KataGo

    def run(self) -> list[Columns]:
        return [
            columns(taught_games(self.katago, board.shape[0], games, seed))
            for _, board, games, seed in self.lots
        ]


def _play_alone(weights: Weights, game: Playing) -> list[Turn]:
    evaluate = CompiledNetwork(weights, game.topology)
    for leaves in game.questions:
        evaluate(leaves)
    return game.turns


class SelfPlay(NamedTuple):
    lots: tuple[Lot, ...]
    network: bytes
    plan: Round
    device: str | None = None  # PyTorch's; without one, the engine's kernels evaluate

    def run(self) -> list[Columns]:
        weights = load_weights(io.BytesIO(self.network))
        games = (
            self_played_game(
                _search(board, seed, (weights, _TUNING), self.plan.visits),
                self.plan,
                np.random.default_rng([seed, number]),
            )
            for _, board, count, seed in self.lots
            for number in range(count)
        )
        played = (_play_alone(weights, game) for game in games)
        if self.device:
            from training.lockstep import play_together

            played = play_together(weights, list(games), self.device)
        return [
            columns([turn for game in itertools.islice(played, lot.games) for turn in game])
            for lot in self.lots
        ]


class Pair(NamedTuple):
    """Two games of a gate, with the search tuned as it ships."""

    board: Board
    seed: int
    networks: tuple[bytes, bytes]
    visits: int

    def run(self) -> int:
        both = (load_weights(io.BytesIO(network)) for network in self.networks)
        topology = self.board.topology(self.seed)
        settings = ((weights, tuning_for(weights, topology)) for weights in both)
        new, best = (_search(self.board, self.seed, it, self.visits) for it in settings)
        return wins_of_two(new, best, self.visits, self.seed)


def run(job: Teaching | SelfPlay | Pair) -> Any:
    return job.run()


@contextmanager
def local_workers(count: int) -> Iterator[Mapper]:
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn")) as pool:
        yield pool.map


def ray_workers(work: Callable[[Any], Any], jobs: Iterable[Any], /) -> Iterator[Any]:
    """Uses the cluster that this process has joined, whose machines need this repository."""
    import ray

    remote = ray.remote(work)
    return map(ray.get, [remote.remote(job) for job in jobs])
