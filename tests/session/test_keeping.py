"""Edits that once lost saved work."""

import asyncio
import json

import pytest

from gos_engine import load, save
from gos_engine.rules.color import Color
from gos_engine.session import editing, playing, table
from gos_engine.session.document import Document
from gos_engine.session.homes import FolderHome
from gos_engine.session.table import Table
from gos_engine.session.viewer import Viewer
from gos_engine.storage import limits, typed
from gos_engine.storage.folder import GameFolder
from tests.session.staged import Staged, begin, in_loop, moves, refusal, view

RECORD = "(;SZ[9]RE[B+R];B[aa];W[bb](;B[cc];W[ee])(;B[dd]))"


@pytest.fixture
def record(tmp_path):
    (tmp_path / "game.sgf").write_text(RECORD)
    return tmp_path / "game.sgf"


@in_loop
async def test_deleting_the_last_move_keeps_the_result(record):
    viewer = view(Document(record))
    editing.delete(viewer, viewer.cursor.node)
    assert (viewer.result, viewer.notice) == ("B+R", None)
    assert b"RE[B+R]" in viewer.table.home.encode()


@pytest.mark.parametrize(("edit", "child"), [(editing.promote, 1), (editing.delete, 0)])
@in_loop
async def test_a_result_leaves_with_its_line_is_said_to_and_comes_back(
    record, tmp_path, edit, child
):
    save(load(record), tmp_path / "folder")
    for viewer in view(Document(record)), view(FolderHome.open(tmp_path / "folder")):
        edit(viewer, viewer.line.nodes[2].children[child])
        assert (viewer.notice.code, viewer.notice.details) == ("result_moved", {"result": "B+R"})
        if viewer.table.home.plays:
            editing.comment(viewer, viewer.line.nodes[1], "A comment does not make it final.")
        playing.undo(viewer)
        assert (viewer.table.kifu.result, viewer.notice) == ("B+R", None)
    kept, _ = GameFolder(tmp_path / "folder").read()
    assert (kept.result, kept.end.node.number) == ("B+R", 4)


@in_loop
async def test_a_deleted_branch_comes_back_even_after_the_computer_has_played_on(tmp_path):
    viewer = begin(tmp_path, Color.WHITE)
    for mine, theirs in [((0, 0), (4, 4)), ((1, 1), (3, 3))]:
        playing.play(viewer, mine)
        await viewer.table.staff.answer(theirs)
    before = moves(viewer.cursor.node)
    editing.delete(viewer, viewer.line.nodes[2])
    await viewer.table.staff.answer((2, 2))
    playing.undo(viewer)
    assert [(it.player, it.point) for it in load(tmp_path).moves] == before


@in_loop
async def test_a_folder_takes_no_node_past_the_limit_in_any_variation(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODES", 3)
    viewer = begin(tmp_path)
    for column in range(3):
        playing.play(viewer, (0, column))
        viewer.goto(viewer.table.kifu.root)
    assert refusal(playing.play, viewer, (0, 3)) == "not_saved"
    assert len(GameFolder(tmp_path).read()[0].root.children) == 3


@in_loop
async def test_typing_in_a_long_game_is_kept_without_writing_the_history(tmp_path, monkeypatch):
    monkeypatch.setattr(typed, "_PROMPT_BYTES", 0)
    viewer = begin(tmp_path)
    playing.play(viewer, (0, 0))
    history = (tmp_path / "history.json").read_bytes()
    for text in ("g", "go", "good"):
        editing.comment(viewer, viewer.cursor.node, text)
    assert (tmp_path / "history.json").read_bytes() == history
    assert GameFolder(tmp_path).read()[0].end.node.comment == "good"
    await viewer.table.close()
    assert json.loads((tmp_path / "history.json").read_bytes())[0]["comment"] == "good"
    assert len(list(tmp_path.iterdir())) == 3


@in_loop
async def test_typing_is_one_edit_that_holds_the_old_comment_alone(record):
    viewer = view(Document(record))
    for length in range(1, 50):
        editing.comment(viewer, viewer.cursor.node, "x" * length)
    (edit,) = viewer.table.home.edits.done
    assert len(edit._inverse) == 1
    playing.undo(viewer)
    assert viewer.cursor.node.comment == ""
    playing.redo(viewer)
    assert viewer.cursor.node.comment == "x" * 49


@in_loop
async def test_a_window_that_only_reads_follows_the_game_and_keeps_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_LOCK_POLL_SECONDS", 0.001)
    writer = begin(tmp_path)
    playing.play(writer, (0, 0))
    reading = Table(FolderHome.open(tmp_path), Staged())
    following, looking = (Viewer(reading, lambda _: None, place) for place in ("", "0"))
    playing.play(writer, (1, 1))
    while following.cursor.node.number < 2:
        await asyncio.sleep(0.001)
    assert (looking.cursor.node.number, len(looking.line.nodes)) == (0, 3)
    await reading.close()


@pytest.mark.parametrize(
    ("strokes", "stones", "marks"),
    [
        (["black 0"], {}, {}),
        (["white 0"], {(0,): -1}, {}),
        (
            ["number 1", "number 2", "number 3", "number 1", "number 4"],
            {(0,): 1},
            {2: "2", 3: "3", 4: "1"},
        ),
        (["arrow 0", "cross 0", "erase 0"], {(0,): 1}, {4: ""}),
        (["arrow 0", "erase 0"], {(0,): 1}, {}),
        (["erase 0", "erase 1"], {}, {}),
    ],
)
@in_loop
async def test_a_tool_takes_back_its_own_work_and_the_eraser_marks_before_stones(
    tmp_path, strokes, stones, marks
):
    viewer = begin(tmp_path, board=(1, 9))
    playing.play(viewer, (0,))
    for tool, at in map(str.split, strokes):
        editing.use_tool(viewer, tool, (int(at),), (4,))
    position = viewer.cursor.position
    drawn = editing.marks_of(viewer.cursor.node.properties, position.topology)
    assert (dict(position.stones), {it.point[0]: it.text for it in drawn}) == (stones, marks)


@in_loop
async def test_what_was_typed_outlasts_a_change_from_outside(tmp_path, monkeypatch):
    monkeypatch.setattr(typed, "_PROMPT_BYTES", 0)
    viewer = begin(tmp_path)
    playing.play(viewer, (0, 0))
    editing.comment(viewer, viewer.cursor.node, "Mine.")
    with (tmp_path / "history.json").open("a") as history:
        history.write("\n")
    await viewer.table.close()
    assert GameFolder(tmp_path).read()[0].end.node.comment == "Mine."


@in_loop
async def test_undo_takes_back_a_stated_result_before_any_move(record, tmp_path):
    save(load(record), tmp_path / "folder")
    viewer = view(FolderHome.open(tmp_path / "folder"))
    playing.undo(viewer)
    assert (viewer.notice.code, viewer.activity) == ("result_undone", "playing")
    assert viewer.cursor.node.number == 4
