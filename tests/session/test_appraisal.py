import json

import pytest

from gos_engine.analysis.analyst import Analysis, Candidate, Value
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
from gos_engine.rules.errors import GosError
from gos_engine.session import editing, playing
from gos_engine.session.appraisal import DEEPER, SECONDS, review_line
from gos_engine.session.document import Document
from gos_engine.storage.judgements import ANALYSIS, Judgement
from gos_engine.storage.sgf.game_info import info_of
from tests.session.staged import begin, in_loop, reopen, view

MOVES = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]
SECOND = SECONDS * DEEPER

# Settled at 45 points to 36.
SETTLED = """(;SZ[9]RU[Chinese]KM[0.5]AB[ba][da][ea][ab][bb][cb][db][eb][bc][cc][dc][ec][ad][bd][dd]
[ed][ee][bf][ef][eg][bh][eh][ei]AW[fa][ha][fb][gb][hb][ib][fc][fd][fe][he][ff][fg][gg][hg][ig][fh]
[fi][hi]PL[W];W[hd];B[cg])"""


class Looker:
    """Black's lead is a sum over the stones, by a table for each length of look."""

    def __init__(self, leads, name="Looker", patience=1000):
        self.leads, self.name, self.patience, self.looks = leads, name, patience, []

    async def analyse(self, position, limit, count):
        if len(self.looks) >= self.patience:
            raise GosError("katago_hung", "Silent.")
        self.looks.append((len(position.moves), limit.seconds))
        table = self.leads.get(limit.seconds, {})
        lead = sum(table.get(point, 0) for point in position.stones)
        return Analysis(Value(0.5, lead), [Candidate((4, 4), line=((4, 4), (3, 3)))])


def played(folder, **terms):
    viewer = begin(folder, **terms)
    for point in MOVES:
        playing.play(viewer, point)
    return viewer


async def reviewed(viewer, analyst, **how):
    viewer.table.staff.analyst = lambda rules: analyst
    viewer.review.start(viewer.line.nodes, **how)
    await viewer.review.job.wait()
    return viewer.review.account(viewer.line.nodes)


def listed(account):
    return [(it.node.number, it.points) for it in account.mistakes]


@pytest.mark.parametrize(
    ("first", "second", "mistakes"), [(-9, -7, [(3, 7)]), (-9, -1, []), (-1, -9, [])]
)
@in_loop
async def test_a_move_is_a_mistake_only_if_a_deeper_look_agrees(tmp_path, first, second, mistakes):
    viewer, progress = played(tmp_path), []
    analyst = Looker({SECONDS: {(1, 0): first}, SECOND: {(1, 0): second}})
    account = await review_line(
        viewer.table.kifu, viewer.line.nodes, analyst, SECONDS, lambda *now: progress.append(now)
    )
    assert (listed(account), account.analyst, account.rough) == (mistakes, "Looker", False)
    assert analyst.looks[6:] == ([(2, SECOND), (3, SECOND)] if first == -9 else [])
    assert progress[-1] == (len(analyst.looks),) * 2
    assert all(it.line == ((4, 4), (3, 3)) for it in account.mistakes)


@in_loop
async def test_one_cut_short_names_no_suspect_and_goes_on_where_it_stopped(tmp_path):
    leads = {SECONDS: {(1, 0): -9}, SECOND: {(1, 0): -7}}
    viewer = played(tmp_path)
    with pytest.raises(GosError):
        await reviewed(viewer, Looker(leads, patience=7))
    viewer = await reopen(viewer, tmp_path)
    account = viewer.review.account(viewer.line.nodes)
    assert (account.mistakes, account.looks_left) == ([], 1)
    assert listed(await reviewed(viewer, analyst := Looker(leads))) == [(3, 7)]
    assert analyst.looks == [(3, SECOND)]


@in_loop
async def test_a_deeper_review_builds_on_the_second_looks_and_corrects_the_list(tmp_path):
    both = {(1, 0): -8, (2, 0): -6}
    leads = {SECONDS: {(1, 0): -9}, SECOND: both, SECOND * DEEPER: both | {(1, 0): 0}}
    viewer = played(tmp_path)
    assert listed(await reviewed(viewer, Looker(leads))) == [(3, 8)]
    with pytest.raises(GosError):
        await reviewed(viewer, Looker(leads, patience=1), deeper=True)
    assert listed(viewer.review.account(viewer.line.nodes)) == [(3, 8)]
    account = await reviewed(viewer, analyst := Looker(leads), deeper=True)
    assert (listed(account), account.looks_left) == ([(5, 6)], 0)
    assert [number for number, seconds in analyst.looks if seconds == SECOND] == [1, 4, 5]


@in_loop
async def test_another_analyst_replaces_the_review_once_it_answers(tmp_path):
    viewer = played(tmp_path)
    await reviewed(viewer, Looker({SECONDS: {(1, 0): -9}, SECOND: {(1, 0): -7}}))
    for patience, kept in [(0, ["Looker"] * 6), (2, ["Other"] * 2)]:
        with pytest.raises(GosError):
            await reviewed(viewer, Looker({}, "Other", patience))
        assert [it.by for it in viewer.review.judgements.values()] == kept


@pytest.mark.parametrize("name", ["Looker", "Other"])
@in_loop
async def test_a_try_is_graded_by_the_points_in_the_list(tmp_path, name):
    viewer = played(tmp_path)
    leads = {SECONDS: {(1, 0): -9}, SECOND: {(0, 0): 0.3, (1, 0): -7.1, (3, 0): -2}}
    (mistake,) = (await reviewed(viewer, Looker(leads))).mistakes
    viewer.table.staff.analyst = lambda rules: Looker(leads, name)
    verdicts = [await viewer.review.try_move(mistake.node, at) for at in [(1, 0), (3, 0), (4, 4)]]
    assert [it.points for it in verdicts] == [mistake.points, 2, 0]
    assert {it.played_points for it in verdicts} == {mistake.points}


@in_loop
async def test_a_move_out_of_turn_has_no_better_move(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5];B[aa];B[ab])")
    leads = {SECONDS: {(1, 0): -9}, SECOND: {(1, 0): -9}}
    assert listed(await reviewed(view(Document(path)), Looker(leads))) == []


@in_loop
async def test_analysis_kept_in_a_file_does_not_outlast_its_komi(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text(SETTLED)
    viewer = view(Document(path))
    await reviewed(viewer, BuiltinAnalyst())
    editing.keep_analysis(viewer)
    viewer.table.home.store(path)
    assert len(view(Document(path)).review.judgements) == len(viewer.line.nodes)
    editing.set_info(viewer, info_of(viewer.table.kifu), 15.5, "chinese")
    viewer.table.home.store(path)
    viewer = view(Document(path))
    assert not viewer.review.judgements
    account = await reviewed(viewer, BuiltinAnalyst())
    assert account.judged[-1][1].lead == pytest.approx(-6.5, abs=2)


@pytest.mark.parametrize(("komi", "scoring"), [(15.5, "area"), (0.5, "japanese")])
@in_loop
async def test_a_folder_s_analysis_lapses_with_its_rules_and_is_made_anew(tmp_path, komi, scoring):
    viewer = played(tmp_path, komi=0.5)
    await reviewed(viewer, Looker({SECONDS: {(1, 0): -9}, SECOND: {(1, 0): -7}}))
    editing.set_info(viewer, info_of(viewer.table.kifu), komi, scoring)
    assert not viewer.review.judgements
    viewer = await reopen(viewer, tmp_path)
    assert not viewer.review.judgements
    await reviewed(viewer, Looker({SECONDS: {(1, 1): 6}, SECOND: {(1, 1): 5}}))
    viewer = await reopen(viewer, tmp_path)
    assert listed(viewer.review.account(viewer.line.nodes)) == [(4, 5)]


@in_loop
async def test_analysis_without_second_looks_is_drawn_and_then_replaced(tmp_path):
    leads = {SECONDS: {(1, 0): -9}, SECOND: {(1, 0): -7}}
    viewer = played(tmp_path)
    await reviewed(viewer, Looker(leads))
    kept = json.loads((tmp_path / ANALYSIS).read_text())
    bare = {key: {at: it[at] for at in ("by", "win", "lead", "best")} for key, it in kept.items()}
    (tmp_path / ANALYSIS).write_text(json.dumps(bare))
    viewer = await reopen(viewer, tmp_path)
    account = viewer.review.account(viewer.line.nodes)
    assert (len(account.judged), account.rough, account.mistakes) == (6, True, [])
    assert listed(await reviewed(viewer, Looker(leads))) == [(3, 7)]


@in_loop
async def test_a_file_s_analysis_without_a_stamp_is_drawn_and_one_off_the_board_is_not(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[5];B[aa];W[ba])")
    viewer = view(Document(path))
    for node, lead, best in zip(viewer.line.nodes, (0, -20, 0), (2, 2, 7), strict=True):
        viewer.review.judgements[node] = Judgement(by="KataGo", win=0.5, lead=lead, best=(best, 2))
    editing.keep_analysis(viewer)
    viewer.table.home.store(path)
    viewer = view(Document(path))
    account = viewer.review.account(viewer.line.nodes)
    assert ([it.lead for _, it in account.judged], account.mistakes) == ([0, -20], [])
