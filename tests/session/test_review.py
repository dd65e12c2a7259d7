import pytest

from gos_engine.record.header import Seat
from gos_engine.rules.color import Color
from gos_engine.session import acts, editing, playing
from gos_engine.session.document import Document
from gos_engine.session.homes import FolderHome
from gos_engine.session.sequels import continuation
from tests.session.staged import begin, in_loop, lull, refusal, reopen, view

# Black is far behind from move 2 on, and loses 4 more at move 3 and 9 more at move 5.
LEADS = {(0, 1): -70, (1, 0): -4, (2, 0): -9, (3, 3): -1}
MOVES = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]


async def reviewed(viewer):
    viewer.table.staff.leads = LEADS
    viewer.review.start(viewer.line.nodes)
    await viewer.review.job.wait()
    return viewer


def played(folder):
    viewer = begin(folder)
    for point in MOVES:
        playing.play(viewer, point)
    return viewer


@in_loop
async def test_a_decided_game_has_its_mistakes_by_points_and_its_folder_keeps_them(tmp_path):
    viewer = await reopen(await reviewed(played(tmp_path)), tmp_path)
    found = viewer.review.mistakes(viewer.line.nodes)
    assert [(it.node.number, it.points, it.win_rate) for it in found] == [(5, 9, 0), (3, 4, 0)]


@pytest.mark.parametrize(
    ("point", "lead", "grade"),
    [
        ((2, 0), -9, "played"),
        ((4, 4), -5, "best"),
        ((3, 3), -0.4, "good"),
        ((3, 3), -3, "better"),
        (None, 0, "good"),
        ((3, 3), -9.5, "alike"),
        ((3, 3), -12, "worse"),
    ],
)
@in_loop
async def test_in_a_retry_a_move_is_graded_and_leaves_the_record_alone(
    tmp_path, point, lead, grade
):
    viewer = await reviewed(played(tmp_path))
    viewer.table.staff.leads = LEADS | {point: lead}
    acts.retry_mistakes(viewer, Color.BLACK)
    assert [it.node.number for it in viewer.exercise.mistakes] == [3, 5]
    acts.step_retry(viewer, "next")
    acts.point_at(viewer, point)
    await viewer.settled()
    assert [viewer.exercise.grade(*it) for it in viewer.exercise.tries] == [grade]
    assert refusal(playing.resign, viewer) == refusal(playing.undo, viewer) == "in_exercise"
    assert refusal(acts.point_at, viewer, (0, 0)) == "occupied"
    assert len(list(viewer.table.kifu.root.walk())) == 6


@in_loop
async def test_a_retry_outlasts_a_restart(tmp_path):
    viewer = await reviewed(played(tmp_path))
    acts.retry_mistakes(viewer, None)
    acts.step_retry(viewer, "next")
    place = viewer.place
    await viewer.table.close()
    viewer = view(FolderHome.open(tmp_path), place)
    assert (viewer.activity, viewer.exercise.at, viewer.cursor.node.number) == ("retrying", 1, 4)


@pytest.mark.parametrize("left", [False, True])
@in_loop
async def test_a_game_goes_on_from_a_retried_mistake_in_its_colour(tmp_path, left):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5]PB[Go]PW[Other];B[aa];W[ba];B[ab];W[bb];B[ac];W[ee])")
    viewer = await reviewed(view(Document(path)))
    assert (acts.own_side(viewer, "Go"), acts.own_side(viewer, "")) == (Color.BLACK, None)
    acts.retry_mistakes(viewer, Color.BLACK)
    if left:
        acts.step_retry(viewer, "leave")
    kifu = continuation(viewer, Seat("Go"), Seat("Easy", "builtin", "easy"))
    assert (kifu.end.node.number, kifu.header.seats[Color.BLACK]) == (2, Seat("Go"))


@in_loop
async def test_a_file_gets_the_analysis_only_on_request(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5];B[aa];W[ba];B[ab])")
    viewer = await reviewed(view(Document(path)))
    viewer.table.home.store(path)
    assert not view(Document(path)).review.judgements
    editing.keep_analysis(viewer)
    viewer.table.home.store(path)
    assert len(view(Document(path)).review.judgements) == 4


@in_loop
async def test_live_analysis_follows_the_cursor_and_keeps_to_its_region(tmp_path):
    viewer = played(tmp_path)
    viewer.advice.set_live(viewer.cursor.position, True, [(2, 2), (2, 3)])
    viewer.goto(viewer.line.nodes[1])
    assert viewer.advice.hints == []
    await lull()
    assert [hint.point for hint in viewer.advice.hints] == [(2, 3)]


@in_loop
async def test_the_side_to_move_can_take_the_point_that_the_other_missed(tmp_path):
    viewer = await reviewed(played(tmp_path))
    acts.point_at(viewer, viewer.review.mistakes(viewer.line.nodes)[0].better)
    assert (viewer.cursor.node.number, viewer.cursor.node.action.player) == (6, Color.WHITE)
