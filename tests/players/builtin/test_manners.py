import asyncio

import pytest

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.players.protocol import LEVELS, Choice
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.builtin.positions import choice_of, drawn, marked, player_of, set_up

SEARCHING = ["normal", "hard", "master"]

FINISHED = """
    . . . X X O O . .
    . X . X O O . O .
    . . X X X O . . .
    X X . . X O O O O
    . X X X X O . . .
    . . . . X O . O .
    X X X X X O O O O
    . X . . X O . . .
    . X . . X O . O .
"""


@pytest.mark.parametrize("komi", [0.5, 9.5], ids=["black wins", "white wins"])
@pytest.mark.parametrize("passer", Color)
@pytest.mark.parametrize("level", LEVELS)
def test_answers_a_pass_with_a_pass_when_the_game_is_over(level, passer, komi):
    position = drawn(FINISHED, passer, komi)
    position.play(None)
    assert choice_of(level, position) == Choice()


@pytest.mark.parametrize("level", LEVELS)
def test_passes_first_rather_than_fill_its_own_territory(level):
    assert choice_of(level, drawn(FINISHED)) == Choice()


@pytest.mark.parametrize("level", LEVELS)
def test_plays_on_after_a_pass_in_the_opening(level):
    position = Position(Rules.box((9, 9), 6.5))
    for point in (4, 4), (2, 2), None:
        position.play(point)
    assert choice_of(level, position).point is not None


WITH_A_DEAD_STONE = FINISHED.replace(". . . . X O . O .", ". * o * X O . O .")


@pytest.mark.parametrize("level", SEARCHING)
def test_captures_a_dead_stone_only_if_the_referee_would_count_it(level):
    position = drawn(WITH_A_DEAD_STONE, Color.WHITE, komi=5.5)
    position.play(None)
    assert choice_of(level, position).point in marked(WITH_A_DEAD_STONE, "*")
    player = player_of(level)
    player.clears_dead = False
    assert asyncio.run(player.choose(position)) == Choice()


@pytest.mark.parametrize("level", SEARCHING)
def test_resigns_a_hopeless_game(level):
    assert choice_of(level, drawn(FINISHED, komi=40.5)).resign


OPENED = """
    . . . . . . . . .
    . . . X . . . . .
    . . X X O . O . .
    . . . X O . . . .
    . . X O . . . . .
    . . X X O . . X .
    . X . X O . X O .
    . . . . . . O . .
    . . . . . . . . .
"""


@pytest.mark.parametrize("level", SEARCHING)
def test_does_not_resign_a_small_board_in_its_opening(level):
    assert choice_of(level, drawn(OPENED, komi=70.5)).point is not None


@pytest.mark.parametrize("level", SEARCHING)
def test_does_not_resign_over_a_handicap(level):
    position = cursor_of(Game(2, 19, handicap=9)).position
    assert choice_of(level, position).point is not None


@pytest.mark.parametrize("level", LEVELS)
def test_lets_a_game_on_a_huge_board_end(level):
    position = set_up((19,) * 11, {(9,) * 11: 1, (3,) * 11: -1}, komi=6.5)
    position.play(None)
    assert choice_of(level, position) == Choice()


WEAK_AND_STRONG = ["step1", "easy", "step5", "normal", "hard"]


def against_passes(player, position, most):
    """The player's choices while its opponent only passes, until the game ends."""
    choices = []
    while not position.ended:
        assert len(choices) < most, "the game does not end"
        position.play(None)
        if not position.ended:
            choices.append(asyncio.run(player.choose(position.copy())))
            position.play(choices[-1].point)
    return choices


@pytest.mark.parametrize(
    ("dimension", "size", "rules"),
    [
        (4, 7, "area"),
        (4, 9, "aga"),
        (11, 3, "chinese"),
        (11, 19, "area"),
        (4, 7, "japanese"),
        (3, 12, "japanese"),
    ],
)
def test_a_corner_point_and_passes_do_not_win_on_a_huge_board(dimension, size, rules):
    game = Game(dimension, size, rules=rules)
    position, player = cursor_of(game).position, player_of("master")
    for point in game.neighbours((0,) * dimension):
        position.play([size // 2 + at for at in point])
        position.play(point)
    position.play(asyncio.run(player.choose(position.copy())).point)
    assert position.tally().holdings[Color.WHITE].territory == 1
    against_passes(player, position, 40)
    assert position.score(asyncio.run(dead_stones(position))).winner == Color.BLACK


WIPED_OUT = """
    . . . . . . . . .
    . X X . . X . X .
    . X O X . X O X .
    . X O X . X O . .
    X X O . X X O X .
    . . . . X . . X .
    . X X O X . X X .
    . . X O X O O X .
    . X . X X . . X .
"""


@pytest.mark.parametrize("rules", ["area", "japanese"])
@pytest.mark.parametrize("level", WEAK_AND_STRONG)
def test_does_not_drag_out_a_lost_game(level, rules):
    position = drawn(WIPED_OUT, rules=rules)
    position.turn = position.turn._replace(black_captures=18)
    assert against_passes(player_of(level), position, 3)[-1] == Choice()


CAPTURABLE = FINISHED.replace(". X . . X O . O .", "O X . . X O . O .").replace(
    ". X . . X O . . .", ". X . . X O . . X"
)


@pytest.mark.parametrize("to_move", Color)
@pytest.mark.parametrize("level", WEAK_AND_STRONG)
def test_leaves_dead_stones_alone_under_territory_rules(level, to_move):
    assert choice_of(level, drawn(CAPTURABLE, to_move, rules="japanese")) == Choice()


MUST_CONNECT = """
    . . X * X X O . .
    . X X X O O O O .
    . . X X X O . . .
    X X . . X O O O O
    . X X X X O . . .
    . . . . X O . O .
    X X X X X O O O O
    . X . . X O . . .
    . X . . X O . O .
"""


@pytest.mark.parametrize("level", WEAK_AND_STRONG)
def test_fills_a_false_eye_that_is_no_territory(level):
    position = drawn(MUST_CONNECT, komi=-0.5, rules="japanese")
    assert choice_of(level, position).point in marked(MUST_CONNECT, "*")
