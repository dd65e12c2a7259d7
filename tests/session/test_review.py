from gos_engine.session import editing, playing
from gos_engine.session.document import Document
from tests.session.staged import begin, in_loop, lull, reopen, view

# Black is far behind from move 2 on, and loses 3 more at move 3 and 9 more at move 5.
LEADS = {(0, 1): -70, (1, 0): -3, (2, 0): -9, (3, 3): -1}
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
    assert [(it.node.number, it.points, it.win_rate) for it in found] == [(5, 9, 0), (3, 3, 0)]


@in_loop
async def test_a_new_try_is_compared_and_leaves_the_record_alone(tmp_path):
    viewer = await reviewed(played(tmp_path))
    verdict = await viewer.review.try_move(viewer.cursor.node, (3, 3))
    assert verdict == (1, 9, (4, 4))
    assert len(list(viewer.table.kifu.root.walk())) == 6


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
