"""The real SDKs against a loopback server."""

import asyncio
import json
import socket
from dataclasses import replace
from unittest.mock import AsyncMock, Mock

import pytest

from gos_engine import GosError
from gos_engine.players.llm.connect import check_connection, make_provider
from gos_engine.players.llm.presets import PROVIDERS
from gos_engine.players.llm.provider import Connection, Reply
from gos_engine.players.llm.wires import session
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.llm.mock_server import DROP, MODELS, REMARK, Response
from tests.players.llm.scenes import KEY, REQUEST, WIRES, complete, provider_at, take_turn, using
from tests.players.llm.wire_formats import TOKENS, completion, error

each_wire = pytest.mark.parametrize("name", WIRES)
NOW = {"retry-after": "0"}


def fault_of(server, name, *script, **options):
    server.script += script
    with pytest.raises(GosError) as caught:
        complete(server, name, **options)
    return caught.value


def failure(name, status, message, code="error", headers=NOW):
    return Response(status, error(WIRES.get(name, "chat"), status, message, code), headers)


@pytest.mark.parametrize("name", PROVIDERS)
def test_every_provider_plays_a_turn(server, name):
    server.key, spent, position = KEY, [], Position(Rules.box((5, 5), 3.5))
    choice = take_turn(provider_at(server, name), position, on_tokens=spent.append)
    assert position.is_legal(choice.point)
    assert (choice.remark, choice.fallback, choice.answers, spent) == (REMARK, False, 1, [TOKENS])
    assert [seen.wire for seen in server.requests] == [PROVIDERS[name].wire]


@each_wire
def test_a_request_holds_the_schema_and_nothing_that_models_reject(server, name):
    complete(server, name)
    sent = json.dumps(server.requests[0].body)
    assert "The rules." in sent
    assert '"required": ["move", "remark"]' in sent
    for word in ("temperature", "tool", "assistant"):
        assert word not in sent
    # Only local servers get a schema that changes from turn to turn.
    assert ('"enum": ["A", "B"]' in sent) == (name == "compatible")


def test_openai_is_told_not_to_store_the_game(server):
    complete(server, "openai")
    assert server.requests[0].body["store"] is False


def test_deepseek_is_asked_for_json_without_a_schema(server):
    complete(server, "deepseek")
    assert server.requests[0].body["response_format"] == {"type": "json_object"}


@each_wire
def test_a_model_that_rejects_the_schema_is_asked_without_it_from_then_on(server, name):
    server.script.append(failure(name, 400, "This response format is unavailable."))

    async def twice(provider):
        return [await provider.complete(REQUEST) for _ in range(2)]

    assert all(REMARK in reply.text for reply in using(provider_at(server, name), twice))
    assert ["required" in json.dumps(seen.body) for seen in server.requests] == [True, False, False]


@each_wire
def test_the_model_list_is_read_through_all_its_pages(server, name):
    assert using(provider_at(server, name), lambda provider: provider.list_models()) == MODELS


def test_openai_models_that_write_no_text_are_not_listed(server):
    server.script.append(Response(200, {"data": [{"id": "text-embedding-9"}, {"id": "gpt-9"}]}))
    assert using(provider_at(server, "openai"), lambda it: it.list_models()) == ["gpt-9"]


def test_ollama_with_no_model_lists_none(server):
    server.script.append(Response(200, {"object": "list", "data": None}))
    assert using(provider_at(server, "ollama", None), lambda it: it.list_models()) == []


@each_wire
@pytest.mark.parametrize(
    ("text", "ending", "reply"),
    [
        ("B", "done", Reply("B", TOKENS)),
        ('{"mo', "cut", Reply('{"mo', TOKENS, cut_off=True)),
        (None, "cut", Reply("", TOKENS, cut_off=True)),
        (None, "done", Reply("", TOKENS)),
        (None, "filtered", Reply("", TOKENS, refused=True)),
    ],
)
def test_a_reply_is_its_text_without_the_thinking(server, name, text, ending, reply):
    server.script.append(Response(200, completion(WIRES[name], text, ending)))
    assert complete(server, name) == reply


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("openai", {"output": [{"type": "message", "content": [{"type": "refusal"}]}]}),
        ("compatible", {"choices": [{"message": {"content": None, "refusal": "No."}}]}),
        ("gemini", {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}),
    ],
)
def test_other_forms_of_refusal(server, name, body):
    server.script.append(Response(200, body))
    assert complete(server, name) == Reply("", 0, refused=True)


def test_a_compatible_server_may_send_parts_and_no_count(server):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "B"}]
    body = {"choices": [{"message": {"content": parts}}], "usage": {"total_tokens": None}}
    server.script.append(Response(200, body))
    assert complete(server, "compatible") == Reply("B", 0)


@each_wire
def test_a_bad_key(server, name):
    server.key = "another-key"
    assert fault_of(server, name).code == "llm_bad_key"
    assert len(server.requests) == 1
    with pytest.raises(GosError, match="did not accept the API key"):
        using(provider_at(server, name), lambda provider: provider.list_models())


def test_a_local_server_that_wants_a_key_says_so(server):
    server.key = KEY
    assert fault_of(server, "llamacpp", key=None).code == "llm_no_key"


@each_wire
def test_an_unknown_model(server, name):
    fault = fault_of(server, name, request=replace(REQUEST, model="retired-1"))
    assert (fault.code, fault.details["model"]) == ("llm_unknown_model", "retired-1")


@pytest.mark.parametrize("model", ["what?", "../files", "mock-go:other#"])
def test_a_gemini_model_name_cannot_change_the_path(server, model):
    fault = fault_of(server, "gemini", request=replace(REQUEST, model=model))
    assert (fault.code, server.requests) == ("llm_unknown_model", [])


def gemini_quota(quota_id):
    response = failure("gemini", 429, "You exceeded your quota: check your plan and billing.")
    response.body["error"]["details"] = [{"violations": [{"quotaId": quota_id}]}]
    return response


@pytest.mark.parametrize(
    ("name", "response"),
    [
        ("openai", failure("openai", 429, "You exceeded your quota.", "insufficient_quota")),
        ("anthropic", failure("anthropic", 402, "Payment is needed.", "billing_error")),
        ("anthropic", failure("anthropic", 400, "Your credit balance is too low.")),
        ("anthropic", failure("anthropic", 429, "You have reached your API usage limits.")),
        ("gemini", gemini_quota("GenerateRequestsPerDayPerProjectPerModel")),
        ("deepseek", failure("deepseek", 402, "Insufficient Balance")),
    ],
)
def test_no_credit_is_not_retried(server, name, response):
    assert fault_of(server, name, response).code == "llm_no_credit"
    assert len(server.requests) == 1


def test_a_gemini_quota_per_minute_is_a_rate_limit(server):
    response = gemini_quota("GenerateRequestsPerMinutePerProjectPerModel")
    assert fault_of(server, "gemini", *[response] * 3).code == "llm_rate_limit"


@each_wire
@pytest.mark.parametrize(
    ("status", "code"),
    [(429, "llm_rate_limit"), (500, "llm_outage"), (503, "llm_outage"), (529, "llm_outage")],
)
def test_a_lasting_failure_is_reported_after_three_tries(server, name, status, code):
    assert fault_of(server, name, *[failure(name, status, "Busy.")] * 3).code == code
    assert len(server.requests) == 3


@each_wire
def test_a_passing_failure_goes_unnoticed(server, name):
    server.script.append(failure(name, 503, "Busy."))
    assert REMARK in complete(server, name).text


@each_wire
def test_an_hour_long_retry_after_is_not_waited_for(server, name):
    response = failure(name, 429, "Slow down.", headers={"retry-after": "3600"})
    assert fault_of(server, name, response).code == "llm_rate_limit"
    assert len(server.requests) == 1


@pytest.mark.parametrize(("delay", "pauses"), [("0.25s", [0.25, 0.25]), ("38s", [])])
def test_geminis_retry_delay_is_followed(server, monkeypatch, delay, pauses):
    body = error("gemini", 429, "Quota exceeded per minute.", "RESOURCE_EXHAUSTED")
    body["error"]["details"] = [{"@type": "google.rpc.RetryInfo", "retryDelay": delay}]
    monkeypatch.setattr(session, "asyncio", Mock(sleep=AsyncMock()))
    assert fault_of(server, "gemini", *[Response(429, body)] * 3).code == "llm_rate_limit"
    assert [call.args[0] for call in session.asyncio.sleep.await_args_list] == pauses


@pytest.mark.parametrize(("name", "sent"), [("anthropic", "wrkspc_01"), ("openai", None)])
def test_a_workspace_id_goes_to_anthropic_alone(server, name, sent):
    provider = make_provider(Connection(name, server.address(name), KEY, " wrkspc_01 "))
    using(provider, lambda provider: provider.complete(REQUEST))
    assert server.requests[0].headers.get("anthropic-workspace-id") == sent


@pytest.mark.parametrize("name", ["openai", "compatible"])
def test_a_failure_sent_with_status_200_is_an_outage(server, name):
    response = Response(200, {"output": [], "error": {"message": "Upstream broke."}})
    fault = fault_of(server, name, *[response] * 3)
    assert (fault.code, fault.details["reason"]) == ("llm_outage", "Upstream broke.")


@each_wire
@pytest.mark.parametrize(("status", "code"), [(403, "llm_forbidden"), (400, "llm_rejected")])
def test_other_errors_quote_the_server(server, name, status, code):
    fault = fault_of(server, name, *[failure(name, status, "Not in\nyour region.")] * 3)
    assert (fault.code, fault.details["reason"]) == (code, f"{status} Not in your region.")


@each_wire
@pytest.mark.parametrize(
    "response",
    [Response(200, "<html>Sign in</html>"), Response(200, {}), Response(404, "<html>?</html>")],
)
def test_a_web_page_is_not_an_api(server, name, response):
    assert fault_of(server, name, response).code == "llm_not_an_api"


@each_wire
def test_a_web_page_is_not_a_model_list(server, name):
    server.script.append(Response(200, "<html>Sign in</html>"))
    with pytest.raises(GosError, match="does not answer like"):
        using(provider_at(server, name), lambda provider: provider.list_models())


@each_wire
def test_a_dropped_connection(server, name):
    assert fault_of(server, name, DROP).code == "llm_unreachable"


@each_wire
def test_a_server_that_is_not_listening(name):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(GosError) as caught:
            using(make_provider(Connection(name, address, KEY)), lambda it: it.complete(REQUEST))
    assert (caught.value.code, caught.value.details["address"]) == ("llm_unreachable", address)


@each_wire
def test_the_deadline_closes_the_request(server, name):
    complete(server, name)  # so that the deadline is not spent on importing the SDK
    with pytest.raises(GosError, match="mock-slow did not answer within 3 seconds"):
        position = Position(Rules.box((5, 5), 3.5))
        take_turn(provider_at(server, name), position, "mock-slow", unaided=True, deadline=3)
    assert server.client_left.wait(5)


@each_wire
def test_cancelling_closes_the_request_and_the_provider_still_works(server, name):
    async def cancel_then_ask(provider):
        task = asyncio.create_task(provider.complete(replace(REQUEST, model="mock-slow")))
        assert await asyncio.to_thread(server.hanging.wait, 60)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert await asyncio.to_thread(server.client_left.wait, 5)
        return await provider.complete(REQUEST)

    assert REMARK in using(provider_at(server, name), cancel_then_ask).text


@each_wire
@pytest.mark.parametrize("text", [None, '{"mo', "Perhaps\nMove: A\nor else"])
def test_a_reply_that_was_cut_off_is_named_and_billed_once(server, name, text):
    server.script.append(Response(200, completion(WIRES[name], text, "cut")))
    spent, position = [], Position(Rules.box((5, 5), 3.5))
    with pytest.raises(GosError, match="mock-go was cut off at its limit on tokens"):
        take_turn(provider_at(server, name), position, on_tokens=spent.append)
    assert (len(server.requests), spent) == (1, [TOKENS])


@each_wire
@pytest.mark.parametrize(
    ("text", "ending", "code"),
    [(None, "done", "llm_empty"), (" \n", "done", "llm_empty"), (None, "cut", "llm_cut_off")],
)
def test_the_connection_check_fails_without_a_reply(server, name, text, ending, code):
    server.script.append(Response(200, completion(WIRES[name], text, ending)))
    with pytest.raises(GosError) as caught:
        using(provider_at(server, name), lambda provider: check_connection(provider, "mock-go"))
    assert caught.value.code == code


@each_wire
def test_the_connection_check_asks_the_model(server, name):
    using(provider_at(server, name), lambda provider: check_connection(provider, "mock-go"))
    assert [seen.model for seen in server.requests] == ["mock-go"]
    with pytest.raises(GosError, match='no model "gone"'):
        using(provider_at(server, name), lambda provider: check_connection(provider, "gone"))
