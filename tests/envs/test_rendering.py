import copy
import re

import numpy as np
import pygame
import pytest

from gos_engine.envs import go_v0
from gos_engine.envs.picture import draw, to_array
from gos_engine.envs.text import board_text
from gos_engine.rules.rules import make_topology
from tests.envs.episodes import started


def test_ansi_has_gtp_coordinates_in_two_dimensions():
    env = started(go_v0, 8, 9, board_size=(2, 9), render_mode="ansi")
    assert env.render().splitlines() == [
        "   A B C D E F G H J",
        " 2 . . . . . . . . X",
        " 1 O . . . . . . . .",
    ]


def test_ansi_tiles_the_slices():
    env = started(go_v0, 0b0101, 0b1010, board_size=2, dimension=4, render_mode="ansi")
    assert env.render().splitlines() == [
        "   Z=0 W=0     Z=0 W=1",
        "   0 1         0 1",
        " 0 . .       0 . X",
        " 1 . .       1 . .",
        "",
        "   Z=1 W=0     Z=1 W=1",
        "   0 1         0 1",
        " 0 . .       0 . .",
        " 1 O .       1 . .",
    ]


def test_the_picture_has_rows_going_down():
    picture = started(
        go_v0, 2, 3, board_size=3, render_mode="rgb_array", screen_height=300
    ).render()
    assert picture.shape == (300, 300, 3)
    assert picture[50, 250].max() < 40
    assert picture[150, 50].min() > 230


@pytest.mark.parametrize(("size", "dimension"), [(1, 0), (7, 1), (5, 3), (3, 5), (2, 9)])
def test_every_move_shows_in_the_picture(size, dimension):
    env = started(go_v0, board_size=size, dimension=dimension, render_mode="rgb_array")
    empty = env.render()
    env.step(size**dimension - 1)
    assert (env.render() != empty).any() == bool(dimension)  # one point allows no stone


@pytest.mark.parametrize("points", [40, 400])
def test_a_crystal_shows_every_point_apart(points):
    board = {"board_size": 19, "dimension": 11, "crystal": points, "board_seed": 3}
    env = started(go_v0, 0, 1, 2, render_mode="ansi", **board)
    words = re.findall(r"\.[A-Z]\d+|XXX+|OOO+", env.render())
    assert len(words) == len(env.neighbours)
    assert sorted(word[0] for word in words if word.isalpha()) == ["O", "X", "X"]
    env = started(go_v0, render_mode="rgb_array", **board)
    empty = env.render()
    env.step(0)
    assert empty.shape == (800, 800, 3)
    assert 0 < (env.render() != empty).any(axis=2).mean() < 1 / points


def test_a_wrapped_board_shows_its_far_side():
    board = make_topology(2, 3, None, None, ["Y"])
    cells = np.array([1, 0, 0, 0, 0, 0, 0, 0, 0], np.int8)
    lines = board_text(board, cells.item).splitlines()
    assert lines[1] == " 3 ~ X . . ~" and lines[-1].endswith("column C touches column A.")
    stone, empty = (to_array(draw(board, it, None, 500)) for it in (cells, 0 * cells))
    near, far = stone[160, 160].sum(), stone[160, 460].sum()
    assert near < far < empty[160, 460].sum() == empty[160, 60].sum() == stone[160, 60].sum()


def test_a_watched_game_can_be_copied_and_outlives_its_window():
    env = started(go_v0, 0, board_size=3, render_mode="human")
    twin = copy.deepcopy(env)
    pygame.event.post(pygame.event.Event(pygame.WINDOWCLOSE, window=env._window._window))
    twin.step(1)
    env.step(2)
    assert env._window._window is None
    assert twin._window._window.size == (800, 800)
    assert dict(env.game.stones) == {(0, 0): 1, (0, 2): -1}
    twin.close()
