import itertools

import numpy as np
import pytest

from training.gate import sequential_test


@pytest.mark.parametrize(("strength", "least", "most"), [(0.5, 0, 0.1), (0.6, 0.8, 1)])
def test_the_gate_seldom_passes_an_equal_network_or_fails_a_better_one(strength, least, most):
    matches = np.random.default_rng(1).binomial(2, strength, (1000, 96))
    assert least < np.mean([sequential_test(pairs).passed for pairs in matches]) < most


def test_a_clear_result_ends_the_match_early_and_split_pairs_decide_nothing():
    assert sequential_test(itertools.repeat(2)) == (True, 14, 14)
    assert sequential_test(itertools.repeat(0)) == (False, 0, 10)
    assert sequential_test([1] * 500) == (False, 500, 1000)
