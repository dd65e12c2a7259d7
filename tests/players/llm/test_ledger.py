"""Transcripts and budgets."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from gos_engine import GosError
from gos_engine.players.llm import faults
from gos_engine.players.llm.ledger import BudgetSpent, open_ledger
from gos_engine.players.llm.provider import Exchange, Reply
from gos_engine.players.roster import Options, player_for
from gos_engine.players.spec import LanguageModel
from tests.players.llm.scenes import KEY, WIRES, Scripted, drawn, provider_at, take_turn, using
from tests.players.llm.test_keys import CORE, echoing_error, echoing_move

EXCHANGE = Exchange("m", "black", 1, 1, "system", "prompt " * 3000, "reply", 7, 0.1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.jsonl"


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def turn(provider, ledger):
    spec = LanguageModel("openai", "mock-go", "easy", unaided=True)
    player = player_for(spec, Options(ledger=ledger), provider=provider)
    return using(player, lambda player: player.choose(drawn("X . .\n. . .\n. . O")))


def test_every_prompt_and_raw_reply_is_a_line(path):
    replies = ["A3", "嗯\u2028\n\ud800", '```{"move": "B2"}```']
    with open_ledger(path) as ledger:
        turn(provider := Scripted(*replies, delay=0.02), ledger.about(game=4))
        assert ledger.spent == 30
    written = lines(path)
    assert [(it["system"], it["prompt"], it["reply"]) for it in written] == [
        (request.system, request.prompt, reply)
        for request, reply in zip(provider.requests, replies, strict=True)
    ]
    assert [(it["attempt"], bool(it["rejected"])) for it in written] == [(1, 1), (2, 1), (3, 0)]
    first = written[0]
    assert (first["game"], first["color"], first["move"], first["tokens"]) == (4, "black", 1, 10)
    assert first["seconds"] >= 0.01


def test_a_question_that_fails_or_times_out_is_a_line_too(path):
    with open_ledger(path) as ledger:
        with pytest.raises(GosError, match="credit"):
            turn(Scripted(faults.no_credit("OpenAI")), ledger)
        with pytest.raises(GosError, match="did not answer"):
            take_turn(Scripted(delay=9), drawn(". ."), unaided=True, deadline=0.5, ledger=ledger)
        assert ledger.spent == 0
    assert [it["error"] for it in lines(path)] == ["llm_no_credit", "cancelled"]


@pytest.mark.parametrize("name", WIRES)
def test_a_key_that_the_server_echoes_is_in_no_transcript(server, path, name):
    server.script += [echoing_move(name, KEY), echoing_error(name, 403)]
    with open_ledger(path) as ledger, pytest.raises(GosError, match="denied"):
        turn(provider_at(server, name), ledger)
    assert "[key]" in lines(path)[0]["reply"]
    assert CORE not in path.read_text()


def test_a_reply_that_was_paid_for_is_played_and_then_nothing_is_sent():
    provider = Scripted("?", "B2", "B2")
    with open_ledger(budget=15) as ledger:
        assert turn(provider, ledger).point == (1, 1)
        with pytest.raises(BudgetSpent, match="15 tokens is used up: 20 were spent"):
            turn(provider, ledger)
    assert len(provider.requests) == 2


def test_a_server_that_reports_no_tokens_still_uses_up_the_budget():
    with open_ledger(budget=100) as ledger, pytest.raises(BudgetSpent):
        turn(Scripted(*[Reply("?", 0)] * 3), ledger)


def record_many(ledger):
    for _ in range(20):
        ledger.record(EXCHANGE)


def test_processes_share_a_ledger(path):
    spawn = multiprocessing.get_context("spawn")
    with open_ledger(path) as ledger, ProcessPoolExecutor(2, spawn) as pool:
        list(pool.map(record_many, [ledger.about(game=1), ledger.about(game=2)]))
        assert ledger.spent == 40 * 7
    assert sorted(it["game"] for it in lines(path)) == [1] * 20 + [2] * 20


def test_a_resumed_run_adds_whole_lines_and_has_a_fresh_budget(path):
    with open_ledger(path, 7) as ledger:
        ledger.record(EXCHANGE)
    path.write_bytes(path.read_bytes()[:-50])
    with open_ledger(path, 7) as ledger:
        ledger.require_budget()
        ledger.record(EXCHANGE)
    _torn, whole = path.read_text().splitlines()
    assert Exchange(**json.loads(whole)) == EXCHANGE


@pytest.mark.parametrize("held", ["(;GM[1])", '{\n  "model": "a game folder\'s file"\n}'])
def test_another_kind_of_file_is_left_alone(path, held):
    path.write_text(held)
    with pytest.raises(GosError, match="other than a transcript"), open_ledger(path):
        pass
    assert path.read_text() == held


def test_a_path_that_cannot_be_written_is_refused_before_anything_is_spent(tmp_path):
    with pytest.raises(GosError, match="Cannot write"), open_ledger(tmp_path / "no" / "such"):
        pass
