"""The learner of self_play.py, with its games collected by Ray actors.

    pip install ray
    python examples/ray_self_play.py [--actors 2] [--updates 100] [--address HOST:PORT]

Without an address it starts a Ray of its own on this machine. On a cluster, every node needs
gos-engine installed. The code of these two examples travels with the actors.
"""

import argparse
import contextlib
import os
import site
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import self_play

from gos_engine.envs import BatchedGo


class Collector:
    def __init__(self, seed):
        self.envs = BatchedGo(self_play.GAMES, **self_play.BOARD)
        self.rng = np.random.default_rng(seed)

    def collect(self, weights):
        return self_play.self_play(self.envs, weights, self.rng)


@contextlib.contextmanager
def local_ray(cpus):
    """A Ray on the loopback interface that contacts no other host. Yields its address."""
    # Despite its name, this keeps Ray to loopback on every system. Ray reads it on import.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    import ray

    with tempfile.TemporaryDirectory() as home:
        # Even with statistics off, Ray asks the clouds' metadata addresses where it is running,
        # unless it finds this file in its home.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        moved = {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
        with mock.patch.dict(os.environ, moved):
            # "local" never joins a cluster that RAY_ADDRESS names or that already runs here.
            context = ray.init(address="local", num_cpus=cpus, include_dashboard=False)
        with context:
            yield context.address_info["address"]


def train_with_actors(actors, updates, seed):
    import ray

    ray.cloudpickle.register_pickle_by_value(self_play)
    own_seed, *seeds = np.random.SeedSequence(seed).spawn(actors + 1)
    collectors = [ray.remote(num_cpus=1)(Collector).remote(seed) for seed in seeds]
    moves = 0

    def collect(weights):
        nonlocal moves
        shared = ray.put(weights)
        batches = ray.get([collector.collect.remote(shared) for collector in collectors])
        columns = [np.concatenate(column) for column in zip(*batches, strict=True)]
        moves += len(columns[0])
        return columns

    self_play.train(collect, updates, np.random.default_rng(own_seed))
    print(f"{actors} actors collected {moves:,} moves")


def cluster(address):
    import ray

    return ray.init(address=address)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--address", help="of a running Ray cluster")
    parser.add_argument("--actors", type=int, default=2)
    parser.add_argument("--updates", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.actors < 1:
        parser.error("--actors must be at least 1")
    with cluster(options.address) if options.address else local_ray(options.actors):
        train_with_actors(options.actors, options.updates, options.seed)


if __name__ == "__main__":
    main()
