"""Driving environments in tests."""

import numpy as np


def random_action(mask, rng):
    return int(rng.choice(np.flatnonzero(mask)))


def mask_of(env):
    observation, *_, info = env.last()
    return (info or observation)["action_mask"]


def started(module, *actions, **settings):
    env = module.env(**settings)
    env.reset()
    for action in actions:
        env.step(action)
    return env


def is_over(env):
    return any(env.terminations.values()) or any(env.truncations.values())
