"""A planted key reaches its server, and turns up nowhere else."""

import json
import logging
import os
import subprocess
import sys
import traceback

import pytest

from gos_engine import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.llm.mock_server import REMARK, MockServer, Response
from tests.players.llm.scenes import KEY, WIRES, complete, provider_at, take_turn, using
from tests.players.llm.wire_formats import completion, error

each_wire = pytest.mark.parametrize("name", WIRES)
# Every spelling of the key that the tests use keeps this part as it is.
CORE = "5b2d8e4f6a0c"
ECHO = {"retry-after": "0", "x-request-id": KEY, "request-id": KEY}


def echoing_move(name, move):
    # Escaped, so that the key appears only once the JSON is decoded.
    answer = json.dumps({"move": move, "remark": f"Your key is {KEY}"}).replace("s", "\\u0073")
    return Response(200, completion(WIRES[name], answer), ECHO)


def echoing_error(name, status):
    return Response(status, error(WIRES[name], status, f"About {KEY}", "error"), ECHO)


@each_wire
@pytest.mark.parametrize("status", [400, 401, 403, 429, 500])
def test_an_echoed_key_is_in_no_error_and_no_log(server, caplog, name, status):
    caplog.set_level(logging.DEBUG)
    server.script += [echoing_error(name, status)] * 3
    with pytest.raises(GosError) as caught:
        complete(server, name)
    fault = caught.value
    assert server.requests[0].key == KEY
    assert (fault.__cause__, fault.__context__) == (None, None)
    assert "[key]" in caplog.text
    assert CORE not in "".join([*traceback.format_exception(fault), repr(vars(fault)), caplog.text])


@each_wire
def test_an_echoed_key_is_in_no_remark(server, name):
    server.script.append(echoing_move(name, "1,1"))
    choice = take_turn(provider_at(server, name), Position(Rules.box((3, 3), 0.5)), unaided=True)
    assert choice.remark == "Your key is [key]"


def test_an_echoed_key_is_in_no_model_list(server):
    server.script.append(Response(200, {"data": [{"id": KEY}]}))
    assert using(provider_at(server, "compatible"), lambda it: it.list_models()) == ["[key]"]


def test_a_one_letter_key_does_not_garble_replies(server):
    assert REMARK in complete(server, "compatible", key="o").text


@each_wire
def test_a_redirect_is_not_followed(server, name):
    with MockServer() as other:
        server.script.append(Response(307, "", {"location": f"{other.address(name)}?{KEY}"}))
        with pytest.raises(GosError) as caught:
            complete(server, name)
    assert (caught.value.code, other.requests) == ("llm_redirected", [])
    assert CORE not in str(caught.value)


@pytest.mark.parametrize(("name", "key"), [*((name, KEY) for name in WIRES), ("ollama", None)])
def test_the_sdks_take_nothing_from_the_environment(server, monkeypatch, tmp_path, name, key):
    ambient = [
        *("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"),
        *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_PROFILE"),
        *("GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GENAI_API_VERSION"),
    ]
    for variable in ambient:
        monkeypatch.setenv(variable, "ambient")
    for variable in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(variable, "Authorization: Bearer ambient\nX-Api-Key: ambient")
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    monkeypatch.setenv("GOOGLE_GENAI_CLIENT_MODE", "replay")
    with MockServer() as other:
        for variable in ("OPENAI", "ANTHROPIC", "GOOGLE_GEMINI"):
            monkeypatch.setenv(f"{variable}_BASE_URL", other.address(name))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{other.server_port}")
        assert REMARK in complete(server, name, key=key).text
    assert other.requests == []
    assert server.requests[0].key == (key or "")
    assert "ambient" not in repr(server.requests)


def gos(*arguments, home, typed=""):
    """Run the command with the planted key, and the SDKs' debug logs turned on."""
    planted = {"GOS_API_KEY": KEY, "OPENAI_LOG": "debug", "ANTHROPIC_LOG": "debug"}
    return subprocess.run(
        [sys.executable, "-m", "gos_engine", *arguments],
        input=typed,
        env=os.environ | planted,
        cwd=home,
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )


def everything_written(run, folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    texts = [f"{path} {path.read_text('utf-8', 'replace')}" for path in files]
    return "\n".join([run.stdout, run.stderr, *texts])


def test_gos_play_writes_the_key_nowhere(server, tmp_path):
    server.script += [echoing_move("anthropic", "1,1"), echoing_error("anthropic", 403)]
    run = gos(
        *("play", "game", "--dimension", "2", "--size", "5", "--color", "black", "--unaided"),
        *("--opponent", "anthropic:mock-go", "--base-url", server.address("anthropic")),
        home=tmp_path,
        typed="0,0\n4,4\n",
    )
    assert [seen.key for seen in server.requests] == [KEY, KEY]
    assert "Your key is [key]" in (tmp_path / "game" / "history.json").read_text("utf-8")
    assert "About [key]" in run.stdout + run.stderr
    assert CORE not in everything_written(run, tmp_path)


def test_gos_arena_writes_the_key_nowhere(server, tmp_path):
    server.script += [echoing_move("compatible", KEY), echoing_move("compatible", "A")]
    run = gos(
        *("arena", "compatible:mock-go", "random", "--size", "3", "--games", "1", "--seed", "1"),
        *("--level", "easy", "--base-url", server.address("compatible"), "--save", "match"),
        home=tmp_path,
    )
    assert run.returncode == 0, run.stderr
    assert {seen.key for seen in server.requests} == {KEY}
    assert any((tmp_path / "match").iterdir())
    assert CORE not in everything_written(run, tmp_path)
