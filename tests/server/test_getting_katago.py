"""Get KataGo, as the editor asks for it, from a channel on loopback."""

import pytest

from tests.analysis.katago_channel import Channel, working
from tests.server.client import Client, Refused, code_of

PRO = {"who": "builtin", "level": "pro"}
QUICK = """
from gos_engine.analysis.katago import fetching, timing
fetching._HASHES, timing._SECONDS = {}, 0.05
"""


@pytest.fixture
def channel(monkeypatch, tmp_path):
    channel = Channel()
    monkeypatch.setenv("GOS_KATAGO_CHANNEL", channel.url)
    monkeypatch.setenv("GOS_KATAGO_HOME", str(tmp_path / "data"))
    yield channel
    channel.close()


def test_once_fetched_it_analyses_and_plays_with_no_setting_and_no_trust(channel, tmp_path):
    def analyst():
        return client.act("sync")["status"]["analyst"]

    channel.offer(working())
    with Client(QUICK) as client:
        with pytest.raises(Refused, match="Get KataGo"):
            client.create(tmp_path, white=PRO)
        client.create(tmp_path)
        builtin = analyst()

        channel.flowing.clear()
        request = client.send("getKataGo")
        assert channel.begun.wait(60)
        client.write(method="$/cancelRequest", params={"id": request})
        while (reply := client.read()).get("id") != request:
            pass
        assert reply["error"]["code"] == -32800
        assert not client.call("kataGo")["installed"]
        assert not list(tmp_path.glob("data/fetch*"))

        channel.flowing.set()
        client.call("getKataGo")
        assert {"stage": "downloading", "fraction": 1} in [it["params"] for it in client.asked]
        client.until(lambda: client.status["analyst"] == "KataGo")
        client.call("configure", analyst="builtin")
        assert analyst() == builtin
        client.call("configure", seconds=0.1)
        assert code_of(client.create, tmp_path, "Cube", 3, white=PRO) == "pro_refused"
        client.create(tmp_path, "Cube", 3)
        assert analyst() == builtin
        client.create(tmp_path, "Pro", black=PRO)
        client.until(lambda: client.rows)
        assert client.act("sync")["status"]["analyst"] == "KataGo"

        client.call("removeKataGo")
        assert analyst() == builtin and not client.call("kataGo")["installed"]
