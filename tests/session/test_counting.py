from gos_engine import load
from gos_engine.rules.color import Color
from gos_engine.session import playing
from gos_engine.session.homes import FolderHome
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
    playing.toggle_dead(viewer, (3,))
    playing.toggle_dead(viewer, (1,))
    viewer.goto(viewer.line.nodes[2])
    viewer.goto(viewer.line.nodes[-1])
    assert viewer.counting.reckoning.dead == ((1,),)
    viewer = await reopen(viewer, tmp_path)
    playing.accept_score(viewer)
    assert str(load(tmp_path).outcome) == "W+0.5"
    playing.undo(viewer)
    assert (viewer.counting.reckoning.dead, viewer.counting.proposal.running) == (((1,),), False)


@in_loop
async def test_marking_everything_alive_is_a_mark_too(tmp_path):
    viewer = ended(tmp_path)
    await viewer.table.staff.propose((1,))
    playing.toggle_dead(viewer, (1,))
    viewer = await reopen(viewer, tmp_path)
    assert (viewer.counting.reckoning.dead, viewer.counting.proposal.running) == ((), False)


@in_loop
async def test_a_count_aimed_at_the_board_before_the_proposal_is_stale(tmp_path):
    viewer = ended(tmp_path)
    before = viewer.revision
    assert viewer.counting.is_proposing(viewer.cursor.node)
    await viewer.table.staff.propose((1,))
    assert refusal(viewer.expect, before, "marks") == "stale"


@in_loop
async def test_the_proposal_can_be_skipped(tmp_path):
    viewer = ended(tmp_path)
    await lull()
    playing.skip_proposal(viewer)
    assert (viewer.counting.proposal.running, viewer.cursor.node.marked_dead) == (False, ())


@in_loop
async def test_one_can_resign_during_the_count(tmp_path):
    playing.resign(ended(tmp_path), Color.WHITE)
    assert str(load(tmp_path).outcome) == "B+R"


@in_loop
async def test_undo_after_resuming_takes_back_the_resuming_alone(tmp_path):
    viewer = ended(tmp_path)
    playing.resume_play(viewer)
    playing.undo(viewer)
    assert (viewer.phase, len(moves(viewer.cursor.node))) == ("scoring", 6)


@in_loop
async def test_a_window_that_only_reads_marks_nothing(tmp_path):
    first = ended(tmp_path)
    second = view(FolderHome.open(tmp_path))
    assert refusal(playing.toggle_dead, second, (1,)) == "locked"
    assert refusal(playing.accept_score, second) == "locked"
    assert second.counting.reckoning.dead == first.counting.reckoning.dead == ()
