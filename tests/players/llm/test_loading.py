"""The SDKs take seconds to import, and may not be installed."""

import subprocess
import sys

import pytest

from gos_engine import GosError
from gos_engine.players.llm.connect import make_provider
from gos_engine.players.llm.provider import Connection
from tests.players.llm.scenes import REQUEST, complete, using

WATCH_IMPORTS = """
import asyncio, sys, threading

class Watch:
    def find_spec(self, name, *_):
        on_loop = threading.current_thread() is threading.main_thread()
        if on_loop and name.startswith(("openai", "anthropic", "google", "httpx2", "httpcore2")):
            print(name)

sys.meta_path.insert(0, Watch())
import gos_engine.players.llm.player
from gos_engine.players.llm.connect import check_connection, make_provider
from gos_engine.players.llm.provider import Connection

async def main():
    for name, address in zip(sys.argv[1::2], sys.argv[2::2]):
        provider = make_provider(Connection(name, address, "test-key"))
        await check_connection(provider, "mock-go")
        await provider.close()

asyncio.run(main())
"""


def test_no_sdk_is_imported_on_the_event_loop(server):
    names = ["compatible", "openai", "anthropic", "gemini"]
    arguments = [word for name in names for word in (name, server.address(name))]
    run = subprocess.run(
        [sys.executable, "-c", WATCH_IMPORTS, *arguments], capture_output=True, text=True
    )
    assert (run.stdout, run.stderr, len(server.requests)) == ("", "", 4)


def test_a_missing_sdk_is_named_and_works_once_installed(server, monkeypatch):
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "anthropic", None)
        without.delitem(sys.modules, "gos_engine.players.llm.wires.messages", raising=False)
        with pytest.raises(GosError) as caught:
            complete(server, "anthropic")
    assert (caught.value.code, caught.value.details["package"]) == ("sdk_missing", "anthropic")
    assert complete(server, "anthropic").text


def test_unusable_proxy_settings_are_reported_without_their_password(server, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"gopher://me:secret@127.0.0.1:{server.server_port}")
    provider = make_provider(
        Connection("compatible", f"https://127.0.0.1:{server.server_port}", "")
    )
    with pytest.raises(GosError) as caught:
        using(provider, lambda it: it.complete(REQUEST))
    assert caught.value.code == "llm_network_settings"
    assert "secret" not in str(caught.value)
