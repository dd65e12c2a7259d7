"""Match me, the player's record and the games that follow from one, all read from saved games."""

import itertools
import json
import os

import pytest

from gos_engine import load, save
from gos_engine.players.spec import Builtin, Person
from gos_engine.record.header import Seat
from gos_engine.rules.actions import Loss
from gos_engine.rules.color import Color
from gos_engine.rules.rules import make_topology
from gos_engine.session import agreement, editing, playing, sequels, summaries, table
from gos_engine.session.homes import FolderHome
from gos_engine.session.standings import matched_level, standings
from tests.session.staged import begin, in_loop, refusal, view

BLACK, WHITE = Color.BLACK, Color.WHITE
FIVE = make_topology(2, 5)


@pytest.fixture
def bout(tmp_path, monkeypatch):
    """Plays a game against a step, each a second after the last, and leaves it open."""
    numbers, real = itertools.count(1), table.datetime

    class Dates:
        @staticmethod
        def now(zone):
            return real.fromtimestamp(next(numbers), zone)

    monkeypatch.setattr(table, "datetime", Dates)

    def play(step, won, computer=WHITE, **terms):
        viewer = begin(tmp_path / f"Game{next(numbers)}", **terms)
        viewer.table.set_seats({computer: Builtin(f"step{step}")})
        viewer.table.conclude(Loss(computer if won else computer.opponent))
        viewer.table.home.close()
        return viewer

    return play


def matched(folder, topology=FIVE):
    return matched_level(summaries.summaries(folder), topology)


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([], "step1"),
        ([-1, -1], "step1"),
        ([14, 14], "master"),
        ([1], "step2"),
        ([1, 2], "step4"),
        ([1, 2, -4], "easy"),
        ([1, 2, -4, 3], "step4"),
        ([1, -14], "step2"),
        ([2, 1], "easy"),
    ],
)
@in_loop
async def test_wins_in_a_row_climb_faster_and_a_far_step_says_nothing(
    tmp_path, bout, results, level
):
    for result in results:
        bout(abs(result), won=result > 0)
    assert matched(tmp_path) == level


@in_loop
async def test_a_comment_on_an_old_game_moves_nothing(tmp_path, bout):
    first = bout(3, won=True).table.home.path
    bout(3, won=False)
    viewer = view(FolderHome.open(first))
    editing.comment(viewer, viewer.cursor.node, "Well played.")
    assert matched(tmp_path) == "step2"
    assert summaries.summaries(tmp_path)[-1].path == str(first)


@in_loop
async def test_the_next_level_is_match_me_s(tmp_path, bout):
    bout(1, won=True)
    viewer = bout(2, won=True, komi=2.5)
    games = summaries.summaries(tmp_path)
    assert sequels.sequels(viewer, games) == [("harder", "step4"), ("rematch", "")]
    following = sequels.sequel(viewer, ["harder"], games)
    assert (following.rules, following.header.seats[WHITE].level) == (
        viewer.table.kifu.rules,
        "step4",
    )
    viewer = bout(9, won=False)
    assert sequels.sequels(viewer, summaries.summaries(tmp_path))[1] == ("easier", "step4")


@in_loop
async def test_a_handicap_has_its_own_row(tmp_path, bout):
    nine = {"board": (2, 9)}
    bout(5, won=True, handicap=2, **nine)
    bout(5, won=False, computer=BLACK, handicap=3, **nine)
    bout(5, won=False, computer=BLACK, **nine)
    rows = [it[1:] for it in standings(summaries.summaries(tmp_path))]
    assert rows == [("step5", -3, 0, 1), ("step5", 0, 0, 1), ("step5", 2, 1, 0)]
    assert matched(tmp_path, make_topology(2, 9)) == "step1"


@pytest.mark.parametrize(("komi", "level"), [(-40, "step1"), (20.5, "step1"), (7.5, "step2")])
@in_loop
async def test_a_game_counts_only_near_the_usual_komi(tmp_path, bout, komi, level):
    bout(1, won=True, komi=komi, board=(2, 9))
    assert matched(tmp_path, make_topology(2, 9)) == level


@in_loop
async def test_crystals_of_one_size_are_one_board(tmp_path, bout):
    bout(1, won=True, board=(5, 9, 80, 1))
    bout(2, won=True, board=(5, 9, 80, 2))
    boards = [make_topology(5, 9, size, size and 3) for size in (80, 40, None)]
    assert [matched(tmp_path, it) for it in boards] == ["step4", "step1", "step1"]


@in_loop
async def test_a_seat_cannot_be_handed_over_to_claim_a_win(tmp_path, bout):
    viewer = bout(1, won=True)
    assert refusal(viewer.table.set_seats, {WHITE: Builtin("master")}) == "game_finished"

    viewer = begin(tmp_path / "handed")
    for point in [(2, 2), (0, 0)]:
        playing.play(viewer, point)
    viewer.table.set_seats({WHITE: Builtin("master"), BLACK: Person("Ann")})
    viewer.table.conclude(Loss(WHITE))
    assert matched(tmp_path) == "step2"


@in_loop
async def test_a_game_continued_from_a_position_is_no_measure(tmp_path):
    viewer = begin(tmp_path / "source", WHITE)
    playing.play(viewer, (2, 2))
    following = view(FolderHome.create(tmp_path / "on", sequels.continuation(viewer, Seat(), None)))
    following.table.conclude(Loss(WHITE))
    assert standings(summaries.summaries(tmp_path)) == []


@in_loop
async def test_a_kept_summary_is_used_until_its_files_change(tmp_path, monkeypatch):
    monkeypatch.setattr(summaries, "_WORTH_KEEPING", 1)
    monkeypatch.setattr(summaries.typer, "get_app_dir", lambda _: tmp_path / "app")
    games, played = tmp_path / "games", []
    viewer = begin(games / "counted", komi=0.5)
    viewer.table.staff.reading = []
    for point in [(2, 2), None, None]:
        playing.play(viewer, point)
    await agreement.accept_score(viewer)
    await viewer.table.close()
    read = summaries.GameFolder.read
    monkeypatch.setattr(summaries.GameFolder, "read", lambda it: played.append(it) or read(it))

    def listed():
        summaries._shelf.cache_clear()
        (found,) = summaries.summaries(games)
        return found.contents.result, found.contents.moves, len(played)

    assert listed() == listed() == ("B+24.5", 3, 1)
    config = games / "counted" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"komi": 30.5}))
    assert listed() == ("W+5.5", 3, 2)
    (kept,) = (tmp_path / "app" / "summaries").iterdir()
    kept.write_text("{")
    assert listed() == ("W+5.5", 3, 3)


def test_a_game_that_does_not_say_when_it_ended_is_ordered_by_its_start(tmp_path):
    for name, day in [("late", 9), ("early", 1)]:
        (tmp_path / "game.sgf").write_text("(;SZ[5];B[aa])")
        game = load(tmp_path / "game.sgf")
        game.resign()
        save(game, tmp_path / "games" / name)
        config = tmp_path / "games" / name / "config.json"
        config.write_text(
            json.dumps(json.loads(config.read_text()) | {"createdAt": f"2026-01-0{day}"})
        )
    found = summaries.summaries(tmp_path / "games")
    assert [(os.path.split(it.path)[1], it.contents.result) for it in found] == [
        ("late", "B+R"),
        ("early", "B+R"),
    ]


@in_loop
async def test_a_game_whose_komi_or_turn_is_edited_is_no_measure(tmp_path):
    for name, edit in {
        "komi": lambda it: editing.set_info(it, editing.GameInfo(), -50, "area"),
        "turn": lambda it: editing.set_up(it, (), BLACK),
    }.items():
        viewer = begin(tmp_path / name, WHITE)
        playing.play(viewer, (2, 2))
        edit(viewer)
        viewer.table.conclude(Loss(WHITE))
    assert standings(summaries.summaries(tmp_path)) == []
