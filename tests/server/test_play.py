import itertools
import json
import random

from gos_engine import Game, load, save
from tests.server.client import Client, Refused, code_of

EASY = {"who": "builtin", "level": "easy"}
KO = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2), (4, 4), (1, 1), (1, 2)]


def test_reopening_restores_turn_captures_ko_and_players(client, tmp_path):
    folder = client.create(tmp_path, size=5, koRule="simple", komi=2.5, black={"name": "Ada"})
    client.play(*KO)
    before = client.status | {"edits": 0}
    assert (before["ko"], before["captures"]) == ([1, 1], {"black": 1, "white": 0})
    client.act("close")
    snapshot = client.call("open", path=str(folder))
    assert (snapshot["komi"], client.status) == (2.5, before)
    assert code_of(client.play, (1, 1)) == "ko"


def test_a_second_click_on_the_same_position_is_stale(client, tmp_path):
    client.create(tmp_path)
    seen = client.revision
    client.play(None)
    assert code_of(client.act, "pass", revision=seen) == "stale"
    seen = client.revision
    client.act("comment", node=0, text="A comment is not a new position.")
    client.act("play", revision=seen, text="D4")
    assert client.points == [None, (5, 3)]


def test_dead_groups_are_marked_play_resumes_and_the_score_is_kept(client, tmp_path):
    folder = client.create(tmp_path, dimension=1, size=9, komi=0.5)
    client.play((3,), (5,), None, (1,), None, None)
    client.until(lambda: client.status["working"] is None)  # or the proposal may make it stale
    assert code_of(client.play, None) == "game_over"
    client.act("resumePlay")
    assert (client.status["phase"], client.rows[-1]["kind"]) == ("playing", "resume")
    client.play(None, None)
    client.until(lambda: client.status["working"] is None)
    for point in ([1], [3], [5]):
        if (point in client.status["counting"]["dead"]) != (point == [1]):
            client.act("play", point=point)
    assert [it["total"] for it in client.status["counting"]["sum"].values()] == [4, 4.5]
    client.act("acceptScore")
    assert (client.status["phase"], client.status["result"]) == ("over", "W+0.5")
    assert str(load(folder).outcome) == "W+0.5"
    client.act("undo")
    assert client.status["phase"] == "scoring"


def test_playing_earlier_leads_in_a_running_game_but_not_in_a_finished_one(client, tmp_path):
    folder = client.create(tmp_path)
    client.play((0, 0), (1, 1), (2, 2))
    client.act("goto", node=client.rows[0]["node"])
    assert (len(client.stones), len(client.rows), client.status["canUndo"]) == (1, 3, False)
    client.play((5, 5))
    client.act("resign")
    client.act("goto", node=0)
    client.play((8, 8))
    assert (client.points, client.status["onMainLine"]) == ([(8, 8)], False)
    assert [move.point for move in load(folder).moves] == [(0, 0), (5, 5)]
    assert json.loads((folder / "GOs.json").read_text())[8][8] == 0
    client.act("promote", node=client.status["node"])
    assert [move.point for move in load(folder).moves] == [(8, 8)]


def test_changes_add_up_to_the_snapshot_whatever_is_done(client, tmp_path):
    rng = random.Random(7)
    client.create(tmp_path, dimension=3, size=[2, 3, 3])
    done = set()
    for _ in range(400):
        known = [*client.rows, *(branch["row"] for branch in client.status["siblings"])]
        node = rng.choice([0, *(row["node"] for row in known)])
        method = rng.choice(["play"] * 12 + ["undo", "goto", "delete", "promote", "comment"])
        point = [rng.randrange(side) for side in (2, 3, 3)]
        try:
            client.act(method, node=node, point=point, text=str(rng.random()))
        except Refused as refusal:
            assert refusal.code in {"occupied", "suicide", "ko", "superko", "nothing_to_undo"}
            continue
        done.add(method)
        mirrored = client.revision, client.stones, client.rows, client.status
        client.act("sync")
        assert mirrored == (client.revision, client.stones, client.rows, client.status)
        in_atari = set()
        for stone in client.stones if rng.random() < 0.2 else ():
            group = client.act("group", point=stone)
            if len(group["liberties"]) == 1:
                in_atari.add(tuple(group["stones"][0]))
        assert not in_atari or in_atari == {tuple(at["stone"]) for at in client.status["ataris"]}
    assert len(done) == 6


def test_the_computer_answers_and_undo_takes_back_both_moves(client, tmp_path):
    client.create(tmp_path, black=EASY)
    client.until(lambda: len(client.rows) == 1)
    assert code_of(client.act, "undo") == "nothing_to_undo"
    client.play(next(point for point in [(0, 0), (0, 1)] if point not in client.stones))
    client.until(lambda: len(client.rows) == 3)
    client.act("undo")
    assert (len(client.rows), client.status["playsAs"]) == (1, -1)


def test_master_can_be_cancelled_and_resigned_to_while_it_thinks(client, tmp_path):
    client.call("configure", seconds=200)
    client.create(tmp_path, size=19, white={"who": "builtin", "level": "master"})
    client.play((3, 3))
    assert client.status["thinking"] == "Master"
    assert code_of(client.play, (4, 4)) == "not_your_turn"
    client.act("cancel")
    assert (client.status["thinking"], client.status["waiting"]) == (None, True)
    client.act("think")
    client.act("resign")
    assert (client.status["result"], client.status["thinking"]) == ("W+R", None)


def test_a_model_is_asked_only_on_request_and_a_cancel_reaches_the_editor(client, tmp_path):
    folder = client.create(tmp_path, black={"who": "vscode:some-model", "level": "easy"})
    client.until(lambda: client.asked)
    client.act("close")
    client.until(lambda: len(client.asked) == 2)
    completion, cancel = client.asked
    assert cancel["params"]["id"] == completion["id"]

    client.call("open", path=str(folder))
    assert (client.status["waiting"], client.status["thinking"]) == (True, None)
    client.act("think")
    client.until(lambda: len(client.asked) == 3)
    client.write(id=client.asked[2]["id"], result={"failure": "ChatQuotaExceeded"})
    client.until(lambda: client.status["fault"])
    assert client.status["fault"]["code"] == "llm_no_credit"
    client.act("think", fallback=True)
    client.until(lambda: client.rows)
    assert client.rows[0]["fallback"]


def test_a_saved_game_cannot_name_a_program_to_run(client, tmp_path):
    folder = client.create(tmp_path)
    client.act("close")
    config = json.loads((folder / "config.json").read_text())
    config["players"]["black"]["who"] = "gtp:any-program"
    (folder / "config.json").write_text(json.dumps(config))
    client.call("open", path=str(folder), resume=True)
    client.until(lambda: client.status["fault"])
    assert client.status["fault"]["code"] == "no_gtp_command"


def test_a_malformed_request_is_answered(client):
    assert code_of(client.call, "create", name="x") == "bad_request"
    assert code_of(client.call, "open", path="relative") == "relative_path"
    assert code_of(client.call, "sync", game="nothing") == "not_open"
    client.write(id="bare", method="gos/configure")
    assert client.reply("bare") == {}


HELD_COUNT = """
import os, time
from gos_engine.rules import position
counted, deadline = position.tally, time.monotonic() + 60
def tally(*arguments):
    with open({log!r}, "a") as log:
        log.write("counted\\n")
    while not os.path.exists({gate!r}):
        if time.monotonic() > deadline:
            os._exit(1)
        time.sleep(0.01)
    return counted(*arguments)
position.tally = tally
"""


def test_a_long_count_holds_up_no_request_and_is_made_once(tmp_path):
    game, log, gate = Game(11, 19), tmp_path / "log", tmp_path / "gate"
    for point in itertools.islice(itertools.product(range(3, 16, 3), repeat=11), 200):
        game.play(point)
    save(game, tmp_path / "Game")
    with Client(HELD_COUNT.format(log=str(log), gate=str(gate))) as client:
        client.call("open", path=str(tmp_path / "Game"))
        client.play(None)
        passing = client.send("pass", game=client.game, revision=client.revision)
        client.until(lambda: client.status["phase"] == "scoring")
        assert len(client.call("tree", game=client.game)["nodes"]) == 202
        assert client.status["counting"] is None
        gate.touch()
        client.reply(passing)
        client.until(lambda: client.status["working"] is None)
        client.act("acceptScore")
        client.act("export", path=str(tmp_path / "game.sgf"))
        assert client.status["result"] == "W+6.5"
    assert log.read_text() == "counted\n"


def test_a_clock_stands_still_while_its_board_is_out_of_sight(client, tmp_path):
    client.create(tmp_path, clock={"kind": "absolute", "main": 600})
    for present, running in [(False, None), (True, 1)]:
        client.act("attend", present=present)
        assert client.status["clocks"]["running"] == running
