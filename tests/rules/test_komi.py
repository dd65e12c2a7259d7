import pytest

from gos_engine import Game
from gos_engine.rules.crystal import crystal
from gos_engine.rules.komi import fair_komi
from gos_engine.rules.topology import Box
from gos_engine.storage.config import kifu_from_config


@pytest.mark.parametrize(
    ("size", "area", "japanese", "chinese", "aga"),
    [
        ((19, 19), 6.5, 6.5, 7.5, 7.5),
        ((9, 9), 6.5, 6.5, 7.5, 7.5),
        ((9, 1, 9), 6.5, 6.5, 7.5, 7.5),
        ((8, 8), 3.5, 3.5, 3.5, 3.5),
        ((5, 5, 2), 4.5, 4.5, 4.5, 4.5),
        ((5, 5, 5), 1.5, 1.5, 1.5, 1.5),
        ((3, 3, 3, 3), 1.5, 1.5, 1.5, 1.5),
        ((3, 3, 3), 3.5, 3.5, 3.5, 3.5),  # none is fair
        ((7, 7, 7), 6.5, 6.5, 6.5, 6.5),  # none is known
    ],
)
def test_a_new_game_takes_the_customary_komi_or_the_fair_one(size, area, japanese, chinese, aga):
    komis = [Game(size=size, rules=it).komi for it in ("area", "japanese", "chinese", "aga")]
    assert komis == [area, japanese, chinese, aga]


def test_a_new_game_on_a_crystal_takes_its_estimate():
    game = Game(5, 9, crystal=80, board_seed=7)
    assert game.komi == fair_komi(crystal((9,) * 5, 80, 7)).komi > 6.5


def test_a_handicap_takes_the_place_of_komi():
    assert Game(size=19, rules="chinese", handicap=2).komi == 0.5
    assert Game(size=(5, 5, 2), handicap=2).komi == 0.5


@pytest.mark.parametrize(
    ("config", "komi"),
    [
        ({"dimension": 3, "size": [5, 5, 2]}, 3.5),
        ({"dimension": 4, "size": 3}, 6.5),
        ({"dimension": 2, "size": 19, "format": 2, "rules": {"scoring": "chinese"}}, 6.5),
        ({"dimension": 2, "size": 19, "handicap": 2}, 6.5),
        ({"dimension": 4, "size": 3, "komi": 0}, 0),
    ],
)
def test_a_stored_game_keeps_its_komi_whether_or_not_it_states_one(config, komi):
    assert kifu_from_config(config, pytest.fail).rules.komi == komi


def test_a_box_has_one_fair_komi_however_it_is_turned():
    assert fair_komi(Box((2, 5, 1, 5))) == fair_komi(Box((5, 5, 2)))
    assert fair_komi(Box((5, 5, 2))).measured


def test_a_board_with_no_fair_komi_differs_from_one_of_which_nothing_is_known():
    assert fair_komi(Box((3, 3, 3))) == (None, True)
    assert fair_komi(Box((19,) * 11)) is None


def test_a_crystals_komi_is_an_estimate_that_rises_with_its_best_point():
    crystals = [
        crystal((side,) * n, 80, seed) for n, side in [(5, 9), (11, 19)] for seed in range(5)
    ]
    crystals.sort(key=lambda board: max(len(board.neighbours(at)) for at in range(board.size)))
    komis, measured = zip(*map(fair_komi, crystals), strict=True)
    assert list(komis) == sorted(komis) and komis[0] < komis[-1] < 80 / 3
    assert not any(measured) and {komi % 1 for komi in komis} == {0.5}
