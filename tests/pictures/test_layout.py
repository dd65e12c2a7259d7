from xml.etree import ElementTree

import pytest

from gos_engine import Game
from gos_engine.pictures.layout import slices
from gos_engine.rules.rules import make_topology

BOARDS = [
    {"dimension": 0},
    {"dimension": 1, "size": 5, "wrap": True},
    {"size": (3, 4)},
    {"size": (3, 4), "wrap": ["Y"]},
    {"size": (4, 3, 3), "wrap": True},
    {"dimension": 11, "size": 19},
    {"dimension": 11, "size": 19, "wrap": True},
    {"dimension": 11, "size": 19, "crystal": 40, "board_seed": 1},
]


def first_slice(size, wrap):
    return slices(make_topology(None, size, None, None, wrap))[0]


@pytest.mark.parametrize("wrap", [False, ["X"], ["Y"], True])
def test_the_lines_of_a_slice_are_those_of_the_board(wrap):
    shown = first_slice((3, 4), wrap)
    board, spots = shown.topology, shown.spots
    drawn = {(spots[start], spots[end]) for start, end, _ in shown.lines() if end in spots}
    assert drawn == {(board.point(lower), board.point(upper)) for lower, upper, _ in board.lines()}


def test_only_a_real_edge_has_a_heavy_line_and_star_points():
    def heavy(shown):
        return {(start.imag, end.imag) for start, end, kind in shown.lines() if kind == "heavy"}

    box, cylinder, torus = (first_slice(9, wrap) for wrap in (False, ["Y"], True))
    assert (heavy(cylinder), heavy(torus)) == ({(0, 0), (8, 8)}, set())
    assert [len(it.stars()) for it in (box, cylinder, torus)] == [5, 0, 0]
    assert len(first_slice((9, 9, 3), ["Z"]).stars()) == 5


def test_text_marks_the_edges_that_wrap():
    game = Game(2, 3, wrap=["Y"])
    game.play((0, 2))
    assert str(game).splitlines() == [
        "        0  1  2",
        " 0 | ~  .  . (X) ~ | 3",
        " 1 | ~  .  .  .  ~ | 2",
        " 2 | ~  .  .  .  ~ | 1",
        "        A  B  C",
        "The board wraps: column C touches column A.",
    ]


def test_svg_has_a_faded_copy_of_the_far_side():
    game = Game(2, 5, wrap=True)
    game.play((0, 0))
    root = ElementTree.fromstring(game._repr_svg_())
    (stone,) = (it for it in root.findall("{*}g/{*}use") if "#black" in it.attrib.values())
    echoes = root.findall("{*}g/{*}g[@opacity]/{*}use")
    away = [tuple(float(it.get(way)) - float(stone.get(way)) for way in "xy") for it in echoes]
    assert away == [(200, 0), (0, 200), (200, 200)]


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_game_draws_itself(board):
    game = Game(**board)
    if played := int(bool(game.shape)):
        game.play(next(game.points()))
    text, svg = str(game), game._repr_svg_()
    assert text.count("(X)") == played and len(text) < 3000
    uses = ElementTree.fromstring(svg).findall("{*}g/{*}use")
    assert sum("#black" in it.attrib.values() for it in uses) == played
    assert ("wraps" in text) == ("wraps" in svg) == ("wrap" in board)
