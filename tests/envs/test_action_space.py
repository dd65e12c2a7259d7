import numpy as np
import pytest
from gymnasium.spaces import Discrete

from gos_engine.envs import go_v6


def spaces():
    return go_v6.env(board_size=3).action_space("black_0"), Discrete(10)


def test_it_draws_what_gymnasium_draws():
    ours, theirs = spaces()
    assert ours == theirs == ours
    ours.seed(5), theirs.seed(5)
    rng = np.random.default_rng(1)
    for share in np.linspace(0, 1, 200):
        mask = (rng.random(10) < share).astype(np.int8)
        drawn, expected = ours.sample(mask), theirs.sample(mask)
        assert (drawn, type(drawn)) == (expected, type(expected))
        assert ours.sample() == theirs.sample()


@pytest.mark.parametrize(
    "mask", [np.ones(10, bool), np.ones(9, np.int8), np.int8([1] * 4 + [2] + [0] * 5), [1] * 10]
)
def test_it_refuses_the_masks_that_gymnasium_refuses(mask):
    for space in spaces():
        with pytest.raises(AssertionError):
            space.sample(mask)
