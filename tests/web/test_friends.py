import contextlib
import json
import os
import socket
import stat
import time
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import WebSocketException

from gos_engine import load
from gos_engine.server import addresses, invitations
from tests.server.client import Client, Refused, code_of
from tests.web.visiting import FRIEND, introduce, links


def alternate(host, guest, *points):
    for turn, point in enumerate(points):
        player = (host, guest)[turn % 2]
        player.act("sync")
        player.play(point)
    host.act("sync")
    guest.act("sync")


def company(client):
    return client.act("sync")["status"]["company"]


def listens(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def test_each_side_moves_only_for_itself(host, guest):
    assert code_of(guest.play, (0, 0)) == "their_turn"
    alternate(host, guest, (0, 0))
    assert code_of(host.play, (1, 1)) == "their_turn"
    assert code_of(guest.act, "resign", color=1) == "not_your_seat"
    assert code_of(host.act, "resign", color=-1) == "not_your_seat"
    assert code_of(host.act, "delete", node=host.status["node"]) == "not_your_seat"
    guest.act("goto", node=0)
    assert code_of(guest.play, (1, 1)) == "looking_back"
    assert host.act("sync")["status"]["live"]


def test_an_undo_needs_the_other_s_word_and_lapses_with_a_move(host, guest):
    alternate(host, guest, (0, 0), (1, 1), (2, 2))
    guest.act("undo")
    assert code_of(guest.act, "answer", kind="undo", agrees=True) == "not_your_seat"
    host.act("answer", kind="undo", agrees=False)
    assert guest.act("sync")["status"]["notice"]["code"] == "offer_declined"
    host.act("undo")
    guest.act("sync")
    guest.play((3, 3))
    assert code_of(guest.act, "answer", kind="undo", agrees=True) == "no_offer"
    host.act("undo")
    guest.act("answer", kind="undo", agrees=True)
    host.act("sync")
    assert host.points == guest.points == [(0, 0), (1, 1)]


def test_both_must_accept_the_same_count(host, guest):
    alternate(host, guest, (0, 0), (3, 3), None, None)
    guest.act("cancel", what="dead")
    host.act("sync")
    host.act("acceptScore")
    assert company(guest)["accepted"] == [1]
    guest.play((0, 0))
    guest.act("acceptScore")
    assert (company(host)["accepted"], host.status["phase"]) == ([-1], "scoring")
    host.act("acceptScore")
    assert host.status["phase"] == "over"
    assert code_of(host.act, "undo") == code_of(guest.act, "undo") == "nothing_to_undo"


def test_an_offer_and_an_acceptance_wait_for_one_who_comes_later(host, visit, tmp_path):
    folder = str(host.create(tmp_path, size=5, white=FRIEND))
    link = links(host)[-1]

    def leave_then(*acts):
        host.act("close")
        with visit(link) as guest:
            for method, params in acts:
                guest.act(method, **params)
        host.call("open", path=folder)

    host.play((0, 0))
    leave_then(("play", {"point": (1, 1)}), ("undo", {}))
    host.act("answer", kind="undo", agrees=True)
    leave_then(("pass", {}))
    host.play(None)
    host.act("cancel", what="dead")
    host.act("acceptScore")
    leave_then(("acceptScore", {}))
    assert (host.points, host.status["phase"]) == ([(0, 0), None, None, None], "over")
    assert host.act("sync")["warnings"] == []


def test_a_finished_game_stays_as_it_was_played(host, guest, visit):
    alternate(host, guest, (0, 0), (1, 1))
    host.act("resign")
    assert code_of(host.act, "delete", node=host.status["node"]) == "friends_line"
    assert code_of(guest.act, "takeName", text="Winner") == "game_finished"
    guest.act("goto", node=guest.rows[0]["node"])
    guest.play((4, 4))
    assert visit(links(host)[-1]).points == [(0, 0), (4, 4)]
    host.act("undo")
    assert host.status["depth"] == 1


def test_there_is_no_help_until_the_end_and_then_one_cursor(host, guest, tmp_path):
    alternate(host, guest, (0, 0), (1, 1), (2, 2))
    for method, params in {
        "hint": {},
        "estimate": {},
        "review": {},
        "analyseLive": {"on": True},
        "sequel": {},
        "veil": {"activity": "guessing"},
    }.items():
        assert code_of(host.act, method, **params) == "no_help"
    assert {code_of(guest.act, it) for it in ("hint", "estimate", "review")} == {"no_help"}
    guest.act("resign")
    assert guest.status["mayAnalyse"]
    guest.act("goto", node=guest.rows[0]["node"])
    guest.play((4, 4))
    host.act("sync")
    assert (host.points, host.status["depth"]) == ([(0, 0), (4, 4)], 2)
    saved = load(tmp_path / "Game")
    assert (len(saved.moves), str(saved.outcome)) == (3, "B+R")


def test_the_clocks_run_only_while_both_are_there(host, visit, tmp_path):
    host.create(tmp_path, white=FRIEND, clock={"kind": "absolute", "main": 600})
    assert host.status["clocks"]["running"] is None
    with visit(links(host)[-1]):
        host.until(lambda: host.status["clocks"]["running"] == 1)
        assert host.status["company"]["here"] == [1, -1]
    host.until(lambda: host.status["company"]["here"] == [1])
    assert host.status["clocks"]["running"] is None


def test_chat_is_one_line_of_text_kept_with_the_game_and_from_watchers(
    host, guest, visit, tmp_path
):
    watcher = visit(links(host)[0])
    guest.act("say", text=" 你好\n\x1b[2J<b> ")
    assert code_of(guest.act, "say", text="x" * 301) == "text_too_long"
    assert code_of(guest.act, "takeName", text="x" * 41) == "text_too_long"
    said = [{"player": -1, "text": "你好 [2J<b>", "move": 0}]
    file = tmp_path / "Game" / "chat.json"
    assert json.loads(file.read_bytes()) == host.act("chat")["lines"] == said
    watcher.act("sync")
    assert "你好" not in watcher.everything()
    file.write_text("[{")
    assert code_of(guest.act, "say", text="Again") == "host_trouble"
    assert file.read_text() == "[{"


def test_a_rematch_swaps_colours_and_takes_the_links_along(host, guest, visit, tmp_path):
    before = links(host)
    watcher = visit(before[0])
    guest.act("takeName", text="Mei")
    assert code_of(guest.act, "offerRematch") == "no_sequel"
    host.act("resign")
    host.act("offerRematch")
    guest.act("offerRematch")
    assert (guest.company["side"], guest.status["black"]["name"]) == ([1], "Mei")
    guest.play((2, 2))
    watcher.until(lambda: watcher.points == [(2, 2)])
    assert code_of(host.act, "offerRematch") == "no_sequel"
    old, sequel = host.game, company(host)["sequel"]
    host.call("open", path=sequel)
    host.call("close", game=old)
    assert (links(host), host.points) == ({1: before[-1], 0: before[0]}, [(2, 2)])


def test_two_friends_play_while_the_host_is_elsewhere(host, visit, tmp_path):
    folder = host.create(tmp_path, black=FRIEND, white=FRIEND)
    black, white = (visit(links(host)[color]) for color in (1, -1))
    host.act("close")
    alternate(black, white, (0, 0), (1, 1))
    assert len(load(folder).moves) == 2


def test_a_withdrawn_link_ends_its_connection_and_a_new_one_differs(host, guest, visit):
    old = links(host)[-1]
    host.act("withdraw", place=-1)
    assert guest.dismissal() == code_of(visit, old) == "no_such_link"
    host.act("invite")
    assert links(host)[-1] == ""
    host.act("invite", place=-1)
    assert visit(links(host)[-1]).company["side"] == [-1]
    assert code_of(visit, old) == "no_such_link"
    for place in (-1, 0):
        host.act("withdraw", place=place)
    host.act("invite")
    assert visit(links(host)[0]).company["side"] == []


def test_a_mistyped_address_puts_nobody_out(host, guest, visit, tmp_path):
    link = links(host)[-1]
    for wrong in ({"publicUrl": "example.com"}, {"listen": "7411"}):
        introduce(host, tmp_path, **wrong)
        assert host.act("links")["fault"]["code"].startswith("bad_")
        assert guest.act("sync") and visit(link)
        introduce(host, tmp_path)
        assert links(host)[-1] == link


def test_a_game_takes_its_link_to_another_window_and_stays_on_loopback(host, visit, tmp_path):
    introduce(host, tmp_path, "first")
    folder = str(host.create(tmp_path, white=FRIEND))
    guest = visit(link := links(host)[-1])
    host.act("close")
    # So that even a failure listens only here.
    with Client("from gos_engine.server import addresses as it; it.EVERYWHERE = '::1'") as other:
        introduce(other, tmp_path, "second", listen="")
        assert other.call("open", path=folder)["status"]["readOnly"]
        guest.socket.close()
        other.until(lambda: not other.status["readOnly"])
        while not links(other):
            with contextlib.suppress(Refused, OSError, WebSocketException):
                visit(link)  # as the page does, until it is let in
            time.sleep(0.2)
        assert (links(other)[-1], visit(link).company["here"]) == (link, [1, -1])
        assert other.call("sharing")["addresses"] == [urlsplit(link).netloc]


def test_nothing_listens_before_an_invitation_or_after_a_stop(host, visit, tmp_path):
    host.create(tmp_path)
    assert host.call("sharing")["addresses"] == []
    host.act("setSeat", color=-1, seat=FRIEND)
    guest = visit(link := links(host)[-1])
    host.call("stopSharing")
    host.call("open", path=host.game)
    assert (guest.dismissal(), listens(link), links(host)) == ("host_away", False, {})
    host.act("invite")
    assert links(host)[-1] == link
    guest = visit(link)
    host.act("setSeat", color=-1, seat={})
    assert (guest.dismissal(), listens(link)) == ("no_such_link", False)


def test_a_key_does_not_open_another_game_of_the_same_name(host, visit, tmp_path):
    folder = host.create(tmp_path, white=FRIEND)
    link = links(host)[-1]
    host.act("close")
    config = folder / "config.json"
    config.write_text(config.read_text().replace('"createdAt": "2', '"createdAt": "1'))
    assert code_of(visit, link) == "no_such_link"


def test_the_link_outlives_a_killed_host_and_a_renamed_folder(visit, tmp_path):
    with Client() as first:
        introduce(first, tmp_path, "restarted")
        folder = first.create(tmp_path, white=FRIEND)
        first.play((0, 0))
        visit(link := links(first)[-1]).play((1, 1))
        first.process.kill()
    with Client() as second:
        introduce(second, tmp_path, "another")
        assert not listens(link)
        introduce(second, tmp_path, "restarted")
        with visit(link) as guest:
            assert guest.points == [(0, 0), (1, 1)]
    renamed = folder.rename(tmp_path / "Renamed")
    with Client() as third:
        introduce(third, tmp_path, "another")
        third.call("open", path=str(renamed))
        assert visit(link).points == [(0, 0), (1, 1)]


def test_keys_are_in_no_game_or_export_and_only_their_user_reads_them(host, guest, tmp_path):
    alternate(host, guest, (0, 0), (1, 1))
    guest.act("say", text="Hello")
    host.act("export", path=str(tmp_path / "game.sgf"))
    keys = [urlsplit(it).fragment.encode() for it in links(host).values()]
    files = [it for it in tmp_path.rglob("*.*") if it.suffix != ".lock"]
    assert len(files) >= 5
    assert not any(key in file.read_bytes() for key in keys for file in files)
    kept = invitations.private_folder() / "invitations.json"
    assert all(key in kept.read_bytes() and len(key) == 32 for key in keys)
    if os.name == "posix":
        assert [stat.S_IMODE(it.stat().st_mode) for it in (kept, kept.parent)] == [0o600, 0o700]


def test_a_port_that_is_taken_is_said_and_the_game_is_still_made(host, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        introduce(host, tmp_path, listen=f"127.0.0.1:{other.getsockname()[1]}")
        host.create(tmp_path, white=FRIEND)
        assert host.act("links")["fault"]["code"] == "cannot_listen"
    host.act("invite")
    assert listens(links(host)[-1])


@pytest.mark.parametrize(
    ("own", "listen", "public", "url", "reach"),
    [
        (["192.168.1.5"], "", "", "http://192.168.1.5:7411/", "network"),
        (["8.8.4.4"], ":7411", "", "http://8.8.4.4:7411/", "anyone"),
        ([], "", "", "http://127.0.0.1:7411/", "machine"),
        (["10.0.0.2"], "[::1]:7411", "", "http://[::1]:7411/", "machine"),
        ([], "localhost", "", "http://localhost:7411/", "machine"),
        ([], "127.0.0.1", " https://example.com/go ", "https://example.com/go/", "anyone"),
        (["10.0.0.2"], "", "http://localhost:8000", "http://localhost:8000/", "machine"),
    ],
)
def test_a_link_says_truly_who_can_reach_it(monkeypatch, own, listen, public, url, reach):
    monkeypatch.setattr(addresses, "own_addresses", lambda: own)
    host, _ = addresses.parse_listen(listen)
    found = addresses.addresses(host, 7411, addresses.checked_public_url(public))
    assert found[0][:2] == (url, reach)
