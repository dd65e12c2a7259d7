from pathlib import Path

import pytest

from gos_engine.server.requests import REQUESTS
from scripts.generate_protocol import generated_files
from tests.server.client import code_of


def test_the_generated_typescript_is_current():
    stale = [
        path.name
        for path, text in generated_files().items()
        if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run: python -m scripts.generate_protocol"


def test_every_request_has_a_test():
    folders = [Path(__file__).parent, Path(__file__).parent.with_name("web")]
    sources = "".join(path.read_text("utf-8") for it in folders for path in it.glob("*.py"))
    assert [name for name in REQUESTS if f'"{name.removeprefix("gos/")}"' not in sources] == []


CALL = b'"jsonrpc":"2.0","id":7,"method":"gos/configure"'


@pytest.mark.parametrize(
    ("body", "sender", "code"),
    [
        (b"{%s" % CALL, None, -32700),
        (b"\xff\xfe\xfd", None, -32700),
        (b'{%s,"params":{"threads":%s}}' % (CALL, b"9" * 5000), None, -32700),
        (b"[" * 100_000, None, -32700),
        (b"[{%s}]" % CALL, None, -32600),
        (b"null", None, -32600),
        (b'{"id":7,"method":"gos/configure"}', 7, -32600),
        (b'{"jsonrpc":"1.0","id":7,"method":"gos/configure"}', 7, -32600),
        (b'{%s,"extra":1}' % CALL, 7, -32600),
        (b'{"jsonrpc":"2.0","id":7}', 7, -32600),
        (b'{"jsonrpc":"2.0","id":[7],"method":"gos/configure"}', None, -32600),
        (b'{"jsonrpc":"2.0","id":7,"method":"gos/nothing"}', 7, -32601),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_what_is_no_request_is_answered_and_the_engine_goes_on(client, body, sender, code):
    client.write_body(body)
    reply = client.read()
    assert (reply["id"], reply["error"]["code"]) == (sender, code)
    assert client.call("configure", jsonrpc="a field like any other") == {}


def test_true_and_false_are_not_numbers(client, tmp_path):
    client.create(tmp_path)
    assert code_of(client.play, [True, False]) == "bad_request"
    assert code_of(client.act, "resign", color=True) == "bad_request"
    assert client.rows == []
