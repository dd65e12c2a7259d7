import pytest

from gos_engine import IllegalMove
from gos_engine.record.game import cursor_of
from gos_engine.rules.outcome import Outcome, stated_outcome
from tests.rules.diagrams import game_from

TRIPLE_KO = """
    X O . O . O X . X . X O . O
    . X O O . O O X X . X X O O
    . . . . . . . . . . . . . .
"""
ROUND = (0, 2), (0, 7), (0, 12), (0, 1), (0, 6), (0, 11)


def gone_round(game, times):
    for point in ROUND * times:
        game.play(point)
    return game


def test_a_triple_ko_ends_with_no_result_the_second_time_round():
    game = gone_round(game_from(TRIPLE_KO, rules="japanese"), 1)
    assert game.outcome is None
    assert gone_round(game, 1).outcome == Outcome(None, "void") == stated_outcome("Void")
    assert cursor_of(game).kifu.result == "Void"
    with pytest.raises(IllegalMove, match="over"):
        game.pass_turn()
    game.undo()
    assert game.outcome is None


def test_a_count_by_area_knows_no_void_game():
    assert gone_round(game_from(TRIPLE_KO, ko="simple"), 3).outcome is None


def test_sending_two_and_returning_one_cannot_void_a_game():
    game = game_from(". X . X .\nO O X X .\n. . . . .", rules="japanese")
    for _ in range(4):
        for point in (0, 0), (0, 2), (0, 1):
            game.play(point)
        game.pass_turn()
    assert game.outcome is None
