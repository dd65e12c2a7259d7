from gos_engine.analysis.builtin.komi import fair_komi
from gos_engine.rules.crystal import crystal
from gos_engine.rules.topology import Box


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
