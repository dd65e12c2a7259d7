import pickle
import subprocess
import sys

import numpy as np
import pytest

from gos_engine import Game, GosError
from gos_engine.envs import BatchedGo, go_v0
from tests.envs.episodes import is_over, random_action, started


@pytest.mark.parametrize(
    ("settings", "threads"),
    [
        ({"board_size": 5, "komi": 1}, 1),
        ({"board_size": 9, "ko": "superko"}, 2),
        ({"board_size": 19}, 1),
        ({"board_size": 4, "dimension": 1, "komi": 0, "ko": "superko"}, 3),
        ({"board_size": 3, "dimension": 3, "max_moves": 30}, 2),
        ({"board_size": 2, "dimension": 4}, 9),
        ({"board_size": 7, "dimension": 4, "crystal": 40, "ko": "situational"}, 2),
    ],
)
def test_it_matches_go_v0_through_every_kind_of_ending(settings, threads):
    batch, rng = BatchedGo(5, threads=threads, **settings), np.random.default_rng(1)
    envs = [started(go_v0, **settings) for _ in range(5)]
    observations, masks = batch.reset()
    endings = 0
    for _ in range(400):
        actions = [random_action(mask, rng) for mask in masks]
        actions[0] = rng.integers(masks.shape[1])  # often illegal
        observations, masks, rewards, done = batch.step(actions)
        for number, env in enumerate(envs):
            mover = env.agent_selection
            env.step(actions[number])
            assert (rewards[number], done[number]) == (env.rewards[mover], is_over(env))
            if is_over(env):
                endings += 1
                assert batch.final_scores[number] == env.game.score().margin
                env.reset()
            observation, *_, info = env.last()
            np.testing.assert_array_equal(observations[number], observation, strict=True)
            np.testing.assert_array_equal(masks[number], info["action_mask"], strict=True)
        assert (np.isnan(batch.final_scores) != done).all()
    assert endings > 5


@pytest.mark.parametrize("ko", ["simple", "superko", "situational"])
@pytest.mark.parametrize(("shape", "wrap"), [((4, 4), False), ((3, 4), True), ((2, 2, 3), False)])
def test_masks_follow_the_rules_through_many_captures(shape, wrap, ko):
    batch, rng = BatchedGo(3, shape, ko=ko, wrap=wrap), np.random.default_rng(3)
    games = [Game(size=shape, ko=ko, wrap=wrap) for _ in range(3)]
    points, sizes, masks = list(games[0].points()), set(), batch.reset()[1]
    for _ in range(150):
        actions = (masks * rng.random(masks.shape) + masks - np.eye(len(points) + 1)[-1]).argmax(1)
        _, masks, _, done = batch.step(actions)  # a pass only where nothing else is left
        for number, action in enumerate(actions):
            game = games[number]
            move = game.play(points[action]) if action < len(points) else game.pass_turn()
            sizes.add(len(move.captured))
            if done[number]:
                games[number] = game = Game(size=shape, ko=ko, wrap=wrap)
            assert masks[number].tolist() == [*map(game.is_legal, points), True]
    assert {1, 2, 3} <= sizes


@pytest.mark.parametrize("ko", ["simple", "superko"])
def test_a_copied_game_goes_on_as_its_source_does(ko):
    batch, rng = BatchedGo(4, 4, 0, 1, ko=ko, max_moves=50), np.random.default_rng(2)
    _, masks = batch.reset()
    for _ in range(60):
        for _ in range(3):
            _, masks, _, _ = batch.step([random_action(mask, rng) for mask in masks])
        source, bystander = masks[0], masks[3]
        _, masks = batch.copy(0, [1, 2])
        assert masks.tolist() == [source.tolist()] * 3 + [bystander.tolist()]
        for _ in range(3):
            action = random_action(masks[0], rng)
            results = batch.step([action, action, action, random_action(masks[3], rng)])
            masks = results[1]
            assert all((result[:3] == result[0]).all() for result in results)


def test_games_can_change_places():
    batch = BatchedGo(2, 3)
    batch.reset()
    before = batch.step([0, 1])[0]
    np.testing.assert_array_equal(batch.copy([0, 1], [1, 0])[0], before[::-1])


@pytest.mark.parametrize(
    ("sources", "targets", "cause"),
    [(0, 2, "not 2"), (-1, 0, "not -1"), (0, [1, None], "not None"), ([0, 1], [1], "one source")],
)
def test_a_bad_copy_is_refused(sources, targets, cause):
    batch = BatchedGo(2, 3)
    batch.reset()
    with pytest.raises(GosError, match=cause):
        batch.copy(sources, targets)


@pytest.mark.parametrize("culprit", [None, 0.5, "pass", [2, 3], 2**70, -1, 10])
def test_the_action_at_fault_is_the_one_named(culprit):
    batch = BatchedGo(2, 3)
    batch.reset()
    with pytest.raises(GosError) as caught:
        batch.step([1, culprit])
    assert caught.value.details["value"] == repr(culprit)


def test_returned_arrays_are_never_reused():
    batch = BatchedGo(2, 3)
    first, _ = batch.reset()
    batch.step([0, 1])
    assert not first[..., :2].any()


@pytest.mark.parametrize(
    ("actions", "code"),
    [
        ([0, 10], "env_bad_action"),
        ([0, -1], "env_bad_action"),
        (np.array([0, 2**63], np.uint64), "env_bad_action"),
        ([0.5, 1], "env_bad_action"),
        ([0], "env_action_shape"),
        ([[0], [1]], "env_action_shape"),
    ],
)
def test_bad_actions_move_no_game(actions, code):
    batch = BatchedGo(2, 3)
    batch.reset()
    with pytest.raises(GosError) as caught:
        batch.step(actions)
    assert caught.value.code == code
    assert batch.step(np.array([0, 1], np.uint8))[1].sum() == 18


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((0,), "num_envs"), ((10**9,), "num_envs"), ((1, 19, 7.5, 11), "dense observations")],
)
def test_a_batch_that_cannot_be_held_is_refused(arguments, cause):
    with pytest.raises(GosError, match=cause):
        BatchedGo(*arguments)


def test_it_can_be_pickled_with_its_threads_running():
    batch = BatchedGo(2, 3, threads=2)
    batch.reset()
    batch.step([0, 1])
    assert pickle.loads(pickle.dumps(batch)).step([0, 0])[2].tolist() == [-1, 0]


def test_without_pettingzoo_it_works_and_the_rest_say_what_to_install():
    script = """
import sys
sys.modules["pettingzoo"] = None
from gos_engine.envs import BatchedGo
print(BatchedGo(2, 3).reset()[0].shape)
from gos_engine.envs import go_v0
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "(2, 3, 3, 3)"
    assert 'pip install ".[envs]"' in done.stderr.splitlines()[-1]


def test_a_truncated_game_keeps_its_last_position_for_one_step():
    envs = BatchedGo(num_envs=2, board_size=3, max_moves=3)
    envs.reset()
    for actions in [[4, 0], [0, 0], [8, 2]]:  # the second game ends early, on an illegal move
        envs.step(actions)
    truncated, running = envs.final_observations
    own, other, is_black = (np.flatnonzero(truncated[..., it]).tolist() for it in range(3))
    assert (own, other, is_black, running.any()) == ([0], [4, 8], [], False)
    envs.step([0, 0])
    assert not envs.final_observations.any()


@pytest.mark.parametrize("flag", [True, np.True_])
def test_a_truth_value_is_no_action(flag):
    envs, single = BatchedGo(2, board_size=3), go_v0.env(board_size=3)
    envs.reset()
    single.reset()
    for step, action in [(envs.step, [flag, 4]), (envs.step, [flag, flag]), (single.step, flag)]:
        with pytest.raises(GosError, match="whole number"):
            step(action)
