import pytest

from gos_engine.arena.game import Conduct, GameReport, Terms
from gos_engine.arena.scale import place_on_ladder
from gos_engine.arena.standing import Results
from gos_engine.cli.arena import summary
from gos_engine.players.ladder import ELO
from gos_engine.players.roster import Options
from gos_engine.players.spec import parse_player
from gos_engine.rules.rules import make_rules, make_topology

EASY, MASTER = ELO["step3"], ELO["step14"]


def results(*players, board=(2, 9), komi=None, wins=(1, 1), moves=999, unaided=False, seconds=3):
    """The first player has won and lost so many games against each of the others."""
    specs = tuple(parse_player(who, unaided=unaided) for who in players)
    terms = Terms(specs, make_rules(make_topology(*board), komi), moves, 1, Options(seconds))
    conduct = Conduct(), Conduct()
    reports = [
        GameReport(1, 0, winner, "", "move_limit", 1, 0, (players[0], who), conduct, pair=(0, at))
        for at, who in enumerate(players[1:], 1)
        for winner in [0] * wins[0] + [1] * wins[1]
    ]
    return Results(terms, reports)


def rated(*players, **changes):
    found = results(*players, **changes)
    return found.on_ladder, [(it.elo, it.fixed) for it in found.ratings]


def test_the_steps_of_the_ladder_set_the_scale():
    assert rated("random", "easy") == (True, [(EASY, False), (EASY, True)])
    assert rated("step4", "easy") == (True, [(EASY, False), (EASY, True)])
    assert rated("random", "random") == (False, [(0, True), (0, False)])
    assert rated("random", "master") == (True, [(MASTER, False), (MASTER, True)])
    assert not rated("random", "master", seconds=0.1)[0]
    _, ((elo, _), *steps) = rated("random", "step4", "step5")
    assert steps == [(ELO["step4"], True), (ELO["step5"], True)]
    assert place_on_ladder(elo, elo) == "between Step 4 and Step 5"
    assert place_on_ladder(-1, -1) == "below Step 1"
    assert place_on_ladder(MASTER + 1, None) == "above Master"
    assert place_on_ladder(-1, None) == ""


@pytest.mark.parametrize("board", [(2, 7), (2, 19), (3, (5, 5, 2)), (3, 5), (11, 19, 80)])
def test_boards_on_which_the_ladder_holds(board):
    assert results("random", "easy", board=board).on_ladder


@pytest.mark.parametrize(
    "board",
    [(0, 1), (1, 25), (2, 3), (2, 7), (3, 3), (3, 9), (4, 3), (6, 2), (5, 9, 20), (4, 7), (11, 19)],
)
def test_no_ladder_elo_on_a_board_where_the_steps_do_not_differ(board):
    found = results("random", "master", board=board)
    assert (found.on_ladder, [it.elo for it in found.ratings]) == (False, [0, 0])
    assert "on this board, so no Elo is given" in summary.as_text(found)
    assert "On the ladder" not in summary.as_markdown(found)


def test_nor_where_the_komi_or_the_move_limit_decides():
    assert "komi" in results("random", "hard", komi=60).scale.off_ladder
    assert "stopped so early" in results("random", "hard", moves=10).scale.off_ladder


def test_nor_where_the_steps_own_games_gainsay_it():
    assert "differ less" in results("hard", "easy", "random", wins=(5, 5)).scale.off_ladder
    assert results("hard", "easy", "random", wins=(9, 1)).on_ladder
    assert results("step4", "easy", "random", wins=(5, 5)).on_ladder


def test_losing_every_game_to_a_strong_step_earns_no_rating():
    found = results("random", "hard", wins=(0, 4))
    assert (found.ratings[0].elo, found.ranking) == (None, [1, 0])
    assert f"Elo up to {found.ratings[0].interval[1]}, below Hard" in summary.as_text(found)


def test_an_aided_model_is_not_given_the_engines_rating():
    assert rated("openai:m", "easy", unaided=True) == (True, [(EASY, False), (EASY, True)])
    assert rated("openai:m", "easy") == (True, [(None, False), (EASY, True)])
    assert rated("openai:m", "random") == (False, [(None, False), (0, True)])
    assert rated("openai:m", "openai:n") == (False, [(0, True), (0, False)])
    assert "so it gets no Elo" in summary.as_text(results("openai:m", "easy"))
