import math

import numpy as np
import pytest

from gos_engine.arena.rating import Rating, ratings


def elo(share):
    return 400 * math.log10(share / (1 - share))


def test_a_match_gives_the_elo_of_its_score_with_one_more_draw():
    anchor, player = ratings(np.array([[0, 25], [75, 0]]), {0: 1000})
    assert anchor == Rating(1000, (1000, 1000), fixed=True)
    assert player.elo == round(1000 + elo(75.5 / 101))
    for end in player.interval:
        share = 1 / (1 + 10 ** ((1000 - end) / 400))
        drop = 75 * math.log(0.75 / share) + 25 * math.log(0.25 / (1 - share))
        assert 2 * drop == pytest.approx(3.841, abs=0.1)


def test_a_clean_sweep_bounds_one_side_only():
    _, winner, loser = ratings(np.array([[0, 0, 10], [10, 0, 10], [0, 0, 0]]), {0: 0})
    bound = elo(math.exp(-1.9207 / 10))
    assert winner.interval[1] is loser.interval[0] is None
    assert 0 < winner.interval[0] == pytest.approx(bound, abs=10)
    assert loser.elo < loser.interval[1] < 0 < winner.interval[0] < winner.elo


def test_a_player_whom_no_game_ties_to_the_scale_has_no_rating():
    points = np.zeros((5, 5))
    points[0, 1] = points[1, 0] = points[2, 3] = points[3, 2] = 3
    assert [it.elo for it in ratings(points, {0: 500})] == [500, 500, None, None, None]


def test_a_far_stronger_opponent_does_not_lift_a_rating():
    near = np.array([[0, 10, 0], [10, 0, 0], [20, 20, 0]])
    assert ratings(near, {0: 0, 2: 3000})[1].elo == pytest.approx(0, abs=10)


def test_the_intervals_hold_the_true_rating_in_about_19_tournaments_of_20():
    rng, truth, held = np.random.default_rng(1), np.array([0, 150, 400, 700]), []
    chances = 1 / (1 + 10 ** ((truth[None] - truth[:, None]) / 400))
    for _ in range(60):
        won = np.triu(rng.binomial(10, chances), 1)
        found = ratings(won + np.triu(10 - won, 1).T, {0: 0})
        for rating, true in zip(found[1:], truth[1:], strict=True):
            low, high = rating.interval
            low, high = -math.inf if low is None else low, math.inf if high is None else high
            assert low <= rating.elo <= high
            held.append(low <= true <= high)
    assert 0.9 < np.mean(held) < 0.99
