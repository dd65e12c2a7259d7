import asyncio

import pytest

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


@pytest.mark.parametrize("level", SEARCHING)
def test_does_not_resign_over_a_handicap(level):
    position = cursor_of(Game(2, 19, handicap=9)).position
    assert choice_of(level, position).point is not None


@pytest.mark.parametrize("level", LEVELS)
def test_lets_a_game_on_a_huge_board_end(level):
    position = set_up((19,) * 11, {(9,) * 11: 1, (3,) * 11: -1}, komi=6.5)
    position.play(None)
    assert choice_of(level, position) == Choice()
