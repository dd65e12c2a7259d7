import numpy as np
import pytest

from gos_engine import Color, Game
from gos_engine.envs import go_v0
from tests.envs.episodes import is_over, random_action, started


def test_the_defaults():
    env = started(go_v0)
    assert env.agents == ["black_0", "white_0"]
    assert env.action_space("black_0").n == 362
    assert env.observation_space("white_0").shape == (19, 19, 3)
    assert env.game.komi == 7.5


def test_each_agent_sees_its_own_stones_first():
    env = started(go_v0, 3, 10, board_size=9)
    black, white = env.observe("black_0"), env.observe("white_0")
    assert np.argwhere(black[..., :2]).tolist() == [[0, 3, 0], [1, 1, 1]]
    assert np.argwhere(white[..., :2]).tolist() == [[0, 3, 1], [1, 1, 0]]
    assert black[..., 2].all()
    assert not white[..., 2].any()


def test_only_the_agent_to_move_has_moves():
    env = started(go_v0, 1, board_size=2)
    assert env.infos["white_0"]["legal_moves"] == [0, 2, 3, 4]
    assert env.infos["black_0"]["legal_moves"] == []
    assert not env.infos["black_0"]["action_mask"].any()


@pytest.mark.parametrize(("komi", "black"), [(8.5, 1), (9, 0), (9.5, -1)])
def test_two_passes_end_the_game_by_area(komi, black):
    env = started(go_v0, 4, 9, 9, board_size=3, komi=komi)
    assert env.rewards == {"black_0": black, "white_0": -black}
    assert all(env.terminations.values())


def test_an_illegal_move_costs_only_its_player():
    env = started(go_v0, 4, 4, board_size=3)
    endings = {}
    for agent in env.agent_iter():
        endings[agent] = env.last()[1:4]
        env.step(None)
    assert endings == {"black_0": (0, True, False), "white_0": (-1, True, False)}


SHAPES = [(), (1,), (5,), (2, 2), (5, 5), (4, 1, 3), (3, 3, 3), (3, 2, 2, 3), (2,) * 5, (13, 11)]


@pytest.mark.parametrize("ko", ["simple", "superko", "situational"])
@pytest.mark.parametrize(
    ("shape", "crystal"), [*((shape, None) for shape in SHAPES), ((7,) * 4, 14), ((19,) * 11, 80)]
)
def test_random_games_follow_the_rules(shape, crystal, ko):
    rng, points = np.random.default_rng(1), list(Game(size=shape, crystal=crystal).points())
    env = go_v0.env(shape, 0.5, len(shape), ko=ko, max_moves=400, crystal=crystal)
    for _ in range(6 if len(points) < 80 else 1):
        env.reset()
        game = Game(len(shape), shape, 0.5, ko, crystal=crystal)
        while not is_over(env):
            observation, *_, info = env.last()
            legal = [game.is_legal(point) for point in points] + [True]
            assert info["action_mask"].tolist() == legal
            assert info["legal_moves"] == np.flatnonzero(legal).tolist()
            own = (observation[..., 0].astype(int) - observation[..., 1]) * game.to_move
            assert own.ravel().tolist() == [game.stones.get(point, 0) for point in points]
            env.step(action := random_action(legal, rng))
            game.play(points[action]) if action < len(points) else game.pass_turn()
        winner = game.outcome.winner if game.outcome else 0
        assert env.rewards == {"black_0": winner * Color.BLACK, "white_0": winner * Color.WHITE}
        assert env.truncations["black_0"] == (game.outcome is None)


@pytest.mark.parametrize(("ko", "allowed"), [("simple", True), ("superko", False)])
def test_only_superko_forbids_a_longer_cycle(ko, allowed):
    # On a line of three: X . . | X . O | X X . | . . O, and X . O would now come round again.
    env = started(go_v0, 0, 2, 1, 2, board_size=3, dimension=1, ko=ko)
    assert (0 in env.infos["black_0"]["legal_moves"]) == allowed
    env.step(0)
    assert env.rewards["black_0"] == (0 if allowed else -1)
