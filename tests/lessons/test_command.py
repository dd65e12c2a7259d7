import io
import json
import sys
from pathlib import Path

import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.puzzles import puzzle_named
from tests.storage.command import gos as gos


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))


def listed(gos, *options):
    return json.loads(gos("puzzle", "--list", "--json", *options)[1])


def test_the_list_names_each_file_and_can_be_narrowed(gos):
    rows = listed(gos)
    assert len(rows) >= 300
    assert all({"id", "shape", "goal", "difficulty", "path"} <= it.keys() for it in rows)
    assert all(Path(it["path"]).is_file() for it in rows)
    few = listed(gos, "--goal", "kill", "--boards", "solid")
    assert {(it["goal"], len(it["shape"])) for it in few} == {("kill", 3)}


def test_a_puzzle_in_11_dimensions_is_solved_and_remembered(gos, typed):
    name = next(it["id"] for it in listed(gos) if "-11d-" in it["id"] and it["moves"] == 3)
    attempt, moves = Attempt(puzzle_named(name).problem()), []
    while attempt.answers:
        moves.append(",".join(map(str, attempt.answers[0])))
        attempt.play(attempt.answers[0])
    typed("nonsense", *moves)
    status, out, err = gos("puzzle", name)
    assert (status, out.splitlines()[-2], len(err.splitlines())) == (0, "Correct.", 1)
    assert out.splitlines()[-1].startswith("The marked stones")
    assert [it["id"] for it in listed(gos) if it["state"] == "solved"] == [name]


def test_a_problem_file_is_tried_and_left_as_it_was(gos, typed, tmp_path):
    text = "(;SZ[5]AB[ba]AW[aa](;B[cc];W[ab]C[Wrong. White runs.])(;B[ab]C[RIGHT]))"
    (tmp_path / "p.sgf").write_text(text)
    typed("C3", "A4")
    out = gos("puzzle", "p.sgf")[1]
    assert "White runs." in out and out.endswith("Correct.\n")
    assert (tmp_path / "p.sgf").read_text() == text


@pytest.mark.parametrize(
    ("language", "words"), [("en", "gives no verdict"), ("zh", "没有 GOs 能读懂的对错结论")]
)
def test_a_file_without_a_verdict_is_quoted_and_not_judged(gos, typed, tmp_path, language, words):
    (tmp_path / "p.sgf").write_text("(;SZ[5]AB[ba]AW[aa](;B[cc]C[Hmm.])(;B[ab]C[Gone.]))")
    typed("C3", "A4", "hint")
    _, out, err = gos("puzzle", "p.sgf", "--language", language)
    assert "Hmm." in out and "Gone." in out and out.count(words) == 2
    assert not {"Correct.", "Wrong.", "正确。", "不对。"} & set(out.split())
    assert "does not say which move" in err


def test_a_kill_is_played_out_after_its_verdict(gos, typed):
    typed("F1", "G1")
    solution, _, sequel = gos("puzzle", "kill-2d-0f8adb")[1].partition("Correct.\n")
    assert "capturing" not in solution
    assert sequel.startswith("See why") and "capturing" in sequel


@pytest.mark.parametrize("options", [["--list"], ["--lessons", "--list"], []])
def test_damaged_progress_is_named(gos, typed, tmp_path, options):
    (tmp_path / "progress.json").write_text("{")
    typed("quit")
    status, _, err = gos("puzzle", *options)
    assert status == 0 and err.count("progress.json is damaged") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nothing"], "no puzzle or lesson nothing"),
        (["gone.sgf"], "gone.sgf"),
        (["--guess"], "needs a game"),
        (["--daily", "--lessons"], "Choose one"),
    ],
)
def test_what_cannot_be_tried_says_why(gos, arguments, cause):
    status, _, err = gos("puzzle", *arguments)
    assert status and cause in err
