import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from gos_engine import Color, GosError
from gos_engine.players.protocol import Choice


def make(**settings):
    return gymnasium.make("gos_engine.envs:gos/Go-v0", **{"board_size": 5, **settings}).unwrapped


@pytest.mark.parametrize(
    "settings",
    [{}, {"board_size": (3, 3, 2)}, {"board_size": 19, "dimension": 11, "crystal": 40}],
    ids=str,
)
def test_gymnasiums_checker_passes(settings, monkeypatch):
    env = make(screen_height=100, **settings)
    monkeypatch.setitem(env._table.metadata, "render_fps", 1000)
    check_env(env)


@pytest.mark.parametrize("color", ["black", "white"])
def test_masks_and_rewards_follow_the_rules(color):
    env, ours = make(color=color, opponent="random", komi=0.5), Color[color.upper()]
    env.action_space.seed(1)
    rewards = set()
    for seed in range(12):
        observation, info = env.reset(seed=seed)
        terminated = False
        while not terminated:
            game = env.game
            assert game.to_move == ours
            assert np.array_equal(observation[..., 0], game.to_array() == ours)
            legal = [*map(game.is_legal, game.points()), True]
            assert info["action_mask"].tolist() == env.action_masks().tolist() == legal
            action = env.action_space.sample(info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(action)
            assert not truncated
        assert reward == env.game.outcome.winner * ours
        rewards.add(reward)
    assert -1 in rewards


def test_the_colour_is_drawn_for_each_episode():
    env = make()
    assert {env.reset(seed=seed)[0][0, 0, 2] for seed in range(10)} == {True, False}


def test_an_illegal_move_loses_and_the_limit_truncates():
    env = make(color="black", max_moves=3)
    env.reset(seed=1)
    env.step(12)
    twin = copy.deepcopy(env)
    assert env.step(12)[1:4] == (-1, True, False)
    assert twin.step(twin.action_masks().argmax())[1:4] == (0, False, True)
    with pytest.raises(GosError, match="reset"):
        env.step(0)


def test_the_opponents_resignation_is_a_win(monkeypatch):
    monkeypatch.setattr("gos_engine.blocking.choice_of", lambda *_: Choice(resign=True))
    env = make(color="white")
    env.reset()
    assert env.step(0)[1:4] == (1, True, False)
    assert str(env.game.outcome) == "W+R"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"opponent": "pro"}, "is KataGo"), ({"color": 1}, "no colour"), ({"max_moves": 1}, "White")],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(GosError, match=cause):
        make(**settings)
