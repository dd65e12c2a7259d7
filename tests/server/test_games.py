import json

import pytest

from gos_engine import Game, load
from tests.server.client import code_of

CRYSTAL = {"dimension": 11, "size": 19, "crystal": 80, "boardSeed": 7}
EASY = {"who": "builtin", "level": "easy"}


def test_a_board_is_described_with_its_crystals(client):
    whole = client.call("describe", dimension=11, size=19)
    assert (whole["points"], whole["contest"], whole["crystals"]) == (19**11, False, [40, 80, 160])
    facts = client.call("describe", **CRYSTAL)
    points = Game(11, 19, crystal=80, board_seed=7).points()
    assert facts["crystal"]["points"] == list(map(list, points))
    assert (facts["komi"], facts["komiBasis"]) == (
        Game(11, 19, crystal=80, board_seed=7).komi,
        "estimated",
    )
    fitted = client.call("describe", dimension=2, size=3, crystal=80, handicap=9)["choice"]
    assert (fitted["crystal"], fitted["handicap"] < 9) == (None, True)
    assert client.call("describe", dimension=3, size=[5, 5, 2])["crystals"] == []


def test_a_crystal_is_played_by_name_and_by_step(client, tmp_path):
    folder = client.create(tmp_path, **CRYSTAL)
    crystal = client.act("sync")["crystal"]
    lower, upper, axis = crystal["lines"][40]
    client.act("play", text=crystal["names"][lower])
    client.act("play", text="XYZWVUTSRQP"[axis] + "+")
    assert code_of(client.play, [0] * 11) == "closed_point"
    assert [list(move.point) for move in load(folder).moves] == [
        crystal["points"][lower],
        crystal["points"][upper],
    ]


@pytest.mark.parametrize(("terms", "version"), [({}, 1), (CRYSTAL, 2), ({"rules": "aga"}, 2)])
def test_only_a_new_rule_makes_a_new_format(client, tmp_path, terms, version):
    folder = client.create(tmp_path, **terms)
    assert json.loads((folder / "config.json").read_text())["format"] == version


def test_the_count_shows_its_sum(client, tmp_path):
    client.create(tmp_path, dimension=1, size=9, komi=0.5, rules="japanese")
    client.play((3,), (5,), None, (1,), None, None)
    client.act("cancel", what="dead")
    for point in ([1], [3], [5]):
        if (point in client.status["counting"]["dead"]) != (point == [1]):
            client.act("play", point=point)
    black, white = client.status["counting"]["sum"].values()
    assert (black["stones"], black["prisoners"], white["komi"]) == (None, 1, 0.5)
    assert black["total"] - white["total"] == client.status["counting"]["outcome"]["margin"] == 0.5


def test_quick_undos_are_all_carried_out(client, tmp_path):
    client.create(tmp_path)
    client.play(*[(0, column) for column in range(5)])
    for request in [client.send("undo", game=client.game) for _ in range(4)]:
        client.reply(request)
    assert client.points == [(0, 0)]


def test_a_player_that_could_not_move_is_refused_before_a_game_is_made(client, tmp_path):
    def refusal(who, dimension=2):
        return code_of(client.create, tmp_path, dimension=dimension, size=3, white={"who": who})

    assert [refusal("gtp"), refusal("openai:"), refusal("katago")] == [
        "no_gtp_command",
        "llm_no_model",
        "katago_absent",
    ]
    assert code_of(client.call, "testKataGo") == "katago_absent"
    client.call("configure", katagoPath="katago")
    assert refusal("katago") == code_of(client.call, "testKataGo") == "katago_untrusted"
    client.call("configure", gtpCommand="gnugo --mode gtp")
    assert refusal("gtp", 3).startswith("gtp_")
    assert not list(tmp_path.iterdir())


def test_games_are_listed_with_their_outcomes_and_a_damaged_one_with_its_fault(client, tmp_path):
    broken = client.create(tmp_path, client.call("freeName", parent=str(tmp_path))["name"])
    client.act("close")
    (broken / "config.json").write_text("{")
    client.create(tmp_path, "won", white=EASY, **CRYSTAL)
    client.act("resign")
    client.call("introduce", folder=str(tmp_path))
    games = {it["name"]: it for it in client.call("summaries", boards=[])["games"]}
    assert (games["won"]["crystal"] in (80, 81), games["won"]["outcome"]["winner"]) == (True, -1)
    assert "config.json" in games["Game1"]["problem"]["message"]


def test_a_game_goes_on_from_an_earlier_move(client, tmp_path):
    source = client.create(tmp_path)
    client.play((0, 0), (1, 1), (2, 2))
    client.act("setSeat", color=1, seat={"name": "Ann"})
    client.act("goto", node=client.rows[1]["node"])
    client.act("sequel")
    assert (client.points, client.status["black"]["name"]) == ([(0, 0)], "Ann")
    client.call("close", game=str(source))


def test_a_record_goes_on_in_the_player_s_name_against_their_match(client, tmp_path):
    path, match = tmp_path / "game.sgf", {"who": "builtin", "level": "match"}
    path.write_text("(;SZ[9]AB[cc][dd]PL[W];W[aa])")
    client.call("introduce", name="Ann", opponent=match, folder=str(tmp_path / "games"))
    assert client.call("open", path=str(path))["status"]["start"] == 1
    client.act("sequel")
    assert client.game == str(tmp_path / "games" / "Game1")
    assert (client.status["black"]["name"], client.status["white"]["level"]) == ("Ann", "step1")
    client.call("close", game=str(path))


def test_a_rematch_is_saved_beside_its_game_on_the_same_crystal(client, tmp_path):
    client.call("introduce", folder=str(tmp_path / "usual"))
    first = client.create(tmp_path / "club", white=EASY, **CRYSTAL)
    client.act("resign")
    assert client.act("sequels")["offers"] == [["rematch", ""], ["easier", "step1"]]
    assert client.act("sequel", kind="rematch")["crystal"]["seed"] == 7
    assert client.game == str(tmp_path / "club" / "Game1")
    client.call("close", game=str(first))


def test_a_game_is_exported_and_a_bare_position_becomes_a_game(client, tmp_path):
    client.create(tmp_path)
    client.play((0, 0), (1, 1))
    client.act("export", path=str(tmp_path / "game.sgf"))
    client.act("export", path=str(tmp_path / "board.json"))
    client.act("close")
    assert len(load(tmp_path / "game.sgf").moves) == 2
    client.call("introduce", folder=str(tmp_path))
    client.call("openPosition", path=str(tmp_path / "board.json"))
    assert client.stones == {(0, 0): 1, (1, 1): -1}
