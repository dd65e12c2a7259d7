import base64
import contextlib
import http.client
import json
import socket
import struct
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from gos_engine.server.requests import REQUESTS
from gos_engine.web import guests, listener
from tests.server.client import Refused, code_of
from tests.web.visiting import FRIEND, links, socket_of

WATCHER = {"sync", "goto", "gotoEnd", "tree", "group", "sgf", "sequels"}
PLAYER = WATCHER | {"play", "pass", "undo", "resign", "acceptScore", "resumePlay", "cancel"}
PLAYER |= {"hint", "estimate", "review", "attend", "answer", "offerRematch"}
PLAYER |= {"takeName", "say", "chat"}
METHODS = [name.removeprefix("gos/") for name in REQUESTS]
ANY = {"node": 0, "point": [0, 0], "text": "Hi", "present": True, "kind": "undo", "agrees": True}


def outcome(client, method, **params):
    try:
        client.call(method, **params)
    except Refused as error:
        return error.code
    return None


def get(link, path, **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(link).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.mark.parametrize(("place", "allowed"), [(-1, PLAYER), (0, WATCHER)])
def test_only_the_listed_methods_answer_and_only_for_the_guest_s_game(
    host, visit, tmp_path, place, allowed
):
    other = str(host.create(tmp_path, "Other"))
    own = str(host.create(tmp_path, white=FRIEND))
    answered = set()
    for method in [*METHODS, "enter", "connection"]:
        host.act("invite", place=place)  # a new key, with a budget of its own
        with visit(links(host)[place]) as guest:
            codes = {outcome(guest, method, game=it, revision=0, **ANY) for it in (other, own)}
            if outcome(guest, method, game=guest.game, revision=0, **ANY) != "not_allowed":
                answered.add(method)
            assert codes == {"host_trouble" if method in allowed else "not_allowed"}, method
            assert tmp_path.name not in guest.everything()
    assert answered == allowed
    host.call("close", game=other)


def test_without_a_key_no_method_answers(host, guest, visit):
    link = links(host)[-1]
    for method in METHODS:
        stranger = visit(link, enter=False)
        params = {"game": guest.game, "key": urlsplit(link).fragment, "revision": 0, **ANY}
        assert outcome(stranger, method, **params) == "no_such_link"
        with pytest.raises(ConnectionClosed):
            stranger.read()
    for key in ("", "0" * 32, "密" * 32):
        assert code_of(visit(link, enter=False).call, "enter", key=key) == "no_such_link"


def test_a_guest_hears_of_no_path_or_program(host, visit, tmp_path):
    folder = host.create(tmp_path, white=FRIEND)
    link = links(host)[-1]
    host.act("close")
    config = json.loads((folder / "config.json").read_text())
    config["players"]["black"] = {"name": "Engine", "who": "gtp"}
    (folder / "config.json").write_text(json.dumps(config | {"strange": 1}))
    host.call("open", path=str(folder))
    host.until(lambda: host.status["fault"])
    guest = visit(link)
    assert code_of(guest.act, "cancel", what="turn") == "not_your_seat"
    with (folder / "history.json").open("a") as history:
        history.write("\n")
    assert code_of(guest.act, "resign") == "host_trouble"
    assert tmp_path.name not in guest.everything()
    assert "gtp" not in guest.everything().lower()


@pytest.mark.parametrize("message", ["x" * 9000, b"bytes", "[]", "{", '{"method": 1}'])
def test_a_message_too_large_or_malformed_ends_only_its_connection(host, guest, visit, message):
    rude = visit(links(host)[0])
    rude.socket.send(message)
    with pytest.raises(ConnectionClosed):
        rude.until(lambda: False)
    host.play((0, 0))
    guest.until(lambda: guest.points)


def test_a_flood_is_refused_and_then_cut_off(host, guest, visit):
    rude = visit(links(host)[0])
    with contextlib.suppress(ConnectionClosed):
        for _ in range(5000):
            rude.send("ping")
    with pytest.raises(ConnectionClosed):
        rude.until(lambda: False)
    assert "too_fast" in rude.everything()
    host.act("sync")
    host.play((0, 0))
    guest.until(lambda: guest.points)


def test_crowds_keep_no_player_out(host, guest, visit):
    urls = links(host)
    for _ in range(guests.WATCHERS):
        visit(urls[0])
    assert code_of(visit, urls[0]) == "too_many"
    with contextlib.ExitStack() as stack:
        address = "127.0.0.1", urlsplit(urls[0]).port
        idle = [
            stack.enter_context(socket.create_connection(address, 30))
            for _ in range(listener.STRANGERS + 1)
        ]
        with contextlib.suppress(ConnectionError):
            assert idle[0].recv(1) == b""
        screens = [visit(urls[-1]) for _ in range(guests.SCREENS)]
    assert guest.dismissal() == "too_many"
    assert screens[-1].company["watchers"] == guests.WATCHERS
    host.call("stopSharing")


def test_callers_who_hang_up_at_once_leave_the_port_open(host, guest):
    link = links(host)[0]
    abruptly = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", urlsplit(link).port), 30) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abruptly)
    assert get(link, "/")[0] == 200


def test_only_the_pages_are_served_under_any_prefix_and_a_strict_policy(host, guest):
    link = links(host)[0]
    status, headers, body = get(link, "/some/prefix/")
    assert (status, b'src="frame.js"' in body) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert get(link, "/frame.js")[1]["Content-Type"].startswith("text/javascript")
    for path in ("/../pages.py", "/..%2fpages.py", "/config.json", "/..\\owner.py"):
        assert get(link, path)[0] == 404


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    command = [sys.executable, "-m", "gos_engine", "web", "--no-open", "--port", "0"]
    with subprocess.Popen([*command, "--folder", folder], stdout=subprocess.PIPE) as process:
        yield process.stdout.readline().split()[-1].decode(), folder
        process.terminate()


def test_gos_web_asks_for_its_secret_its_own_name_and_its_own_origin(site, visit, host, guest):
    link, folder = site
    assert urlsplit(link).hostname == "127.0.0.1"
    assert visit(link).entered["folder"] == str(folder)
    for key in ("", urlsplit(links(host)[-1]).fragment):
        assert code_of(visit(link, enter=False).call, "enter", key=key) == "not_the_owner"
    assert code_of(visit, links(host)[-1].split("#")[0] + link[link.index("#") :]) == "no_such_link"
    names = {"localhost:9": 200, "example.com": 403, "127.0.0.1.example.com": 403}
    assert {name: get(link, "/", Host=name)[0] for name in names} == names
    for origin in ("http://example.com", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"), socket_of(link, origin=origin):
            pass


def test_an_upload_replaces_nothing_and_stays_in_its_folder(site, visit):
    link, folder = site
    owner = visit(link)
    paths = [owner.call("upload", name="a.sgf", data=it)["path"] for it in ("YQ==", "Yg==", "YQ==")]
    assert paths == [str(folder / "Records" / it) for it in ("a.sgf", "a 2.sgf", "a.sgf")]
    assert code_of(owner.call, "upload", name="../a.sgf", data="") == "name_character"


def test_the_owner_s_browser_keeps_its_settings_and_downloads_a_game(site, visit):
    link, folder = site
    owner = visit(link)
    owner.call("keepSettings", text='{"name": "梅"}')
    assert visit(link).call("keptSettings")["text"] == '{"name": "梅"}'
    owner.create(folder)
    assert base64.b64decode(owner.act("download", path="a.sgf")["text"]).startswith(b"(;")
    assert code_of(owner.act, "download", path=str(folder / "a.sgf")) == "name_character"
