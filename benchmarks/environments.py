"""Steps a second of random legal play, with observations and masks, beside the peers.

    pip install open_spiel
    python -m benchmarks.environments [CHECKOUT] [--seconds 0.02] [--rounds 41] [--threads]

Every figure includes choosing the moves and starting new games. Contestants take turns in short
rounds. A rate is the median round's, and a ratio the median of those within a round, which a busy
machine disturbs least. Time is that of the one thread on the processor.

With the folder of another checkout, its environments take the peers' place, each checkout in a
process of its own. `--threads` compares one thread with two by the wall clock, on a large batch and
with the choice of moves left out. It needs two idle cores.
"""

import argparse
import functools
import importlib.util
import multiprocessing
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

# Plays a little, and says how many moves that was.
Play = Callable[[], int]

BATCH = 256
THREADED_BATCH = 2048
BOARDS = (9, 2), (19, 2), (5, 3), (5, 4)
OURS = "go_v0", "go_v6", "BatchedGo", "BatchedGo, superko", "BatchedGo, one game"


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


def ladder_games(size: int, dimension: int) -> Play:
    """A step is the agent's move and Step 1's reply."""
    from gos_engine.envs.single import LadderEnv

    env, rng = LadderEnv(size, dimension=dimension, opponent="step1"), random.Random(1)

    def play() -> int:
        (_, info), steps, over = env.reset(seed=rng.getrandbits(32)), 0, False
        while not over:
            action = rng.choice(info["action_mask"].nonzero()[0].tolist())
            _, _, terminated, truncated, info = env.step(action)
            steps, over = steps + 1, terminated or truncated
        return steps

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


def under_way(size: int, dimension: int, count: int, **settings: Any) -> tuple[Any, np.ndarray]:
    """A batch and its masks. Games start together, so this spreads them over every stage."""
    from gos_engine.envs import BatchedGo

    envs, rng = BatchedGo(count, size, 7.5, dimension, **settings), np.random.default_rng(0)
    _, masks = envs.reset()
    for _ in range(2 * size**dimension):
        masks = envs.step(random_actions(masks, rng))[1]
    return envs, masks


def batched_games(size: int, dimension: int, count: int, **settings: Any) -> Play:
    (envs, masks), rng = under_way(size, dimension, count, **settings), np.random.default_rng(1)

    def play() -> int:
        nonlocal masks
        _, masks, _, _ = envs.step(random_actions(masks, rng))
        return count

    return play


@functools.cache
def contestant(name: str, size: int, dimension: int) -> Play:
    # Imported only now, when this process knows which checkout it measures.
    from pettingzoo.classic.go import go as pettingzoo_go

    from gos_engine.envs import go_v0, go_v6

    play = {
        "go_v0": lambda: aec_games(go_v0.env(size, dimension=dimension)),
        "go_v6": lambda: aec_games(go_v6.env(size, dimension=dimension)),
        "BatchedGo": lambda: batched_games(size, dimension, BATCH),
        "BatchedGo, superko": lambda: batched_games(size, dimension, BATCH, ko="superko"),
        "BatchedGo, one game": lambda: batched_games(size, dimension, 1),
        "Gymnasium, against Step 1": lambda: ladder_games(size, dimension),
        "PettingZoo": lambda: aec_games(pettingzoo_go.env(board_size=size)),
        "go_v6, space.sample": lambda: aec_games(go_v6.env(size), gymnasium_sampler=True),
        "PettingZoo, space.sample": lambda: aec_games(
            pettingzoo_go.env(board_size=size), gymnasium_sampler=True
        ),
        "OpenSpiel": lambda: open_spiel_games(size),
    }[name]()
    play()  # compiles, or loads from the cache
    return play


def rate(name: str, size: int, dimension: int, seconds: float) -> float:
    play = contestant(name, size, dimension)
    began, moves = time.thread_time(), 0
    while (elapsed := time.thread_time() - began) < seconds:
        moves += play()
    return moves / elapsed


def in_turns(entered: dict[Any, Callable[[], float]], rounds: int) -> dict[Any, np.ndarray]:
    results = [[measure() for measure in entered.values()] for _ in range(rounds)]
    return dict(zip(entered, np.array(results).T, strict=True))


def verdict(ratios: np.ndarray, target: float | None) -> str:
    ratio = np.median(ratios)
    met = f", target {target}: {'met' if ratio >= target else 'MISSED'}" if target else ""
    return f"{ratio:.2f}{met}"


# What is divided by what, and the least ratio that we accept.
RATIOS = [
    ("go_v6", "PettingZoo", 40),
    ("go_v6, space.sample", "PettingZoo, space.sample", None),
    ("BatchedGo", "OpenSpiel", 10),
]


def beside_the_peers(seconds: float, rounds: int) -> None:
    peers = ["PettingZoo", "go_v6, space.sample", "PettingZoo, space.sample"]
    if importlib.util.find_spec("pyspiel"):
        peers.append("OpenSpiel")
    else:
        print("OpenSpiel is left out. Install it with: pip install open_spiel")
    for size, dimension in BOARDS:
        names = [*OURS, *(peers if dimension == 2 else [])]
        names += ["Gymnasium, against Step 1"] * (size**dimension <= 125)
        entered = {name: functools.partial(rate, name, size, dimension, seconds) for name in names}
        rates = in_turns(entered, rounds)
        print(f"\n{size}^{dimension}")
        for name, steps in rates.items():
            print(f"  {name:<36}{np.median(steps):>12,.0f}")
        for ours, theirs, target in RATIOS:
            if theirs in rates:
                ratio = rates[ours] / rates[theirs]
                print(f"  {ours} / {theirs}: {verdict(ratio, target)}", flush=True)


def use_checkout(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    import gos_engine

    assert Path(gos_engine.__file__).is_relative_to(folder), f"{folder} is not a checkout"


def beside_a_checkout(other: Path, seconds: float, rounds: int) -> None:
    context = multiprocessing.get_context("spawn")
    with (
        ProcessPoolExecutor(1, context, use_checkout, (Path(__file__).parents[1],)) as here,
        ProcessPoolExecutor(1, context, use_checkout, (other.resolve(),)) as there,
    ):

        def measure(process: ProcessPoolExecutor, *contest: Any) -> float:
            return process.submit(rate, *contest, seconds).result()

        for size, dimension in BOARDS:
            print(f"\n{f'{size}^{dimension}':<24}{'here':>12}{'there':>12}")
            for name in OURS:
                entered = {
                    process: functools.partial(measure, process, name, size, dimension)
                    for process in (here, there)
                }
                ours, theirs = in_turns(entered, rounds).values()
                line = f"  {name:<22}{np.median(ours):>12,.0f}{np.median(theirs):>12,.0f}"
                print(f"{line}  {verdict(ours / theirs, 0.9)}", flush=True)


def stepping(size: int, dimension: int, threads: int, seconds: float) -> Callable[[], float]:
    """Measures the steps a second of a large batch, timing `step` alone."""
    envs, masks = under_way(size, dimension, THREADED_BATCH, threads=threads)
    rng = np.random.default_rng(1)

    def measure() -> float:
        nonlocal masks
        elapsed, moves = 0.0, 0
        while elapsed < seconds:
            actions = random_actions(masks, rng)
            began = time.perf_counter()
            masks = envs.step(actions)[1]
            elapsed, moves = elapsed + time.perf_counter() - began, moves + THREADED_BATCH
        return moves / elapsed

    return measure


def on_two_threads(seconds: float, rounds: int) -> None:
    for size, dimension in BOARDS:
        entered = {threads: stepping(size, dimension, threads, seconds) for threads in (1, 2)}
        one, two = in_turns(entered, rounds).values()
        line = f"{size}^{dimension}: {np.median(one):,.0f} on one thread"
        print(f"{line}, on two: {verdict(two / one, 1.7)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, nargs="?", help="another one, to compare with")
    parser.add_argument("--seconds", type=float, default=0.02, help="of one round")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--threads", action="store_true", help="compare one thread with two")
    options = parser.parse_args()
    if options.threads:
        on_two_threads(options.seconds, options.rounds)
    elif options.checkout:
        beside_a_checkout(options.checkout, options.seconds, options.rounds)
    else:
        beside_the_peers(options.seconds, options.rounds)


if __name__ == "__main__":
    main()
