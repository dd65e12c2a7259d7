"""Steps a second of random legal play, with observations and masks, beside the peers.

    pip install open_spiel
    python -m benchmarks.environments [--seconds 0.5] [--rounds 5]

Every figure includes choosing the moves and starting new games. Contestants take turns in short
rounds, and each one's median round is reported. Time is that of the one thread on the processor,
except for the large batches, which compare one thread with two by the wall clock.
"""

import argparse
import importlib.util
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from pettingzoo.classic.go import go as pettingzoo_go

from gos_engine.envs import BatchedGo, go_v0, go_v6

# Plays a little, and says how many moves that was.
Play = Callable[[], int]

BATCH = 256
THREADED_BATCH = 2048


def aec_games(env: Any, *, gymnasium_sampler: bool = False) -> Play:
    rng = random.Random(1)

    def play() -> int:
        moves = 0
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, info = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            mask = (info or observation)["action_mask"]
            if gymnasium_sampler:
                env.step(env.action_space(agent).sample(mask))
            else:
                legal = mask.nonzero()[0]
                env.step(int(legal[int(rng.random() * len(legal))]))
            moves += 1
        return moves

    return play


def open_spiel_games(size: int) -> Play:
    """Its fastest route: one reused observation buffer, and its list of legal moves as the mask."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("go", {"board_size": size, "komi": 7.5})
    observation, rng = make_observation(game), random.Random(1)

    def play() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            observation.set_from(state, state.current_player())
            legal = state.legal_actions()
            state.apply_action(legal[int(rng.random() * len(legal))])
            moves += 1
        return moves

    return play


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A uniformly random legal action from each row."""
    counts = masks.sum(axis=1, dtype=np.int32)
    picks = counts.cumsum() - counts + (rng.random(len(masks)) * counts).astype(np.int32)
    return np.flatnonzero(masks.view(bool))[picks] % masks.shape[1]


def batched_games(size: int, dimension: int, count: int, threads: int = 1) -> Play:
    envs, rng = BatchedGo(count, size, 7.5, dimension, threads=threads), np.random.default_rng(1)
    _, masks = envs.reset()

    def play() -> int:
        nonlocal masks
        _, masks, _, _ = envs.step(random_actions(masks, rng))
        return count

    # Games start together. This spreads them over every stage, as in a long run.
    for _ in range(2 * size**dimension):
        play()
    return play


def rate(name: str, play: Play, seconds: float) -> float:
    clock = time.perf_counter if "large batch" in name else time.thread_time
    began, moves = clock(), 0
    while (elapsed := clock() - began) < seconds:
        moves += play()
    return moves / elapsed


def contestants(size: int, dimension: int) -> dict[str, Play]:
    entered = {
        "go_v0": aec_games(go_v0.env(size, dimension=dimension)),
        "go_v6": aec_games(go_v6.env(size, dimension=dimension)),
        "BatchedGo": batched_games(size, dimension, BATCH),
        "BatchedGo, large batch": batched_games(size, dimension, THREADED_BATCH),
        "BatchedGo, large batch, 2 threads": batched_games(size, dimension, THREADED_BATCH, 2),
    }
    if dimension == 2:
        ours, theirs = go_v6.env(size), pettingzoo_go.env(board_size=size)
        entered["PettingZoo"] = aec_games(theirs)
        entered["go_v6, space.sample"] = aec_games(ours, gymnasium_sampler=True)
        entered["PettingZoo, space.sample"] = aec_games(theirs, gymnasium_sampler=True)
        if importlib.util.find_spec("pyspiel"):
            entered["OpenSpiel"] = open_spiel_games(size)
    return entered


# What is divided by what, and the least ratio that we accept.
RATIOS = [
    ("go_v6", "PettingZoo", 10),
    ("go_v6, space.sample", "PettingZoo, space.sample", None),
    ("BatchedGo", "OpenSpiel", 3),
    ("BatchedGo, large batch, 2 threads", "BatchedGo, large batch", None),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="of one round")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not importlib.util.find_spec("pyspiel"):
        print("OpenSpiel is left out. Install it with: pip install open_spiel")
    for size, dimension in ((9, 2), (19, 2), (5, 3), (5, 4)):
        entered = contestants(size, dimension)
        for play in entered.values():
            play()  # compiles, or loads from the cache
        rounds = [
            {name: rate(name, play, options.seconds) for name, play in entered.items()}
            for _ in range(options.rounds)
        ]
        rates = {name: statistics.median(each[name] for each in rounds) for name in entered}
        print(f"\n{size}^{dimension}")
        for name, steps in rates.items():
            print(f"  {name:<36}{steps:>12,.0f}")
        for ours, theirs, target in RATIOS:
            if theirs in rates:
                ratio = rates[ours] / rates[theirs]
                verdict = (
                    f", target {target}: {'met' if ratio >= target else 'MISSED'}" if target else ""
                )
                print(f"  {ours} / {theirs}: {ratio:.1f}{verdict}", flush=True)


if __name__ == "__main__":
    main()
