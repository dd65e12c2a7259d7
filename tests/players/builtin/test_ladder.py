import asyncio

import pytest

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.players.ladder import LADDER
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.color import Color
from gos_engine.rules.crystal import crystal
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.builtin.positions import choice_of, drawn, marked, play_game, player_of


def test_the_named_levels_are_steps_in_order():
    assert [step.name for step in LADDER if step.name] == ["easy", "normal", "hard", "master"]
    assert LADDER[-1].name == "master"
    assert [player_of(level).name for level in ("step1", "step8")] == ["Step 1", "Normal"]


@pytest.mark.parametrize("step", LADDER, ids=lambda step: step.level)
def test_every_step_plays_on_a_crystal(step):
    position = Position(Rules(crystal((19,) * 11, 40, 3), 6.5))
    position.play(position.topology.point(20))
    assert position.is_legal(choice_of(step.level, position).point)


def test_a_game_on_a_crystal_ends_and_the_stronger_step_wins_its_count():
    position = Position(Rules(crystal((9,) * 5, 40, 3), 6.5))
    play_game(player_of("step1"), player_of("step10"), position, limit=200)
    assert position.score(asyncio.run(dead_stones(position, seed=1))).winner == Color.WHITE


IN_ATARI = """
    . . . . . . .
    . . X X . . .
    . X O O * . .
    . . X X . . .
    . . . . . O .
    . O . . O . .
    . . . . . . .
"""


def test_the_first_step_mostly_overlooks_a_capture_that_easy_always_takes():
    def captures(level):
        points = [choice_of(level, drawn(IN_ATARI), seed).point for seed in range(20)]
        return points.count(marked(IN_ATARI, "*")[0])

    assert 0 < captures("step1") < captures("step2") < captures("easy") == 20


@pytest.mark.parametrize("stones", [6, 9])
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_white_plays_a_real_game_under_a_large_handicap(level, stones):
    position = cursor_of(Game(2, 9, handicap=stones)).position
    players = player_of(level), player_of("easy")
    for turn in range(24):
        choice = asyncio.run(players[turn % 2].choose(position.copy()))
        assert turn % 2 or choice.point is not None, f"gave up at move {turn + 1}"
        position.play(choice.point)
