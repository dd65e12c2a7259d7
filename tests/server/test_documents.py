import pytest
from sgfmill import sgf

from tests.server.client import code_of

GAME = "(;SZ[9]RE[B+R]EV[Cup];B[aa];W[bb](;B[cc])(;B[dd]))"


@pytest.fixture
def path(client, tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text(GAME)
    client.call("open", path=str(path))
    return path


def text_of(client):
    return client.act("sgf")["text"]


def test_undo_takes_back_edits_and_never_the_recorded_moves(client, path):
    assert code_of(client.act, "undo") == "nothing_to_undo"
    states = [text_of(client)]
    for method, params in [
        ("comment", {"node": client.rows[0]["node"], "text": "first"}),
        ("stroke", {"tool": "arrow", "start": [0, 0], "point": [3, 3]}),
        ("play", {"point": [5, 5]}),
        ("stroke", {"tool": "black", "point": [8, 8]}),
        ("setTurn", {"toMove": -1}),
        ("addLine", {"line": [[7, 7], None]}),
        ("promote", {"node": client.status["siblings"][1]["row"]["node"]}),
        ("setInfo", {"info": client.act("sync")["info"] | {"event": "Match", "rules": "aga"}}),
        ("delete", {"node": client.rows[1]["node"]}),
    ]:
        client.act(method, **params)
        states.append(text_of(client))
    assert len(set(states)) == len(states) == client.status["document"]["serial"] + 1
    for state in reversed(states[:-1]):
        client.act("undo")
        assert text_of(client) == state
    assert not client.status["canUndo"]
    for state in states[1:]:
        client.act("redo")
        assert text_of(client) == state
    assert code_of(client.act, "redo") == "nothing_to_redo"
    assert path.read_text() == GAME


def test_a_stray_move_after_the_last_does_not_lengthen_a_finished_record(client, path):
    client.play((5, 5))
    assert (client.status["onMainLine"], client.status["result"]) == (False, "")
    client.act("gotoEnd")
    assert (client.points, client.status["result"]) == ([(0, 0), (1, 1), (2, 2)], "B+R")


def test_the_result_stays_with_its_own_line(client, path):
    finished, other = (branch["row"]["node"] for branch in client.status["siblings"])
    client.act("promote", node=other)
    client.act("gotoEnd")
    assert (client.status["outcome"], "RE[" in text_of(client)) == (None, False)
    client.act("goto", node=finished)
    assert client.status["outcome"] == {"winner": 1, "reason": "resignation", "margin": None}


def test_an_outside_change_is_not_overwritten_even_after_a_reload(client, path, tmp_path):
    client.act("comment", node=0, text="mine")
    backup, digest = tmp_path / "backup.sgf", client.status["document"]["digest"]
    client.act("store", path=str(backup), draft=True)
    path.write_text("(;SZ[9]C[theirs])")
    client.call("open", path=str(path), backup=str(backup), digest=digest)
    assert code_of(client.act, "store", path=str(path)) == "changed_outside"
    assert "theirs" in path.read_text()
    client.act("store", path=str(path), force=True)
    assert "mine" in path.read_text()
    assert client.status["document"]["digest"] != digest


def test_a_place_is_found_again_and_a_copy_can_be_opened_for_looking_only(client, path):
    client.act("goto", node=client.status["siblings"][1]["row"]["node"])
    client.call("open", path=str(path), place=client.status["place"], readOnly=True)
    assert (client.status["lastMove"], client.status["playsAs"]) == ([3, 3], None)
    assert code_of(client.act, "comment", node=0, text="no") == "viewing_only"


def test_a_problem_is_written_from_an_empty_board(client, tmp_path):
    path = tmp_path / "problem.sgf"
    path.write_text(client.call("newRecord", dimension=2, size=9)["text"])
    client.call("open", path=str(path))
    for tool, point in [("black", [0, 1]), ("white", [0, 0]), ("black", [5, 5]), ("erase", [5, 5])]:
        client.act("stroke", tool=tool, point=point)
    client.act("setTurn", toMove=-1)
    client.act("comment", node=client.status["node"], text="White to live")
    for tool, point in [("label", [1, 0]), ("triangle", [0, 0])]:
        client.act("stroke", tool=tool, point=point)
    client.act("store", path=str(path))
    root = sgf.Sgf_game.from_bytes(path.read_bytes()).get_root()
    assert root.get_setup_stones() == ({(8, 1)}, {(8, 0)}, set())
    assert [root.get(name) for name in ("PL", "C", "LB", "TR")] == [
        "w",
        "White to live",
        [((7, 0), "A")],
        {(8, 0)},
    ]
    client.call("open", path=str(path))
    assert (client.status["comment"], len(client.status["marks"])) == ("White to live", 2)


def test_the_tree_lists_parents_first(client, path):
    nodes = client.act("tree")["nodes"]
    first, second, *_ = (node["node"] for node in nodes)
    assert [(node["parent"], node["number"]) for node in nodes] == [
        (0, 1),
        (first, 2),
        (second, 3),
        (second, 3),
    ]


def test_a_comment_resends_its_own_row_alone(client, path):
    def comment(text):
        request = client.send("comment", game=client.game, node=client.rows[0]["node"], text=text)
        change = client.read()["params"]
        client.reply(request)
        assert [row["comment"] for row in client.rows] == [text, "", ""]
        return len(change["rows"]), len(change["revised"])

    assert comment("new") == (0, 1)
