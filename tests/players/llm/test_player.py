"""A turn, against a provider that reads from a script."""

import asyncio
from dataclasses import replace

import pytest

from gos_engine import GosError
from gos_engine.analysis.analyst import Analysis, Candidate, Limit, Value
from gos_engine.analysis.builtin.readiness import warm_up
from gos_engine.players.llm import coach, faults
from gos_engine.players.llm.position_text import move_name
from gos_engine.players.llm.provider import Reply
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, make_rules, make_topology
from tests.players.llm.mock_server import candidates_in
from tests.players.llm.scenes import Scripted, crowded, drawn, take_turn

CAPTURE = """
    . X . . .
    X O X . .
    . . . . .
    . . . . .
    . . . . .
"""


def search_finds(monkeypatch, *found):
    async def analyse(self, position, limit, *, count):
        moves = [Candidate(point, Value(rate, 0), 10) for point, rate in found[:count]]
        return Analysis(moves[0].value, moves)

    monkeypatch.setattr(coach.BuiltinAnalyst, "analyse", analyse)


@pytest.mark.parametrize(
    ("shape", "moves"), [((), 0), ((7,), 3), ((5, 5), 9), ((3,) * 4, 20), ((19,) * 11, 31)]
)
def test_the_model_plays_the_candidate_it_names_on_any_board(shape, moves):
    position, provider = crowded(shape, moves), Scripted('{"move": "A", "remark": "Here."}')
    before = list(position.actions)
    choice = take_turn(provider, position)
    assert choice == Choice(choice.point, remark="Here.", answers=1)
    assert provider.offered()[0] == move_name(choice.point, position.topology)
    assert position.actions == before
    assert provider.closed
    position.play(choice.point)


def test_above_easy_the_candidates_come_from_the_search():
    asyncio.run(warm_up())
    position = crowded((9, 9), 0)  # no one move is far the best, so several are offered
    choice = take_turn(provider := Scripted("A"), position, level="normal")
    assert position.is_legal(choice.point)
    assert provider.requests[0].prompt.count("win rate") == len(provider.offered()) > 1


def test_a_bad_answer_is_retried_with_the_reason():
    provider, spent = Scripted("1,1", "Hmm.", "2,1"), []
    choice = take_turn(provider, drawn(CAPTURE), unaided=True, on_tokens=spent.append)
    assert (choice, spent) == (Choice((2, 1), answers=3, bad_answers=2), [10] * 3)
    first, second, third = (request.prompt for request in provider.requests)
    assert not candidates_in(first)
    assert ["B4 is occupied" in prompt for prompt in (first, second, third)] == [False, True, True]
    assert '"Hmm" does not name' in third


def test_a_model_names_a_crystals_points():
    topology = make_topology(5, 9, 40, 1)
    position = Position(make_rules(topology))
    taken, free = (move_name(topology.point(index), topology) for index in (0, 1))
    position.play(topology.point(0))
    provider = Scripted(taken, "Z99", f"I would like to play at {free} now.")
    assert take_turn(provider, position, unaided=True).point == topology.point(1)
    assert f"{taken} is occupied" in provider.requests[1].prompt
    assert "no point called Z99" in provider.requests[2].prompt
    assert position.is_legal(take_turn(Scripted("A"), position, level="step1").point)


def test_short_of_time_a_bad_answer_is_not_retried():
    provider = Scripted("?", "?", delay=0.05)
    choice = take_turn(provider, drawn(CAPTURE), limit=Limit(at_most=0.01))
    assert (choice.fallback, choice.answers, len(provider.requests)) == (True, 1, 1)


@pytest.mark.parametrize(("scoring", "offered"), [("area", ["A1", "C1"]), ("japanese", ["C1"])])
def test_under_territory_rules_no_candidate_fills_its_own(monkeypatch, scoring, offered):
    search_finds(monkeypatch, ((1, 2), 0.9), ((1, 0), 0.9))
    position = drawn(". X . O .\n. X . O .")
    position = position.under(replace(position.rules, scoring=scoring))
    take_turn(provider := Scripted("A"), position, level="normal")
    assert sorted(provider.offered()) == offered


def test_after_three_bad_answers_the_builtin_opponent_moves():
    provider = Scripted(*['{"move": "Z", "remark": "Not this move\'s remark."}'] * 4)
    choice = take_turn(provider, drawn(CAPTURE))
    assert choice == Choice((2, 1), fallback=True, answers=3, bad_answers=3)
    assert len(provider.requests) == 3


@pytest.mark.parametrize(
    ("step", "code", "tokens"),
    [
        (faults.no_credit("OpenAI"), "llm_no_credit", [10]),
        (Reply("", 7, refused=True), "llm_refusal", [10, 7]),
    ],
)
def test_a_fault_is_no_fallback_and_its_tokens_still_count(step, code, tokens):
    spent = []
    with pytest.raises(GosError) as caught:
        take_turn(Scripted("?", step), drawn(CAPTURE), unaided=True, on_tokens=spent.append)
    assert (caught.value.code, spent) == (code, tokens)


def test_a_move_that_was_given_before_the_cut_is_played():
    reply = Reply('{"move": "2,1", "remark": "Cut sho', 10, cut_off=True)
    assert take_turn(Scripted(reply), drawn(CAPTURE), unaided=True).point == (2, 1)


def test_nobody_moves_for_a_model_that_says_nothing():
    assert take_turn(Scripted("", "2,1"), drawn(CAPTURE), unaided=True).point == (2, 1)
    with pytest.raises(GosError, match="mock-go sends empty replies"):
        take_turn(Scripted("", "", ""), drawn(CAPTURE))


def test_copilots_words_for_a_cut_are_known():
    assert faults.from_editor("Error", "m", "Response too long.").code == "llm_cut_off"


def test_one_deadline_covers_all_the_attempts():
    with pytest.raises(GosError) as caught:
        take_turn(Scripted("?", "?", "2,1", delay=0.2), drawn(CAPTURE), unaided=True, deadline=0.5)
    assert caught.value.code == "llm_timeout"


def test_nothing_is_sent_once_the_game_is_over():
    position, provider = Position(Rules.box((5, 5), 0.5)), Scripted()
    position.play(None)
    position.play(None)
    with pytest.raises(GosError, match="over"):
        take_turn(provider, position)
    assert provider.requests == []


@pytest.mark.parametrize(("language", "name"), [("en", "English"), ("zh", "Simplified Chinese")])
def test_the_remark_is_asked_for_in_the_users_language(language, name):
    provider = Scripted("pass")
    take_turn(provider, drawn(CAPTURE), unaided=True, language=language)
    assert f"sentence in {name}" in provider.requests[0].prompt


def test_a_higher_level_offers_fewer_bad_moves(monkeypatch):
    search_finds(monkeypatch, *[((0, n), rate) for n, rate in enumerate([0.6, 0.55, 0.45, 0.1])])
    offered = []
    for level in ("normal", "hard", "master"):
        take_turn(provider := Scripted("A"), Position(Rules.box((5, 5), 0.5)), level=level)
        offered.append(sorted(provider.offered()))
    assert offered == [["A5", "B5", "C5"][:count] for count in (3, 2, 1)]


def test_an_early_pass_or_an_illegal_move_is_not_offered(monkeypatch):
    search_finds(monkeypatch, ((2, 1), 0.9), (None, 0.9), ((1, 1), 0.9))
    take_turn(provider := Scripted("A"), drawn(CAPTURE), level="normal")
    assert provider.offered() == ["B3"]


@pytest.mark.parametrize("level", ["easy", "master"])
def test_a_game_on_a_board_too_large_to_fill_can_be_ended(level):
    position, provider = Position(Rules.box((19,) * 6, 6.5)), Scripted("pass")
    position.play(None)
    assert take_turn(provider, position, level=level) == Choice(answers=1)


@pytest.mark.parametrize("trouble", ["missing", "compiling"])
def test_without_the_search_the_model_still_gets_candidates_and_a_fallback(monkeypatch, trouble):
    async def no_search(*_, **__):
        if trouble == "compiling":
            await asyncio.Event().wait()
        raise GosError("search_missing", "No numba.")

    def builtin_player(level, real=coach.builtin_player, **options):
        player = real("easy", **options)
        if level != "easy":
            player.choose = no_search
        return player

    monkeypatch.setattr(coach.BuiltinAnalyst, "analyse", no_search)
    monkeypatch.setattr(coach, "builtin_player", builtin_player)
    provider = Scripted("?", "?", "?")
    choice = take_turn(provider, drawn(CAPTURE), level="master", deadline=3)
    assert "B3; captures 1 stone" in provider.requests[0].prompt
    assert "win rate" not in provider.requests[0].prompt
    assert (choice.point, choice.fallback) == ((2, 1), True)
