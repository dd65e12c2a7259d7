"""Playouts and search a second from the empty board, beside OpenSpiel's C++ MCTS.

    pip install open_spiel
    python -m benchmarks.playouts [--seconds 1] [--rounds 5]

Contestants take turns in short rounds by the wall clock, and each one's median is reported.
"""

import argparse
import statistics
import time
from collections.abc import Callable

from gos_engine.kernels.search import Search
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box, Point, format_shape

# Works for about the given seconds, and says how many playouts that was.
Work = Callable[[float], int]

SHAPES = [(9, 9), (19, 19), (5, 5, 5), (5, 5, 5, 5)]


def after(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


def prepared(shape: Point, threads: int) -> Search:
    search = Search(Box(shape), threads, seed=1)
    search.set_position(Position(Rules.box(shape, 7.5)))
    return search


def playouts(shape: Point, heavy: bool) -> Work:
    search = prepared(shape, 1)
    return lambda seconds: len(search.endings(1_000_000, after(seconds), heavy=heavy))


def tree_search(shape: Point, threads: int) -> Work:
    search = prepared(shape, threads)

    def work(seconds: float) -> int:
        search.start(0, afresh=True)
        return search.run(None, after(seconds))

    return work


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for shape in SHAPES:
        contestants = {
            "light": playouts(shape, heavy=False),
            "heavy": playouts(shape, heavy=True),
            "search": tree_search(shape, 1),
            "search on two threads": tree_search(shape, 2),
        }
        if len(shape) == 2:
            contestants["OpenSpiel"] = open_spiel_rollouts(shape[0])
        rates = median_rates(contestants, options.seconds, options.rounds)
        print(format_shape(shape), *(f"{name} {rate:,.0f};" for name, rate in rates.items()))
        print(f"  two threads against one: {rates['search on two threads'] / rates['search']:.2f}")
        if "OpenSpiel" in rates:
            print(f"  light against OpenSpiel: {rates['light'] / rates['OpenSpiel']:.1f}")


if __name__ == "__main__":
    main()
