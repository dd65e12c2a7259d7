import pytest

from gos_engine.players.protocol import LEVELS
from gos_engine.rules.color import Color
from tests.players.builtin.positions import choice_of, drawn, marked, neighbours, set_up

SHAPES = [(9, 9), (5, 5, 5), (3, 3, 3, 3), (5, 5, 5, 5), (9, 9, 9, 9), (3,) * 11, (19,) * 11]


def group_in_atari(shape, color):
    """Three stones of `color` through the centre, walled in but for one point with room behind."""
    centre = tuple(side // 2 for side in shape)
    group = [(centre[0] + step, *centre[1:]) for step in (-1, 0, 1)]
    wall = {near for stone in group for near in neighbours(shape, stone)} - set(group)
    gap = (centre[0], centre[1] + 1, *centre[2:])
    stones = dict.fromkeys(group, color) | dict.fromkeys(wall - {gap}, -color)
    return stones, gap


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != (9, 9)], ids=str)
@pytest.mark.parametrize("level", LEVELS)
def test_captures_three_stones_in_atari(level, shape):
    stones, gap = group_in_atari(shape, -1)
    # White has as many stones elsewhere, so that the capture matters to the result.
    position = set_up(shape, stones)
    for index in range(0, position.topology.size, 2):
        point = position.topology.point(index)
        if sum(stones.values()) > 0 and point not in stones and gap not in neighbours(shape, point):
            stones[point] = -1
        elif sum(stones.values()) <= 0:
            break
    stones |= dict.fromkeys([near for near in neighbours(shape, gap) if near not in stones][:1], -1)
    position = set_up(shape, stones)
    assert len(position.play(choice_of(level, position).point).captured) == 3


@pytest.mark.parametrize("shape", [(9, 9, 9, 9), (3,) * 11, (19,) * 11], ids=str)
@pytest.mark.parametrize("level", LEVELS)
def test_escapes_from_atari_on_a_board_too_large_to_search(level, shape):
    stones, gap = group_in_atari(shape, 1)
    assert choice_of(level, set_up(shape, stones)).point == gap


@pytest.mark.parametrize("shape", [(5, 5, 5), (3, 3, 3, 3)], ids=str)
@pytest.mark.parametrize("level", LEVELS)
def test_escapes_from_atari_in_three_and_four_dimensions(level, shape):
    stones, gap = group_in_atari(shape, 1)
    position = set_up(shape, stones)
    # Black has the far side of the gap, so that the rescued stones will live.
    for index in reversed(range(position.topology.size)):
        point = position.topology.point(index)
        if sum(stones.values()) < 0 and point[1] == shape[1] - 1 and point != gap:
            stones.setdefault(point, 1)
    assert choice_of(level, set_up(shape, stones, komi=-5.5)).point == gap


CUTTING_STONES = """
    . . . . . . . . .
    . . X . . . X . .
    . . . X X X . . .
    X X X X O O X X X
    O O O X O O X O O
    . . O X * X X O .
    . . O O O O O O .
    . . . . . . . . .
    . . . . . . . . .
"""


@pytest.mark.parametrize("to_move", Color)
@pytest.mark.parametrize("level", LEVELS)
def test_both_sides_take_the_last_liberty_of_cutting_stones(level, to_move):
    position = drawn(CUTTING_STONES, to_move, komi=0.5)
    assert [choice_of(level, position).point] == marked(CUTTING_STONES, "*")


NAKADE = """
    . * . O X . . . .
    O O O O X . . . .
    X X X X X . X . .
    . . . . . . . . .
    X X X X X X X X X
    O O O O O O O O O
    . . . . . . . . .
    . . O . . . O . .
    . . . . . . . . .
"""


@pytest.mark.parametrize("to_move", Color)
@pytest.mark.parametrize("level", ["normal", "hard", "master"])
def test_takes_the_vital_point_of_a_three_point_eye(level, to_move):
    assert [choice_of(level, drawn(NAKADE, to_move)).point] == marked(NAKADE, "*")


def test_normal_does_not_draw_an_unlikely_move_beside_an_obvious_one():
    points = {choice_of("normal", drawn(NAKADE), seed).point for seed in range(20)}
    assert points == set(marked(NAKADE, "*"))


@pytest.mark.parametrize("level", ["normal", "hard", "master"])
def test_does_not_run_into_a_capture_on_a_huge_board(level):
    shape, corner = (19,) * 11, (0,) * 11
    gap, *wall = neighbours(shape, corner)
    _, *outer_wall = sorted(set(neighbours(shape, gap)) - {corner})
    stones = {corner: 1} | dict.fromkeys(wall + outer_wall, -1)
    assert choice_of(level, set_up(shape, stones)).point != gap
