"""A real KataGo as analyst and opponent."""

import asyncio
import math
import os
import signal
import sys
from dataclasses import replace

import pytest

from gos_engine import Game
from gos_engine.analysis.analyst import Limit
from gos_engine.analysis.katago import KataGoAnalyst, process
from gos_engine.players.katago import KataGoPlayer
from gos_engine.players.protocol import Choice, prepare
from gos_engine.players.roster import Options, player_for
from gos_engine.players.spec import parse_player
from gos_engine.record.game import cursor_of
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, usual_ko
from gos_engine.storage.games import read_game
from tests.analysis.watched_katago import WatchedKataGo
from tests.players.llm.scenes import drawn, using
from tests.rules.test_counting import FIXTURES
from tests.rules.test_ending import OPEN_CORNER, play

BRIEF, ENDLESS = Limit(visits=20), Limit(seconds=600)
# Not square, so that swapped axes would show. Black leads by 7 in area, and by 1 in territory.
SETTLED = """
    . X . X X O . O .
    X X X X X O O O O
    X . X X X O . O .
    X O X . X O O O O
    X X X X X O . O .
    . X . X X O O O O
    X X X X X O O . O
"""


@pytest.fixture(scope="module")
def katago(tmp_path_factory):
    return WatchedKataGo(tmp_path_factory.mktemp("katago"))


@pytest.fixture(scope="module")
def analyst(katago):
    yield (analyst := KataGoAnalyst(katago.path, katago.model))
    asyncio.run(analyst.close())


def analyse(analyst, position, limit=BRIEF, **options):
    return asyncio.run(analyst.analyse(position, limit, **options))


def under(position, scoring="area", **terms):
    return position.under(replace(position.rules, scoring=scoring, ko=usual_ko(scoring), **terms))


def empty(side=9, komi=7):
    return Position(Rules.box((side, side), komi))


def test_the_check_names_the_version_and_the_network(analyst):
    said = asyncio.run(analyst.check())
    assert said.startswith("KataGo 1.") and "g170-b6c96" in said


@pytest.mark.parametrize("color", Color)
def test_values_are_blacks_whoever_moves(analyst, color):
    position = drawn(SETTLED)
    position.push(Setup(to_move=color))
    found = analyse(analyst, position, count=3)
    assert found.value.black_win_rate > 0.9
    assert found.value.black_lead == pytest.approx(6.5, abs=1.5)
    assert 1 <= len(found.candidates) <= 3
    assert all(move.line[0] == move.point and move.visits for move in found.candidates)


@pytest.mark.parametrize(
    ("scoring", "terms"),
    [
        ("japanese", {}),
        ("chinese", {"handicap": 4}),
        ("aga", {"handicap": 4}),
        ("area", {"komi": -3.25}),
    ],
)
def test_the_lead_follows_the_rules(analyst, scoring, terms):
    position = under(drawn(SETTLED), scoring, **terms)
    lead = analyse(analyst, position).value.black_lead
    assert lead == pytest.approx(position.score([(3, 1)]).margin, abs=1)


def test_ownership_and_dead_stones_after_two_passes(analyst):
    position = drawn(SETTLED)
    position.play(None)
    position.play(None)
    owners = asyncio.run(analyst.ownership(position))
    assert all((owner > 0) == (column < 5) for (_, column), owner in owners.items())
    assert asyncio.run(analyst.dead_stones(position)) == [(3, 1)]
    assert analyse(analyst, position).candidates == []


def test_it_proposes_what_the_count_needs_in_an_open_corner_and_a_seki(analyst):
    position = play(cursor_of(Game(2, 5, 3.5)).position, OPEN_CORNER)
    tally = position.tally(asyncio.run(analyst.dead_stones(position)))
    assert tally.score.winner == Color.WHITE or any(tally.doubts)
    seki = read_game(FIXTURES / "seki-dead.sgf")[0].position
    assert asyncio.run(analyst.dead_stones(seki)) == []


def test_a_region_confines_the_candidates(analyst):
    position, corner = empty(), {(0, 0), (0, 1), (1, 0)}
    position.play((0, 0))
    found = analyse(analyst, position, region=corner).candidates
    assert found and {move.point for move in found} <= corner - {(0, 0)}
    assert analyse(analyst, position, region={(0, 0)}).candidates == []


def test_a_ko_is_seen_and_a_past_that_katago_refuses_is_left_out(analyst):
    position = drawn(". X O . .\nX O . O .\n. X O . .\n. . . . .\n. . . . .")
    position.push(Move(Color.WHITE, (0, 1)), force=True)
    position.push(Move(Color.BLACK, (0, 1)), force=True)
    position.push(Move(Color.BLACK, (1, 2)))
    found = analyse(analyst, position, count=25).candidates
    assert found and (1, 1) not in [move.point for move in found]


def test_a_cancelled_query_ends_its_search_but_not_katago(analyst, katago):
    async def cancel_and_ask_again():
        await analyst.analyse(empty(19), BRIEF)
        started = katago.pids
        # As many as it works on at once, so the last question waits unless they have ended.
        endless = [asyncio.create_task(analyst.analyse(empty(19), ENDLESS)) for _ in range(2)]
        await asyncio.sleep(0.3)
        for task in endless:
            task.cancel()
        assert (await asyncio.wait_for(analyst.analyse(empty(19), BRIEF), 60)).candidates
        assert katago.pids == started

    asyncio.run(cancel_and_ask_again())


@pytest.mark.parametrize(
    ("blow", "code"), [("SIGKILL", "gtp_died_saying"), ("SIGSTOP", "katago_hung")]
)
def test_one_that_dies_or_hangs_is_reported_and_replaced(analyst, katago, monkeypatch, blow, code):
    async def strike():
        await analyst.close()  # so that the process that is struck is the latest
        await analyst.analyse(empty(19), BRIEF)
        with monkeypatch.context() as patch, pytest.raises(GosError, match="KataGo") as caught:
            patch.setattr(process, "QUERY_SECONDS", 1)
            asyncio.get_running_loop().call_later(0.1, katago.signal, signal.Signals[blow])
            await analyst.analyse(empty(19), ENDLESS)
        assert caught.value.code == code
        with pytest.raises(ProcessLookupError):
            katago.signal(0)
        assert (await analyst.analyse(empty(19), BRIEF)).candidates

    asyncio.run(strike())


def test_closing_it_during_a_query_is_no_crash(analyst):
    async def close_early():
        query = asyncio.create_task(analyst.analyse(empty(19), ENDLESS))
        await asyncio.sleep(0.1)
        await analyst.close()
        with pytest.raises(GosError, match="KataGo was closed"):
            await query

    asyncio.run(close_early())


def test_as_an_opponent_it_moves_in_any_time_and_passes_or_resigns_at_the_end(analyst):
    async def play(player):
        await prepare(player, empty().rules)
        assert (await player.choose(empty(), Limit(at_most=0.0001))).point
        position = under(drawn(SETTLED), "japanese")
        position.push(Move(Color.WHITE, None))
        assert await player.choose(position, BRIEF) == Choice()
        lost = empty(7, 60)
        for index in range(26):
            lost.play(divmod(index, 7) if index % 2 else None)
        assert (await player.choose(lost, BRIEF)).resign

    using(KataGoPlayer(analyst), play)


def test_as_a_player_it_fills_a_neutral_point_before_it_passes(katago):
    rows = [". . X . O . .", *[". . X X O . ."] * 5, ". . X . O . ."]
    position = under(drawn("\n".join(rows)), "japanese", komi=0.5)
    options = Options(katago_path=katago.path, katago_model=katago.model)
    player = player_for(parse_player("pro"), options)
    assert using(player, lambda it: it.choose(position, Limit(visits=30))).point in {(0, 3), (6, 3)}


@pytest.mark.parametrize("last", range(4))
def test_of_four_like_attachments_a_player_answers_the_last(katago, last):
    corners = [((3, 3), (3, 4)), ((3, 15), (4, 15)), ((15, 15), (15, 14)), ((15, 3), (14, 3))]
    position = empty(19)
    asymmetry = ((9, 9), (9, 5))  # or KataGo would take the four answers for one
    for black, white in [asymmetry, *corners[last:], *corners[:last]]:
        position.play(black)
        position.play(white)
    options = Options(katago_path=katago.path, katago_model=katago.model)
    player = player_for(parse_player("pro"), options)
    answer = using(player, lambda it: it.choose(position, Limit(visits=2))).point
    assert math.dist(answer, position.moves[-1].point) < 3


def test_each_size_of_board_has_a_process_which_another_does_not_disturb(katago):
    async def ask(analyst):
        boards = [Position(Rules.box(shape, 0.5)) for shape in [(2, 2), (5, 9), (19, 3), (7, 7)]]
        found = await asyncio.gather(*(analyst.analyse(board, BRIEF) for board in boards))
        assert all(it.candidates for it in found)

    started = len(katago.pids)
    using(KataGoAnalyst(katago.path, katago.model), ask)
    assert len(katago.pids) == started + 2
    for pid in katago.pids[started:]:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_file_that_is_no_network_is_named_in_katagos_words(katago, tmp_path):
    (model := tmp_path / "half.bin.gz").write_bytes(b"<html>")
    with pytest.raises(GosError, match=r"KataGo stopped.*half\.bin\.gz"):
        using(KataGoAnalyst(katago.path, str(model)), KataGoAnalyst.check)


def test_another_program_is_not_taken_for_katago():
    with pytest.raises(GosError, match="KataGo stopped with exit status 2"):
        using(KataGoAnalyst(sys.executable, __file__), KataGoAnalyst.check)


@pytest.mark.parametrize(
    ("shape", "komi", "code"),
    [((21, 21), 7, "katago_board"), ((1, 5), 7, "katago_board"), ((9, 9), 200, "katago_komi")],
)
def test_what_it_cannot_judge_is_refused_without_starting_it(shape, komi, code):
    assert KataGoAnalyst().refusal(Rules.box(shape, komi)).code == code
