"""Playouts and search a second from the empty board, beside OpenSpiel's C++ MCTS.

    pip install open_spiel
    python -m benchmarks.playouts [CHECKOUT] [--seconds 1] [--rounds 5] [--weights FILE]

Contestants take turns in short rounds by the wall clock, and each one's median is reported. With
the folder of another checkout, the two searches are compared instead, each in a process of its own.
"""

import argparse
import functools
import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.environments import use_checkout

if TYPE_CHECKING:
    from gos_engine.kernels.search import Search

Point = tuple[int, ...]
# Works for about the given seconds, and says how many playouts that was.
Work = Callable[[float], int]

SHAPES = [(9, 9), (19, 19), (5, 5, 5), (5, 5, 5, 5)]


def after(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


@functools.cache
def prepared(shape: Point, threads: int, weights: Path | None = None) -> "Search":
    # Imported only now, when this process knows which checkout it measures.
    from gos_engine.kernels.search import Search
    from gos_engine.kernels.tuning import best_setting
    from gos_engine.kernels.weights import load_weights
    from gos_engine.rules.position import Position
    from gos_engine.rules.rules import Rules

    rules = Rules.box(shape, 7.5)
    shipped, tuning = best_setting(rules.topology)
    setting = load_weights(weights) if weights and len(shape) > 2 else shipped, tuning
    search = Search(rules.topology, threads, seed=1, setting=setting)
    search.set_position(Position(rules))
    return search


def playouts(shape: Point, heavy: bool) -> Work:
    search = prepared(shape, 1)
    return lambda seconds: len(search.endings(1_000_000, after(seconds), heavy=heavy))


def visits(shape: Point, threads: int, weights: Path | None, seconds: float) -> int:
    search = prepared(shape, threads, weights)
    search.start(0, afresh=True)
    return search.run(None, after(seconds))


def open_spiel_rollouts(size: int) -> Work:
    """Many rollouts a leaf, so that nearly none of its time goes to the tree or to Python."""
    import pyspiel

    game, rollouts, leaves = pyspiel.load_game("go", {"board_size": size, "komi": 7.5}), 20, 10
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, leaves, 1000, False, 1, False)

    def work(seconds: float) -> int:
        done, interrupted = 0, after(seconds)
        while not interrupted():
            done += rollouts * bot.mcts_search(game.new_initial_state()).explore_count
        return done

    return work


def median_rates(contestants: dict[str, Work], seconds: float, rounds: int) -> dict[str, float]:
    rates: dict[str, list[float]] = {name: [] for name in contestants}
    for work in contestants.values():
        work(0.01)  # loads the compiled code
    for _ in range(rounds):
        for name, work in contestants.items():
            start = time.perf_counter()
            rates[name].append(work(seconds) / (time.perf_counter() - start))
    return {name: statistics.median(each) for name, each in rates.items()}


def beside_a_checkout(options: argparse.Namespace) -> None:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, use_checkout, (options.checkout.resolve(),)) as other:

        def there(shape: Point, seconds: float) -> int:
            return other.submit(visits, shape, 1, None, seconds).result()

        for shape in SHAPES:
            contestants = {
                "here": functools.partial(visits, shape, 1, options.weights),
                "there": functools.partial(there, shape),
            }
            ours, theirs = median_rates(contestants, options.seconds, options.rounds).values()
            print(f"{shape}: {ours:,.0f} visits here, {theirs:,.0f} there: {ours / theirs:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("checkout", type=Path, nargs="?", help="another one, to compare with")
    parser.add_argument("--weights", type=Path, help="a graph network, in place of the shipped one")
    options = parser.parse_args()
    if options.checkout:
        beside_a_checkout(options)
        return
    for shape in SHAPES:
        contestants = {
            "light": playouts(shape, heavy=False),
            "heavy": playouts(shape, heavy=True),
            "search": functools.partial(visits, shape, 1, options.weights),
            "search on two threads": functools.partial(visits, shape, 2, options.weights),
        }
        if len(shape) == 2:
            contestants["OpenSpiel"] = open_spiel_rollouts(shape[0])
        rates = median_rates(contestants, options.seconds, options.rounds)
        print(shape, *(f"{name} {rate:,.0f};" for name, rate in rates.items()))
        print(f"  two threads against one: {rates['search on two threads'] / rates['search']:.2f}")
        if "OpenSpiel" in rates:
            print(f"  light against OpenSpiel: {rates['light'] / rates['OpenSpiel']:.1f}")


if __name__ == "__main__":
    main()
