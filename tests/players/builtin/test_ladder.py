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


LOW_STEPS = [step.level for step in LADDER[:8]]


def times_chosen(level, position, point):
    return sum(choice_of(level, position, seed).point == point for seed in range(20))


@pytest.mark.parametrize("level", LOW_STEPS[:3])
def test_the_lowest_steps_take_stones_in_atari(level):
    assert times_chosen(level, drawn(IN_ATARI), *marked(IN_ATARI, "*")) >= 18


LEFT_BEHIND = """
    . . . . . . . . .
    . . X X . . . . .
    . X O O * O . . .
    . . X X O . . . .
    . . . . O . . . .
    . . . . . . . . .
    . . O . . . . . .
    . . . . . . O . .
    . . . . . . . . .
"""


def test_the_first_step_misses_a_far_atari_on_its_stones_that_easy_sees():
    position = drawn(LEFT_BEHIND)
    position.play((6, 7))
    missed, seen = (times_chosen(it, position, (2, 4)) for it in ("step1", "easy"))
    assert missed <= 10 < 15 <= seen


@pytest.mark.parametrize("level", LOW_STEPS)
def test_every_low_step_opens_in_the_corners(level):
    position, player = Position(Rules.box((19, 19), 6.5)), player_of(level)
    for _ in range(4):
        point = position.play(asyncio.run(player.choose(position.copy())).point).point
        assert all(min(at, 18 - at) in (2, 3, 4) for at in point)


def test_the_less_a_step_sees_the_nearer_it_stays_to_the_last_move():
    position = Position(Rules.box((13, 13), 6.5))
    for point in (3, 3), (9, 9), (3, 9), (9, 3), (2, 6), (10, 6), (6, 2), (6, 10), (6, 6), (7, 7):
        position.play(point)

    def distance(level):
        points = (choice_of(level, position, seed).point for seed in range(20))
        return sum(abs(at - 7) for point in points for at in point)

    assert distance("step1") < distance("step7")


@pytest.mark.parametrize("stones", [6, 9])
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_white_plays_a_real_game_under_a_large_handicap(level, stones):
    position = cursor_of(Game(2, 9, handicap=stones)).position
    players = player_of(level), player_of("easy")
    for turn in range(24):
        choice = asyncio.run(players[turn % 2].choose(position.copy()))
        assert turn % 2 or choice.point is not None, f"gave up at move {turn + 1}"
        position.play(choice.point)


def test_the_same_moves_do_not_get_the_same_game_from_normal():
    def game(seed):
        position = Position(Rules.box((9, 9), 6.5))
        for turn in range(10):
            position.play(choice_of("normal", position, turn % 2 * (10 * seed + turn)).point)
        return tuple(position.moves)

    assert len(set(map(game, range(12)))) >= 8
