import shutil
import time
from pathlib import Path

import pytest

from gos_engine.lessons.progress import RETURN_SECONDS, Progress, state_of
from gos_engine.lessons.study import Choice, CourseStudy, FileStudy, PuzzleStudy
from gos_engine.storage.sgf.collection import read_collection

STORED = Path(__file__).with_name("fixtures") / "progress-0.1"
BOOK = "".join(f"(;SZ[5]AB[ba][e{it}]AW[aa]C[Take it.];B[ab]TE[1])\n" for it in "cde")


def opened(path):
    return FileStudy(Progress(), read_collection(path), path)


def wait(monkeypatch):
    later = time.time() + RETURN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)


def solve(study):
    with study.trying() as attempt:
        while attempt.answers:
            attempt.play(attempt.answers[0])


def test_a_missed_puzzle_comes_back_until_it_is_solved_unaided(monkeypatch):
    progress = Progress()
    study = PuzzleStudy(progress, Choice())
    missed = study.puzzle
    with study.trying() as attempt:
        attempt.hint()
    solve(study)
    assert state_of(progress.read()[missed.id]) == "missed"
    assert PuzzleStudy(progress, Choice()).puzzle != missed

    wait(monkeypatch)
    study = PuzzleStudy(progress, Choice())
    assert study.puzzle == missed
    solve(study)
    assert state_of(progress.read()[missed.id]) == "solved"
    assert PuzzleStudy(progress, Choice()).puzzle != missed


@pytest.mark.parametrize("way", ["reload", "skip and go back", "other window", "record"])
def test_an_answer_that_was_seen_is_not_forgotten(way):
    study = earlier = PuzzleStudy(Progress(), Choice())
    puzzle = study.puzzle
    if way == "other window":
        earlier = PuzzleStudy(Progress(), Choice())
    if way == "record":
        earlier.give_away()
    else:
        with earlier.trying() as attempt:
            attempt.reveal()
    if way == "reload":
        study = PuzzleStudy(Progress(), Choice(), puzzle)
    elif way == "skip and go back":
        study.turn(1)
        study.turn(-1)
    solve(study)
    assert (study.puzzle, study.exercise.verdict) == (puzzle, "solved")
    assert state_of(Progress().read()[puzzle.id]) == "missed"


def test_the_wait_starts_when_the_answer_was_last_in_sight(monkeypatch):
    study = PuzzleStudy(Progress(), Choice())
    with study.trying() as attempt:
        attempt.hint()
    wait(monkeypatch)
    with study.trying() as attempt:
        attempt.reveal()
    assert state_of(Progress().read()[study.key]) == "missed"
    wait(monkeypatch)
    study.turn(1)
    study.turn(-1)
    solve(study)
    assert state_of(Progress().read()[study.key]) == "missed"


def test_looking_at_the_answer_after_solving_costs_nothing():
    study = PuzzleStudy(Progress(), Choice())
    key = study.key
    solve(study)
    with study.trying() as attempt:
        attempt.reveal()
    study.turn(1)
    assert state_of(Progress().read()[key]) == "solved"


@pytest.mark.parametrize(
    ("edited", "number"),
    [
        (f"\n{BOOK}\n", 1),
        (BOOK.replace("\n", "\r\n").replace("Take it", "Capture"), 1),
        (BOOK.replace("AB[ba]", "PL[B]AB[ba]AB").replace("TE[1]", "C[RIGHT]"), 1),
        ("(;SZ[5]C[A title page])" + BOOK, 2),
        (BOOK.replace("[ec]", "[eb]"), 0),
    ],
)
def test_progress_stays_with_a_problem_however_its_file_is_edited(tmp_path, edited, number):
    (tmp_path / "book.sgf").write_text(BOOK)
    solve(opened(tmp_path / "book.sgf"))
    (tmp_path / "moved.sgf").write_bytes(edited.encode())
    assert opened(tmp_path / "moved.sgf").number == number


def test_a_problem_keeps_the_key_under_which_it_was_stored(tmp_path):
    (tmp_path / "book.sgf").write_text(BOOK)
    assert opened(tmp_path / "book.sgf").key == "problem f1292d36c64fe6b5"


def test_a_problem_without_a_verdict_is_passed_once_tried_but_never_solved(tmp_path):
    (tmp_path / "book.sgf").write_text(BOOK.replace("TE[1]", "C[Hmm.]"))
    solve(study := opened(tmp_path / "book.sgf"))
    assert state_of(Progress().read()[study.key]) == "new"
    assert opened(tmp_path / "book.sgf").number == 1


@pytest.mark.parametrize("name", ["games", "variations", "gb18030", "misread", "declared"])
def test_progress_in_a_file_stored_by_the_first_version_is_found_and_kept(tmp_path, name):
    shutil.copy(STORED / "progress.json", tmp_path)
    path = Path(shutil.copy(STORED / f"{name}.sgf", tmp_path))
    count = len(Progress().read())
    assert opened(path).number == 2
    path.write_bytes(b"\n" + path.read_bytes())
    assert (opened(path).number, len(Progress().read())) == (2, count)


def test_lessons_and_puzzles_stored_by_the_first_version_are_found(tmp_path):
    shutil.copy(STORED / "progress.json", tmp_path)
    assert CourseStudy(Progress(), "eyes").number == 3
    assert state_of(Progress().read()["kill-2d-0f8adb"]) == "solved"


@pytest.mark.parametrize(
    ("damaged", "sound"),
    [
        ('{"half', []),
        ("", []),
        ("[1]", []),
        ('{"a":{"solved":true},"b":{"solved":true', ["a"]),
        ('{"a":{"solved":true},"b":{"due":"soon"},"c":{"due":1}}', ["a", "c"]),
        ('<<<\n{"a":{"solved":true},"b":{"sol\0\0"c": {"due": 1},}', ["a", "c"]),
        ('{"a":{"solved":true},"b":{"due":NaN}}\0\0', ["a"]),
    ],
)
def test_damaged_progress_is_named_set_aside_and_saved_as_far_as_it_goes(tmp_path, damaged, sound):
    progress = Progress()
    progress.path.write_text(damaged)
    study = PuzzleStudy(progress, Choice())
    assert study.fault.code == "progress_damaged"
    solve(study)
    (copy,) = tmp_path.glob("*.damaged-*")
    assert copy.read_text() == damaged and copy.name in str(study.fault)
    assert list(progress.read()) == [*sound, study.puzzle.id]
    study.turn(1)
    assert study.fault is None


def test_progress_that_cannot_be_read_stops_nothing(tmp_path):
    (tmp_path / "progress.json").mkdir()
    assert "progress.json" in str(PuzzleStudy(Progress(), Choice()).fault)


def test_progress_that_cannot_be_saved_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    study = PuzzleStudy(Progress(tmp_path / "file" / "progress.json"), Choice())
    solve(study)
    assert study.exercise.verdict == "solved" and "progress.json" in str(study.fault)
