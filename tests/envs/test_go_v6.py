import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.classic.go import go as pettingzoo_go

from gos_engine.envs import go_v6
from tests.envs.episodes import is_over, mask_of, random_action, started


def assert_same_game(ours, theirs, choose):
    ours.reset()
    theirs.reset()
    for agent in theirs.agent_iter():
        for field in (
            "agent_selection",
            "agents",
            "rewards",
            "terminations",
            "truncations",
            "infos",
        ):
            assert getattr(ours, field) == getattr(theirs, field)
        assert ours.last()[1:] == theirs.last()[1:]
        for observer in theirs.possible_agents:
            assert data_equivalence(ours.observe(observer), theirs.observe(observer), exact=True)
        assert agent == ours.agent_selection
        action = None if is_over(theirs) else choose(mask_of(theirs))
        ours.step(action)
        theirs.step(action)
    assert not ours.agents


@pytest.mark.parametrize(
    ("size", "komi", "games"), [(2, 0, 20), (5, 1, 20), (9, 7.5, 4), (19, 7.5, 1)]
)
def test_random_games_match_pettingzoos_at_every_step(size, komi, games):
    ours, theirs = (module.env(board_size=size, komi=komi) for module in (go_v6, pettingzoo_go))
    assert ours.observation_space("black_0") == theirs.observation_space("black_0")
    assert ours.action_space("white_0") == theirs.action_space("white_0")
    rng = np.random.default_rng(size)
    for _ in range(games):
        assert_same_game(ours, theirs, lambda mask: random_action(mask, rng))


def test_illegal_moves_end_the_game_as_in_pettingzoo():
    ours, theirs = go_v6.env(board_size=5), pettingzoo_go.env(board_size=5)
    rng, losers = np.random.default_rng(1), set()
    for _ in range(12):
        assert_same_game(ours, theirs, lambda mask: rng.integers(25))
        losers.add(ours.game.outcome.winner.opponent)
    assert len(losers) == 2


def test_history_runs_back_eight_moves_in_three_dimensions():
    planes = started(go_v6, *range(9), board_size=4, dimension=3).last()[0]["observation"]
    assert planes.shape == (4, 4, 4, 17)
    assert planes.sum(axis=(0, 1, 2)).tolist() == [
        5,
        4,
        4,
        4,
        4,
        3,
        3,
        3,
        3,
        2,
        2,
        2,
        2,
        1,
        1,
        1,
        64,
    ]
