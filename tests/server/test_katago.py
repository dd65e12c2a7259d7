"""A real KataGo behind the server."""

import signal

import pytest

from tests.analysis.watched_katago import WatchedKataGo
from tests.server.client import Client, Refused

# The four corners, then Black plays in the very corner.
OPENING = [(3, 15), (15, 3), (15, 15), (3, 3), (18, 18), (2, 13)]
IMPATIENT = "from gos_engine.analysis.katago import process; process.QUERY_SECONDS = 4"


@pytest.fixture
def katago(tmp_path):
    return WatchedKataGo(tmp_path)


def configure(client, katago, **more):
    paths = {"katagoPath": katago.path, "katagoModel": katago.model}
    client.call("configure", **{"analyst": "katago", "trusted": True, **paths, **more})


def test_it_reviews_a_game_on_19x19_and_a_cancel_does_not_restart_it(client, katago, tmp_path):
    configure(client, katago)
    assert client.call("testKataGo")["text"].startswith("KataGo 1.")
    client.create(tmp_path, size=19)
    client.play(*OPENING)
    client.send("review", game=client.game)
    client.until(lambda: client.status["review"] and client.status["review"]["leads"])
    client.act("cancel", what="review")
    client.act("review")
    client.until(lambda: client.status["review"]["complete"])
    review = client.status["review"]
    assert (client.status["analyst"], len(review["leads"])) == ("KataGo", len(OPENING) + 1)
    assert review["mistakes"][0]["depth"] == 5
    assert len(katago.pids) == 1


def test_one_that_dies_or_hangs_leaves_the_game_intact(katago, tmp_path):
    with Client(IMPATIENT) as client:
        configure(client, katago)
        folder = client.create(tmp_path, size=19)
        client.play(*OPENING)
        played = list(OPENING)
        for blow, code in [(signal.SIGKILL, "gtp_died_saying"), (signal.SIGSTOP, "katago_hung")]:
            client.call("testKataGo")
            katago.signal(signal.SIGSTOP)
            review = client.send("review", game=client.game)
            played.append((9, len(played)))
            client.play(played[-1])
            katago.signal(blow)
            with pytest.raises(Refused) as caught:
                client.reply(review)
            assert caught.value.code == code
        client.act("hint")
        client.until(lambda: client.status["hints"])
        client.act("close")
        client.call("open", path=str(folder))
        assert client.points == played
    with pytest.raises(ProcessLookupError):  # it ends with the engine
        katago.signal(0)


def test_as_the_opponent_it_waits_after_a_crash_and_then_plays_on(client, katago, tmp_path):
    configure(client, katago, seconds=0.3)
    client.create(tmp_path, white={"who": "katago"})
    client.play((4, 4))
    client.until(lambda: len(client.rows) == 2)
    katago.signal(signal.SIGSTOP)
    client.play((0, 0))
    assert client.act("sync")["status"]["thinking"] == "KataGo"
    katago.signal(signal.SIGKILL)
    client.until(lambda: client.status["fault"])
    assert len(client.rows) == 3
    client.act("think")
    client.until(lambda: len(client.rows) == 4)


def test_it_does_not_start_in_an_untrusted_workspace(client, katago, tmp_path):
    configure(client, katago, trusted=False)
    with pytest.raises(Refused, match="trusted"):
        client.call("testKataGo")
    with pytest.raises(Refused, match="trusted"):
        client.create(tmp_path, white={"who": "katago"})
    assert katago.pids == []
