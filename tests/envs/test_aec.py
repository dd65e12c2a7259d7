import copy
import functools
import pickle
import subprocess
import sys

import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo import test as pettingzoo_tests

from gos_engine import Game, GosError, load, save
from gos_engine.envs import go_v0, go_v6
from tests.envs.episodes import is_over, mask_of, random_action, started

pytestmark = pytest.mark.parametrize("module", [go_v0, go_v6], ids=["go_v0", "go_v6"])


def code_of(function, *arguments, **settings):
    with pytest.raises(GosError) as caught:
        function(*arguments, **settings)
    return caught.value.code


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # its advice on style
@pytest.mark.parametrize(("size", "dimension"), [(9, 1), (5, 2), (3, 3), (3, 4)])
def test_pettingzoos_own_tests_pass(module, size, dimension, monkeypatch):
    monkeypatch.setitem(module.raw_env.metadata, "render_fps", 1000)
    make = functools.partial(module.env, size, dimension=dimension, screen_height=200)
    pettingzoo_tests.api_test(make())
    pettingzoo_tests.seed_test(make)
    pettingzoo_tests.render_test(make)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_a_crystal_is_a_list_of_points_with_a_table_of_neighbours(module):
    env = started(module, 5, board_size=19, dimension=11, crystal=80, board_seed=7)
    game = Game(11, 19, crystal=80, board_seed=7)
    points, seen = list(game.points()), env.observe("white_0")
    planes = seen["observation"] if module is go_v6 else seen
    assert planes.shape == (len(points), 17 if module is go_v6 else 3)
    assert np.flatnonzero(planes[:, :2].any(axis=1)).tolist() == [5]
    assert list(env.game.stones) == [points[5]]
    for point, row in zip(points, env.neighbours, strict=True):
        assert [points[action] for action in sorted(row[row >= 0])] == game.neighbours(point)
    pettingzoo_tests.api_test(env)


@pytest.mark.parametrize(
    ("arguments", "dimension", "pixels"),
    [
        ((9, 7.5, "rgb_array"), 2, 800),
        ((9, 7.5, "rgb_array", 90), 2, 90),
        ((3, 7.5, 3, "rgb_array"), 3, 800),
        (((3, 3, 2), 7.5, None, "rgb_array"), 3, 800),
    ],
)
def test_arguments_come_in_pettingzoos_order_or_ours(module, arguments, dimension, pixels):
    env = module.raw_env(*arguments)
    env.reset()
    assert (len(env.game.shape), len(env.render())) == (dimension, pixels)


def test_it_is_registered(module):
    env = pettingzoo.make("aec", f"gos/{module.env.metadata['name']}", board_size=3, max_cycles=1)
    env.reset()
    env.step(0)
    env.step(1)
    assert isinstance(env, module.raw_env)
    assert all(env.truncations.values())


def test_the_move_limit_truncates_without_reward(module):
    env = started(module, 0, 1, 2, board_size=5, max_moves=3)
    assert env.last()[1:4] == (0, False, True)
    assert started(module, 25, 25, board_size=5, max_moves=2).last()[1:4] == (-1, True, False)


def with_read_only_arrays(env):
    """As Ray hands it over."""
    buffers = []
    sent = pickle.dumps(env, 5, buffer_callback=buffers.append)
    return pickle.loads(sent, buffers=[bytes(it) for it in buffers])


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env)), with_read_only_arrays]
)
def test_a_copy_made_mid_game_goes_its_own_way(module, clone):
    env = started(module, 0, 1, 13, board_size=3, dimension=3, ko="superko")
    rng, before = np.random.default_rng(1), env.last()
    twin, played = clone(env), []
    while not is_over(twin):
        twin.step(action := random_action(mask_of(twin), rng))
        played.append((action, twin.last()))
    assert data_equivalence(env.last(), before)
    for action, seen in played:
        env.step(action)
        assert data_equivalence(env.last(), seen)


def test_a_pickled_game_goes_on_in_another_process(module):
    script = (
        "import pickle, sys; env = pickle.load(sys.stdin.buffer); env.step(7); "
        "pickle.dump(env, sys.stdout.buffer)"
    )
    sent = pickle.dumps(started(module, 3, board_size=5))
    back = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True).stdout
    assert data_equivalence(pickle.loads(back).last(), started(module, 3, 7, board_size=5).last())


def test_envs_of_different_sizes_coexist(module):
    envs = [started(module, board_size=size) for size in (5, 19, 9)]
    for action in (0, 1, 2):
        for env in envs:
            env.step(action)
    assert [mask_of(env).sum() for env in envs] == [23, 359, 79]


def test_what_it_returned_outlasts_later_steps_and_a_reset(module):
    env = started(module, 4, board_size=3)
    seen = env.last()
    kept = copy.deepcopy(seen)
    env.step(0)
    env.reset()
    assert data_equivalence(seen, kept)
    assert data_equivalence(env.last(), started(module, board_size=3).last())


def test_the_agents_take_turns_up_to_a_limit(module):
    env = started(module, board_size=3)
    turns = env.agent_iter(3)
    for action, agent in enumerate(turns):
        assert agent == env.possible_agents[action % 2]
        env.step(action)
    assert (len(env.game.moves), list(turns)) == (3, ["white_0"] * 3)


def test_writing_on_what_it_returns_does_not_change_the_game(module):
    env = started(module, 4, board_size=3)
    observation = env.last()[0]
    (observation["observation"] if module is go_v6 else observation)[...] = 1
    mask_of(env)[:] = 0
    env.step(0)
    assert data_equivalence(env.last(), started(module, 4, 0, board_size=3).last())


@pytest.mark.parametrize(("last", "result"), [((27, 27), "W+7.5"), ((0,), "W+R"), ((), "None")])
def test_an_episode_is_saved_as_a_game_folder(module, tmp_path, last, result):
    env = started(module, 0, 14, *last, board_size=3, dimension=3)
    save(env.unwrapped.game, tmp_path / "episode")
    game = load(tmp_path / "episode")
    assert dict(game.stones) == {(0, 0, 0): 1, (1, 1, 2): -1}
    assert str(game.outcome) == result


@pytest.mark.parametrize("action", [-1, 10, 2**70, 1.0, None, "pass", np.array([1, 2])])
def test_an_action_out_of_range_is_an_error_and_changes_nothing(module, action):
    env = started(module, board_size=3)
    assert code_of(env.step, action) == "env_bad_action"
    env.step(np.array(9))
    assert env.agent_selection == "white_0"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"dimension": 11}, "env_too_large"),
        ({"dimension": 12}, "bad_dimension"),
        ({"board_size": 0}, "bad_size"),
        ({"komi": float("nan")}, "bad_komi"),
        ({"ko": "none"}, "bad_ko_rule"),
        ({"max_moves": 0}, "env_bad_count"),
        ({"crystal": 40}, "no_crystal"),
        ({"board_seed": 1}, "seed_without_crystal"),
        ({"render_mode": "film"}, "env_render_mode"),
    ],
)
def test_bad_settings_are_refused(module, settings, code):
    assert code_of(module.env, **settings) == code


def test_it_must_be_reset_first(module):
    env = module.env(3)
    calls = [(env.step, 0), (env.observe, "black_0"), (env.last,), (env.render,), (env.agent_iter,)]
    assert {code_of(*call) for call in calls} == {"env_not_reset"}
    env.reset()
    assert code_of(env.observe, "player_1") == "env_bad_agent"
