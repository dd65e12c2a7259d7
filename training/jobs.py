"""The work that can be spread over processes or a cluster. A job holds all that it needs."""

import io
import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from gos_engine.kernels.search import Search
from gos_engine.kernels.tree import Tuning
from gos_engine.kernels.weights import load_weights
from gos_engine.rules.topology import Topology
from training.games import columns
from training.gate import wins_of_two
from training.recipes import Board, Lot, Round
from training.self_play import self_played_game
from training.teacher import KataGo, taught_games

# Not the engine's own tuning, so that retuning that leaves a recipe's result as it is.
_TUNING = Tuning(1.0, 0.4, 0.9, 0.7, 0.1, 0, 1, 1.2)


class Mapper(Protocol):
    def __call__(self, work: Callable[[Any], Any], jobs: Iterable[Any], /) -> Iterator[Any]: ...


def _search(topology: Topology, network: bytes, share: float, seed: int) -> Search:
    setting = load_weights(io.BytesIO(network)), _TUNING._replace(network_share=share)
    return Search(topology, seed=seed, setting=setting)


class Teaching(NamedTuple):
    lot: Lot
    katago: KataGo

    def run(self) -> dict[str, NDArray[np.generic]]:
        _, board, games, seed = self.lot
        return columns(taught_games(self.katago, board.shape[0], games, seed))


class SelfPlay(NamedTuple):
    lot: Lot
    network: bytes
    plan: Round

    def run(self) -> dict[str, NDArray[np.generic]]:
        _, board, games, seed = self.lot
        search = _search(board.topology(seed), self.network, self.plan.network_share, seed)
        rng = np.random.default_rng(seed)
        played = [self_played_game(search, self.plan, rng) for _ in range(games)]
        return columns([turn for game in played for turn in game])


class Pair(NamedTuple):
    """Two games of a match."""

    board: Board
    seed: int
    networks: tuple[bytes, bytes]
    visits: int

    def run(self) -> int:
        topology = self.board.topology(self.seed)
        new, best = (_search(topology, network, 1.0, self.seed) for network in self.networks)
        return wins_of_two((new, self.visits), (best, self.visits), self.seed)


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
