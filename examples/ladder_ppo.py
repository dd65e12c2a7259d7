"""Train Stable-Baselines3's masked PPO against a step of the ladder, and rate it in the arena.

    pip install sb3-contrib
    python examples/ladder_ppo.py [--steps 50000] [--games 20]

It leaves ladder_ppo.zip in the current folder. `Agent` is what the arena seats.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO

SIZE, DIMENSION, KOMI = 3, 3, 3.5
MODEL = "ladder_ppo.zip"


class Agent:
    def __init__(self):
        self.model = MaskablePPO.load(MODEL, device="cpu")

    def choose(self, game):
        """The policy sees what the environment showed it: its stones, the other's, its colour."""
        board = game.to_array() * game.to_move
        planes = np.stack([board > 0, board < 0, np.full(board.shape, game.to_move > 0)], axis=-1)
        points = list(game.points())
        mask = np.array([*map(game.is_legal, points), True])
        action, _ = self.model.predict(planes, action_masks=mask, deterministic=True)
        return [*points, None][action]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--games", type=int, default=20, help="against each other player")
    options = parser.parse_args()

    board = {"board_size": SIZE, "dimension": DIMENSION, "komi": KOMI}
    env = gymnasium.make("gos_engine.envs:gos/Go-v0", **board, opponent="step1")
    model = MaskablePPO("MlpPolicy", env, 1e-3, batch_size=256, gamma=1.0, seed=0, device="cpu")
    model.learn(options.steps).save(MODEL)

    players = ["python:ladder_ppo:Agent", "random", "step1", "step2"]
    settings = f"--size {SIZE} --dimension {DIMENSION} --komi {KOMI} --games {options.games}"
    command = [sys.executable, "-m", "gos_engine", "arena", *players, *settings.split()]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.getenv("PYTHONPATH")]))
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": path})


if __name__ == "__main__":
    main()
