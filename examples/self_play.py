"""Learn Go on a 3x3x3 board by self-play, with numpy alone, until it beats random play.

    python examples/self_play.py [--updates 100] [--seed 0]

A two-layer policy is trained by REINFORCE: moves of the winner become likelier, and moves of the
loser less likely.
"""

import argparse

import numpy as np

from gos_engine.envs import BatchedGo

BOARD = {"board_size": 3, "dimension": 3, "komi": 3.5, "ko": "superko", "max_moves": 120}
POINTS, HIDDEN, GAMES, LEARNING_RATE = 27, 96, 128, 0.003


def new_weights(rng):
    first = rng.normal(0, 0.15, (3 * POINTS, HIDDEN)).astype(np.float32)
    return [first, np.zeros((HIDDEN, POINTS + 1), np.float32)]


def policy(weights, observations, masks):
    """The inputs, the hidden layer, and each action's probability."""
    inputs = observations.reshape(len(masks), -1).astype(np.float32)
    hidden = np.maximum(inputs @ weights[0], 0)
    logits = np.where(masks, hidden @ weights[1], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True)


def sample(odds, rng):
    totals = odds.cumsum(axis=1, dtype=np.float64)
    return (totals > rng.random((len(odds), 1)) * totals[:, -1:]).argmax(axis=1)


def play_games(envs, choose):
    """Play one game in each env. Returns its turns, and each game's result for Black."""
    observations, masks = envs.reset()
    running, results = np.ones(envs.num_envs, bool), np.zeros(envs.num_envs, np.float32)
    turns, color = [], 1
    while running.any():
        actions = choose(observations, masks, color)
        turns.append((np.flatnonzero(running), color, observations, masks, actions))
        observations, masks, rewards, done = envs.step(actions)
        results += running * color * rewards
        running, color = running & ~done, -color
    return turns, results


def self_play(envs, weights, rng):
    """Every move's observation, mask and action, and how much better than usual its player did."""
    turns, results = play_games(
        envs, lambda seen, masks, _: sample(policy(weights, seen, masks)[2], rng)
    )
    advantages = results - results.mean()
    moves = [
        (seen[games], masks[games], actions[games], color * advantages[games])
        for games, color, seen, masks, actions in turns
    ]
    return [np.concatenate(column) for column in zip(*moves, strict=True)]


def learn(weights, scales, observations, masks, actions, advantages):
    """One step of RMSProp up the policy gradient. `scales` is the optimiser's memory."""
    inputs, hidden, probabilities = policy(weights, observations, masks)
    slopes = (np.eye(POINTS + 1, dtype=np.float32)[actions] - probabilities) * advantages[:, None]
    gradients = inputs.T @ (slopes @ weights[1].T * (hidden > 0)), hidden.T @ slopes
    for layer, scale, gradient in zip(weights, scales, gradients, strict=True):
        scale += 0.1 * (gradient**2 - scale)
        layer += LEARNING_RATE * gradient / (np.sqrt(scale) + 1e-6)


def win_rate_against_random(weights, rng, games=1000):
    """Over as many games with Black as with White."""
    learner = np.resize([1, -1], games)

    def choose(observations, masks, color):
        probabilities = policy(weights, observations, masks)[2]
        return sample(np.where((learner == color)[:, None], probabilities, masks), rng)

    _, results = play_games(BatchedGo(games, **BOARD), choose)
    return np.mean(results == learner)


def train(collect, updates, rng):
    """`collect(weights)` gives what `self_play` gives."""
    weights = new_weights(rng)
    scales = [np.zeros_like(layer) for layer in weights]
    for update in range(updates + 1):
        if update:
            learn(weights, scales, *collect(weights))
        if update % 50 == 0 or update == updates:
            rate = win_rate_against_random(weights, rng)
            print(f"After {update} updates it beats random play in {rate:.1%} of games", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--updates", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    envs, rng = BatchedGo(GAMES, **BOARD), np.random.default_rng(options.seed)
    train(lambda weights: self_play(envs, weights, rng), options.updates, rng)


if __name__ == "__main__":
    main()
