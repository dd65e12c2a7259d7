"""A turn in a rated game, where nobody moves for the model and nobody presses Retry."""

import time
from email.utils import formatdate
from unittest.mock import AsyncMock, Mock

import pytest

from gos_engine import GosError
from gos_engine.players.llm import faults, patience
from gos_engine.players.llm.ledger import open_ledger
from gos_engine.players.llm.provider import Reply
from gos_engine.players.protocol import Forfeit
from tests.players.llm.mock_server import DROP, REMARK
from tests.players.llm.scenes import Scripted, drawn, provider_at, take_turn
from tests.players.llm.test_wires import each_wire, failure

DOWN = faults.unreachable("http://127.0.0.1:1", "refused")


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(patience, "asyncio", Mock(sleep=AsyncMock(side_effect=slept.append)))
    return slept


def turn(provider, **options):
    return take_turn(provider, drawn("X . .\n. . .\n. . O"), rated=True, **options)


def code_of(provider, **options):
    with pytest.raises(GosError) as caught:
        turn(provider, **options)
    assert not isinstance(caught.value, Forfeit)
    return caught.value.code


@pytest.mark.parametrize("unaided", [False, True])
@pytest.mark.parametrize("reply", ["I like turtles.", "", Reply("", 5, refused=True)])
def test_three_bad_answers_forfeit(reply, unaided):
    with pytest.raises(Forfeit, match="mock-go gave no legal move in 3 answers") as caught:
        turn(provider := Scripted(*[reply] * 4), unaided=unaided)
    assert caught.value.bad_answers == len(provider.requests) == 3


@each_wire
def test_a_dropped_connection_and_a_retry_after_are_waited_out(server, name, pauses, caplog):
    server.script += [DROP, failure(name, 429, "Slow down.", headers={"retry-after": "6"})]
    choice = turn(provider_at(server, name))
    assert (choice.remark, choice.answers, choice.bad_answers) == (REMARK, 1, 0)
    assert (pauses, choice.waited) == ([1, 6], 7)
    assert "Trying again in 6 s." in caplog.text


def test_retry_after_may_be_a_date(server, pauses):
    date = formatdate(time.time() + 900, usegmt=True)
    server.script.append(failure("openai", 503, "Busy.", headers={"retry-after": date}))
    turn(provider_at(server, "openai"))
    assert pauses == [pytest.approx(900, abs=120)]


def test_a_wait_neither_adds_to_the_bad_answers_nor_clears_them(pauses):
    choice = turn(Scripted("?", DOWN, "?", DOWN, "B2"), unaided=True)
    assert (choice.point, choice.bad_answers, choice.waited) == ((1, 1), 2, 2)
    with pytest.raises(Forfeit):
        turn(Scripted("?", DOWN, "?", DOWN, "?", "B2"), unaided=True)


def test_a_server_gets_seconds_if_it_has_never_answered_and_then_an_hour(pauses):
    with open_ledger() as ledger:
        assert code_of(Scripted(*[DOWN] * 99), ledger=ledger) == "llm_unreachable"
        assert pauses == [1, 2, 4]
        turn(Scripted("A"), ledger=ledger)
        pauses.clear()
        assert code_of(Scripted(*[DOWN] * 99), ledger=ledger) == "llm_unreachable"
    assert 3500 < sum(pauses) <= 3600
    assert max(pauses) == 60


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (faults.no_credit("OpenAI"), "llm_no_credit"),
        (faults.AskedToWait(faults.rate_limit("OpenAI"), seconds=86_400), "llm_rate_limit"),
        (Reply("Let me think", 5, cut_off=True), "llm_cut_off"),
    ],
)
def test_what_waiting_cannot_mend_is_raised_at_once(pauses, step, code):
    assert (code_of(Scripted(step)), pauses) == (code, [])


def test_silence_is_tried_once_more(pauses):
    assert code_of(provider := Scripted(delay=9), unaided=True, deadline=0.05) == "llm_timeout"
    assert len(provider.requests) == 2
