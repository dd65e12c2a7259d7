"""What Jupyter shows of an analysis and of the environments."""

import dataclasses
import pickle
import re
from xml.etree import ElementTree

import gymnasium
import pettingzoo
import pytest

from gos_engine import Color, Game, analyse
from gos_engine.blocking import Analysis, Candidate
from gos_engine.envs import BatchedGo, go_v0, go_v6
from gos_engine.record.game import cursor_of
from tests.envs.episodes import started
from tests.pictures.test_layout import BOARDS

ENV_BOARDS = [
    {"board_size": (3, 4)},
    {"board_size": 3, "dimension": 3},
    {"board_size": 4, "wrap": True},
    {"board_size": 2, "dimension": 6},
    {"board_size": 19, "dimension": 11, "crystal": 40, "board_seed": 1},
]


def drawn(thing):
    return ElementTree.fromstring(thing._repr_svg_())


def words(root):
    return [it.text for it in root.iterfind(".//{*}text")]


def stones(root, color):
    uses = (it for it in root.iterfind(".//{*}use") if f"#{color}" in it.attrib.values())
    return [(float(it.get("x")), float(it.get("y"))) for it in uses]


def squares(root, side):
    """The fill of each, by its middle."""
    shape = re.compile(rf"M(\S+) (\S+)m-\d+-\d+h{side}v{side}h-{side}z")
    found = ((shape.fullmatch(it.get("d")), it) for it in root.iterfind(".//{*}path"))
    return {(float(at[1]), float(at[2])): it.get("fill") for at, it in found if at}


def analysis_of(game, candidates, ownership, win_rate=None, lead=None):
    return Analysis(win_rate, lead, candidates, ownership, cursor_of(game).position.copy())


def test_an_analysis_shows_its_lead_its_moves_and_the_owners():
    game = Game(2, 5)
    game.setup({(0, 0): Color.BLACK, (4, 4): Color.WHITE}, Color.WHITE)
    moves = [Candidate((2, 3), 0.31, -2.04, 9), Candidate(None, 0.6, 1.5, 3)]
    owners = {(0, 0): 0.9, (4, 4): 0.8, (0, 1): -0.5, (1, 0): 0.01}
    root = drawn(analysis_of(game, moves, owners, 0.25, -3.26))
    assert words(root)[:3] == [
        "White to play: 3.3 behind, wins 25%",
        "(1) D3: 2.0 behind, wins 31%",
        "(2) Pass: 1.5 ahead, wins 60%",
    ]
    ((x, y),), (white,) = stones(root, "black"), stones(root, "white")
    assert squares(root, 40) == {(x, y): "#000", white: "#000", (x + 40, y): "#fff"}
    assert list(squares(root, 16)) == [white]
    best = root.find(".//{*}circle[@r='17']")
    assert (float(best.get("cx")), float(best.get("cy"))) == (x + 120, y + 80)


@pytest.mark.parametrize("board", BOARDS[1:], ids=str)
def test_an_analysis_shows_its_best_move_on_every_board(board):
    game = Game(**board)
    best = next(game.points())
    found = analysis_of(game, [Candidate(best, None, None, 0)], {best: 1.0})
    assert len(drawn(found).findall(".//{*}circle[@r='17']")) == 1
    assert words(drawn(found))[0] == "Black to play"
    assert len(found._repr_svg_()) < 50_000


def test_an_analysis_keeps_the_position_that_it_is_of():
    game = Game(11, 19)
    game.play((9,) * 11)
    found = analyse(game, seed=1)
    before = found._repr_svg_()
    game.play(found.candidates[0].point)
    assert found._repr_svg_() == pickle.loads(pickle.dumps(found))._repr_svg_() == before
    game.resign()
    assert words(drawn(analyse(game)))[0] == "The game is over"
    assert dataclasses.replace(found, lead=1.0, win_rate=1.0)._repr_svg_() != before


@pytest.mark.parametrize("module", [go_v0, go_v6])
@pytest.mark.parametrize("board", ENV_BOARDS, ids=str)
def test_an_environment_is_drawn_as_its_game_is(module, board):
    env = started(module, 0, 5, 2, **board)
    env.step(len(env.neighbours))
    assert env._repr_svg_() == env.game._repr_svg_()
    assert stones(drawn(env), "black")


def test_what_the_registries_make_draws_itself_even_before_a_reset():
    ladder = gymnasium.make("gos/Go-v0", board_size=5, opponent="random", color="white")
    for env in ladder, pettingzoo.make("aec", "gos/go_v6", board_size=5):
        assert env._repr_svg_() == Game(2, 5)._repr_svg_()
    ladder.reset(seed=1)
    assert ladder._repr_svg_() == ladder.game._repr_svg_() != Game(2, 5)._repr_svg_()


def test_a_batch_shows_its_first_games():
    envs = BatchedGo(6, 3)
    assert stones(drawn(envs), "black") == []
    envs.reset()
    envs.step([0, 1, 2, 9, 4, 5])
    envs.step([9, 0, 2, 4, 0, 0])  # the third is illegal, and starts again
    root = drawn(envs)
    assert [it for it in words(root) if "Game" in it] == [
        f"Game {number} of 6, move {moves}" for number, moves in enumerate([2, 2, 0, 2])
    ]
    assert (len(stones(root, "black")), len(stones(root, "white"))) == (2, 2)
    assert len(root.findall(".//{*}circle[@r='5.5']")) == 3


def test_a_batch_of_large_boards_shows_one():
    assert sum("Game" in it for it in words(drawn(BatchedGo(4, 5, dimension=4)))) == 1


def test_boards_that_differ_do_not_share_a_name_on_one_page():
    games = [Game(2, 5), Game(2, 9), Game(2, 5, wrap=True), Game(3, 5), Game(2, (5, 9))]
    names = {drawn(game).find("{*}g/{*}defs/{*}g").get("id") for game in games}
    assert len(names) == len(games)
