from pathlib import Path

import pytest

from gos_engine import load, save
from gos_engine.record.game import cursor_of
from gos_engine.rules.actions import Count
from gos_engine.rules.color import Color
from gos_engine.session import agreement, counting, playing
from gos_engine.session.homes import FolderHome
from gos_engine.session.summaries import summaries
from tests.rules.diagrams import game_from
from tests.rules.test_cycles import ROUND, TRIPLE_KO
from tests.session.staged import begin, in_loop, lull, moves, refusal, reopen, view


def ended(folder):
    viewer = begin(folder, board=(1, 9), komi=0.5)
    for point in [(3,), (5,), None, (1,), None, None]:
        playing.play(viewer, point)
    return viewer


@in_loop
async def test_a_corrected_mark_outlasts_looking_back_a_restart_and_an_undone_count(tmp_path):
    viewer = ended(tmp_path)
    await viewer.table.staff.propose((3,))
    agreement.toggle_dead(viewer, (3,))
    agreement.toggle_dead(viewer, (1,))
    viewer.goto(viewer.line.nodes[2])
    viewer.goto(viewer.line.nodes[-1])
    assert viewer.counting.reckoning.dead == ((1,),)
    viewer = await reopen(viewer, tmp_path)
    await agreement.accept_score(viewer)
    assert str(load(tmp_path).outcome) == "W+0.5"
    playing.undo(viewer)
    assert (viewer.counting.reckoning.dead, viewer.counting.proposal.running) == (((1,),), False)


@in_loop
async def test_marking_everything_alive_is_a_mark_too(tmp_path):
    viewer = ended(tmp_path)
    await viewer.table.staff.propose((1,))
    agreement.toggle_dead(viewer, (1,))
    viewer = await reopen(viewer, tmp_path)
    assert (viewer.counting.reckoning.dead, viewer.counting.proposal.running) == ((), False)


@in_loop
async def test_a_count_aimed_at_the_board_before_the_proposal_is_stale(tmp_path):
    viewer = ended(tmp_path)
    before = viewer.revision
    assert viewer.counting.is_proposing(viewer.cursor.node)
    await viewer.table.staff.propose((1,))
    assert refusal(viewer.expect, before, "marks") == "stale"


@pytest.mark.parametrize("is_corrected", [False, True])
@in_loop
async def test_a_rough_proposal_is_made_again_once_the_search_is_ready(
    tmp_path, monkeypatch, is_corrected
):
    installed = []
    monkeypatch.setattr(counting, "_LOOK_SECONDS", 0)
    for name in "search_installed", "search_compiled":
        monkeypatch.setattr(counting, name, lambda: bool(installed))
    viewer = ended(tmp_path)
    await viewer.table.staff.propose((3,))
    if is_corrected:
        agreement.toggle_dead(viewer, (1,))
    before, shown = viewer.revision, viewer.counting.reckoning.dead
    assert (3,) in shown and not viewer.counting.is_proposing(viewer.cursor.node)
    installed.append("numba")
    await viewer.table.staff.propose()
    assert viewer.counting.reckoning.dead == (shown if is_corrected else ())
    assert refusal(viewer.expect, before, "marks") == (None if is_corrected else "stale")
    assert not viewer.counting.second_proposal.running


@in_loop
async def test_the_proposal_can_be_skipped(tmp_path):
    viewer = ended(tmp_path)
    await lull()
    agreement.skip_proposal(viewer)
    assert (viewer.counting.proposal.running, viewer.cursor.node.marked_dead) == (False, ())


@in_loop
async def test_one_can_resign_during_the_count(tmp_path):
    playing.resign(ended(tmp_path), Color.WHITE)
    assert str(load(tmp_path).outcome) == "B+R"


@in_loop
async def test_undo_after_resuming_takes_back_the_resuming_alone(tmp_path):
    viewer = ended(tmp_path)
    agreement.resume_play(viewer)
    playing.undo(viewer)
    assert (viewer.phase, len(moves(viewer.cursor.node))) == ("scoring", 6)


@in_loop
async def test_a_window_that_only_reads_marks_nothing(tmp_path):
    first = ended(tmp_path)
    second = view(FolderHome.open(tmp_path))
    assert refusal(agreement.toggle_dead, second, (1,)) == "locked"
    assert refusal(agreement.resume_play, second) == "locked"
    assert second.counting.reckoning.dead == first.counting.reckoning.dead == ()


async def against_the_computer(folder, reading, **terms):
    viewer = begin(folder, Color.WHITE, board=(1, 9), **terms)
    viewer.table.staff.reading = reading
    for mine, theirs in [((3,), (5,)), ((7,), (1,)), (None, None)]:
        playing.play(viewer, mine)
        await viewer.table.staff.answer(theirs)
    return viewer


@pytest.mark.parametrize(
    ("reading", "toggled", "agreed"),
    [([(1,)], [], True), ([], [(7,)], True), ([], [(5,)], False), ([(7,)], [(7,)], False)],
)
@in_loop
async def test_the_computer_disputes_marks_that_go_against_it(tmp_path, reading, toggled, agreed):
    viewer = await against_the_computer(tmp_path, reading)
    for point in toggled:
        agreement.toggle_dead(viewer, point)
    viewer = await reopen(viewer, tmp_path)  # where it must read the position anew
    viewer.table.staff.reading = reading
    await lull()
    await agreement.accept_score(viewer)
    assert viewer.phase == ("over" if agreed else "playing")
    assert (viewer.notice and viewer.notice.code) == (None if agreed else "count_disputed")


@in_loop
async def test_after_a_dispute_what_it_did_not_capture_lives_and_its_own_still_do(tmp_path):
    viewer = await against_the_computer(tmp_path, [(7,)])
    for marks, phase in [([(7,)], "playing"), ([(7,), (5,)], "playing"), ([(7,)], "over")]:
        for point in marks:
            agreement.toggle_dead(viewer, point)
        await agreement.accept_score(viewer)
        assert viewer.phase == phase
        if phase == "playing":
            playing.play(viewer, None)
            await viewer.table.staff.answer(None)
            assert viewer.table.staff.capturing


@pytest.mark.parametrize(
    ("scoring", "asker", "first"),
    [("japanese", 1, -1), ("japanese", -1, 1), ("japanese", None, 1), ("area", 1, 1)],
)
@in_loop
async def test_under_japanese_rules_the_other_side_resumes_first(tmp_path, scoring, asker, first):
    viewer = begin(tmp_path, scoring=scoring)
    for point in [(1, 1), (3, 3), None, None]:
        playing.play(viewer, point)
    agreement.resume_play(viewer, asker and Color(asker))
    assert viewer.cursor.position.to_move == first


@pytest.mark.parametrize("name", ["folder", "game.sgf"])
@pytest.mark.parametrize(("edition", "result"), [(1, "W+0.5"), (2, "B+0.5")])
def test_an_accepted_count_keeps_its_result(tmp_path, name, edition, result):
    game = load(Path(__file__).parents[1] / "rules/fixtures/count-forced-fill.sgf")
    cursor_of(game).append(Count((), edition))
    save(game, tmp_path / name)
    stored = tmp_path / name / "history.json" if name == "folder" else tmp_path / name
    assert ("edition" in stored.read_text()) == (edition > 1)  # as 0.1.0 wrote it
    assert str(load(tmp_path / name).outcome) == result


@in_loop
async def test_a_triple_ko_ends_the_game_on_the_table_and_in_the_list(tmp_path):
    save(game_from(TRIPLE_KO, rules="japanese"), tmp_path / "game")
    viewer = view(FolderHome.open(tmp_path / "game"))
    for point in ROUND * 2:
        playing.play(viewer, point)
    assert (viewer.phase, viewer.result) == ("over", "Void")
    assert summaries(tmp_path)[0].contents.result == "Void"


@in_loop
async def test_an_ending_that_was_left_for_another_line_is_disputed_too(tmp_path):
    viewer = await against_the_computer(tmp_path, [])
    ending = viewer.cursor.node
    viewer.goto(ending.parent.parent)
    playing.play(viewer, (8,))
    viewer.goto(ending)
    agreement.toggle_dead(viewer, (5,))
    await agreement.accept_score(viewer)
    assert (viewer.notice.code, viewer.activity) == ("count_disputed", "playing")


@in_loop
async def test_a_count_is_accepted_where_no_analyst_can_read_it(tmp_path, monkeypatch):
    viewer = await against_the_computer(tmp_path, [])
    agreement.toggle_dead(viewer, (7,))
    viewer = await reopen(viewer, tmp_path)
    monkeypatch.setattr(viewer.table.staff, "dead_stones", None)
    await agreement.accept_score(viewer)
    assert viewer.phase == "over"
