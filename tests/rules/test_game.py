import copy
import itertools
import pickle

import numpy as np
import pytest

from gos_engine import Color, Game, GosError, IllegalMove
from tests.rules.diagrams import game_from, stones

KO = """
. X O .
X O . O
. X O .
. . . .
"""
both_ko_rules = pytest.mark.parametrize("ko", ["superko", "simple"])


def refusal(game, point):
    before = dict(game.stones), game.to_move, game.moves
    with pytest.raises(IllegalMove) as raised:
        game.play(point)
    assert (dict(game.stones), game.to_move, game.moves) == before
    assert not game.is_legal(point)
    return raised.value.reason


def test_one_move_captures_every_group_whose_last_liberty_it_takes():
    game = game_from("""
        O . O O X
        X . X X .
    """)
    assert game.play((0, 1)).captured == ((0, 0), (0, 2), (0, 3))
    assert game.stones == stones("""
        . X . . X
        X . X X .
    """)


@pytest.mark.parametrize("dimension", range(1, 12))
def test_an_inner_stone_has_two_liberties_an_axis(dimension):
    game, centre = Game(dimension, 19), (9,) * dimension
    game.pass_turn()
    game.play(centre)
    for axis, step in itertools.product(range(dimension), (-1, 1)):
        assert centre in game.stones
        move = game.play((*centre[:axis], 9 + step, *centre[axis + 1 :]))
        game.pass_turn()
    assert move.captured == (centre,)


def test_the_end_of_a_row_does_not_touch_the_start_of_the_next():
    game = game_from("""
        . X O
        . . .
    """)
    assert game.play((1, 2)).captured == ((0, 2),)


def test_suicide_is_refused_for_a_stone_and_for_a_group():
    game = game_from("""
        . O . X O
        O . O O .
    """)
    assert refusal(game, (0, 0)) == refusal(game, (0, 2)) == "suicide"


@both_ko_rules
def test_a_ko_is_retaken_only_after_a_move_elsewhere(ko):
    game = game_from(KO, ko=ko)
    game.play((1, 2))
    assert refusal(game, (1, 1)) == "ko"
    game.play((3, 0))
    game.play((3, 3))
    assert game.play((1, 1)).captured == ((1, 2),)


@both_ko_rules
def test_undo_brings_a_ko_back_and_forgets_the_undone_position(ko):
    game = game_from(KO, ko=ko)
    game.play((1, 2))
    game.play((3, 0))
    game.undo()
    assert refusal(game, (1, 1)) == "ko"
    game.undo()
    assert game.stones == stones(KO)
    assert game.is_legal((1, 2))


@both_ko_rules
def test_a_snapback_is_not_a_ko(ko):
    diagram = """
        . . X X
        O O X .
        X X . .
    """
    game = game_from(diagram, ko=ko)
    game.play((0, 0))
    assert game.play((0, 1)).captured == ((0, 0),)
    assert len(game.play((0, 0)).captured) == 3


@both_ko_rules
def test_only_superko_forbids_sending_two_and_returning_one(ko):
    diagram = """
        . X . X .
        O O X . .
        . . . . .
    """
    game = game_from(diagram, ko=ko)
    game.play((0, 0))
    assert len(game.play((0, 2)).captured) == 2
    assert game.is_legal((0, 1)) == (ko == "simple")


def test_on_one_point_only_passing_is_legal():
    game = Game(0, 9)
    assert (game.shape, list(game.legal_moves()), game.to_array().shape) == ((), [], ())
    assert refusal(game, ()) == "suicide"
    game.pass_turn()
    game.pass_turn()
    assert (game.outcome.winner, str(game.outcome)) == (Color.WHITE, "W+3.5")


@pytest.mark.parametrize(
    ("point", "reason"),
    [
        ((4, 4), "occupied"),
        ((9, 0), "off_board"),
        ((0, -1), "off_board"),
        ((1, 2, 3), "wrong_dimension"),
        ((1.5, 2), "not_a_point"),
        ("44", "not_a_point"),
        (None, "not_a_point"),
    ],
)
def test_a_refusal_says_why(point, reason):
    game = Game(2, 9)
    game.play(np.array([4, 4]))
    assert refusal(game, point) == reason


def test_two_passes_in_a_row_end_play_until_one_is_undone():
    game = Game(2, 5)
    game.pass_turn()
    game.play((2, 2))
    game.pass_turn()
    assert game.outcome is None
    game.pass_turn()
    assert str(game.outcome) == "W+28.5"
    assert refusal(game, (0, 0)) == "game_over"
    assert list(game.legal_moves()) == []
    game.undo()
    assert game.outcome is None


def test_the_side_to_move_resigns():
    game = Game(2, 9)
    game.play((4, 4))
    game.resign()
    assert (game.outcome.winner, str(game.outcome), len(game.moves)) == (Color.BLACK, "B+R", 1)
    with pytest.raises(IllegalMove):
        game.pass_turn()


def test_area_counts_stones_and_what_only_they_reach():
    game = game_from("""
        . X . O .
        O X . O .
        O X . O .
    """)
    assert (game.score().black, game.score().white) == (3, 8)
    score = game.score(dead=[(1, 0)])
    assert (score.black, score.white, score.winner) == (6, 6, Color.WHITE)
    with pytest.raises(GosError, match="no stone at 0,0"):
        game.score(dead=[(0, 0)])


def test_equal_areas_are_a_draw_without_komi():
    assert game_from(". X O .", komi=0).score().winner is None


def test_the_largest_board_is_scored_exactly_and_never_walked():
    game = Game(11, 25)
    assert next(game.legal_moves()) == (0,) * 11
    for axis in range(11):
        game.play(tuple(int(axis == other) for other in range(11)))
        game.pass_turn()
    assert game.score().black == 25**11
    game.undo()
    game.play((24,) * 11)
    assert (game.score().black, game.score().white) == (12, 1)
    with pytest.raises(GosError, match="at most 268,435,456"):
        game.to_array()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"dimension": 12}, "bad_dimension"),
        ({"dimension": 2.0}, "bad_dimension"),
        ({"size": 0}, "bad_size"),
        ({"size": (9, 26)}, "bad_size"),
        ({"size": "9"}, "bad_size"),
        ({"dimension": 3, "size": (9, 9)}, "bad_side_count"),
        ({"komi": float("nan")}, "bad_komi"),
        ({"komi": "6.5"}, "bad_komi"),
        ({"ko": "none"}, "bad_ko_rule"),
        ({"handicap": 10}, "bad_handicap"),
    ],
)
def test_bad_arguments_are_named(arguments, code):
    with pytest.raises(GosError) as raised:
        Game(**arguments)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_handicap_stones_stand_on_the_star_points_and_white_starts():
    game = Game(2, 19, handicap=5)
    assert set(game.stones) == {(3, 3), (3, 15), (15, 3), (15, 15), (9, 9)}
    assert (game.to_move, game.moves) == (Color.WHITE, [])
    with pytest.raises(GosError, match="no move to take back"):
        game.undo()
    assert len(Game(11, 19, handicap=9).stones) == 9


def test_a_long_game_is_copied_and_pickled_whole():
    game = Game(3, 19)
    for point in itertools.islice(game.legal_moves(), 2000):
        game.play(point)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.stones, twin.moves) == (game.stones, game.moves)
        twin.undo()
        assert len(twin.moves) == len(game.moves) - 1
