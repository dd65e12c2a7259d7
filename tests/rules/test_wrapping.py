import pytest
from sgfmill import sgf

from gos_engine import Game, GosError, load, save
from gos_engine.analysis.katago.query import unsupported
from gos_engine.analysis.trust import BUILTIN, least_mistake
from gos_engine.kernels.limits import plane_sides
from gos_engine.record.game import cursor_of
from gos_engine.session.standings import Board
from tests.cli.test_play import gos, moves


def test_two_walls_that_would_share_a_flat_board_share_nothing_on_a_torus():
    walls = {(row, 1): 1 for row in range(5)} | {(row, 3): -1 for row in range(5)}
    for wrap, area in [(False, 10), ([0], 10), (True, 5)]:
        game = Game(2, 5, wrap=wrap)
        game.setup(walls)
        assert (game.score().black, game.score().white) == (area, area)


def test_a_corner_of_the_largest_torus_has_22_neighbours_and_is_counted():
    game, corner = Game(11, 19, wrap=True), (0,) * 11
    around = list(game.neighbours(corner))
    assert (len(around), around == sorted(around)) == (22, True)
    game.setup(dict.fromkeys(around[:-1], 1) | {(9,) * 11: -1})
    assert game.score().black == 21
    game.setup({around[-1]: 1})
    assert game.score().black == 23


def test_true_wraps_the_axes_that_can_and_names_serve_as_numbers():
    assert (
        Game(size=(5, 5, 2), wrap=True).wrap == Game(size=(5, 5, 2), wrap=["y", 0]).wrap == (0, 1)
    )
    assert Game(wrap=()).wrap == ()


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"size": (5, 2), "wrap": [1]}, "bad_wrap"),
        ({"size": 2, "wrap": True}, "bad_wrap"),
        ({"dimension": 0, "wrap": True}, "bad_wrap"),
        ({"wrap": [2]}, "bad_wrap"),
        ({"wrap": [-1]}, "bad_wrap"),
        ({"wrap": [True, False]}, "bad_wrap"),
        ({"wrap": "sideways"}, "bad_wrap"),
        ({"wrap": 1}, "bad_wrap"),
        ({"dimension": 5, "crystal": 40, "wrap": True}, "wrapped_crystal"),
    ],
)
def test_what_cannot_wrap_is_refused(options, code):
    with pytest.raises(GosError) as raised:
        Game(**options)
    assert raised.value.code == code


def test_nothing_takes_a_torus_for_a_flat_board(tmp_path):
    game = Game(2, 9, wrap=True)
    rules = cursor_of(game).position.rules
    assert unsupported(rules) and plane_sides(rules.topology) is None
    assert least_mistake(BUILTIN, rules.topology) is None
    assert Board.of(rules.topology) != Board.of(cursor_of(Game()).position.topology)
    save(game, tmp_path / "torus.sgf")
    with pytest.raises(ValueError, match="size"):
        sgf.Sgf_game.from_bytes((tmp_path / "torus.sgf").read_bytes())
    assert "cannot load" in gos("gtp", typed=f"loadsgf {tmp_path / 'torus.sgf'}\n").stdout


def test_the_terminal_wraps_with_or_without_axes_and_steps_round(tmp_path):
    first = gos("play", "--wrap", tmp_path / "all", "--opponent", "human", typed="0,0\nX-\n")
    assert moves(first) == ["1. black 0,0", "2. white 8,0"]
    gos("play", tmp_path / "one", "--wrap", "y", "--opponent", "human")
    assert [load(tmp_path / it).wrap for it in ("all", "one")] == [(0, 1), (1,)]
    assert "another board" in gos("play", tmp_path / "one", "--wrap").stderr


def test_only_the_torus_that_was_measured_has_a_komi_of_its_own():
    assert [Game(2, 9, wrap=it).komi for it in (True, [0], False)] == [1.5, 6.5, 6.5]
