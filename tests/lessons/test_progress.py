import time

from gos_engine.lessons.progress import RETURN_SECONDS, Progress, state_of
from gos_engine.lessons.study import Choice, PuzzleStudy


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

    later = time.time() + RETURN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    study = PuzzleStudy(progress, Choice())
    assert study.puzzle == missed
    solve(study)
    assert state_of(progress.read()[missed.id]) == "solved"
    assert PuzzleStudy(progress, Choice()).puzzle != missed


def test_damaged_progress_is_set_aside_and_not_lost(tmp_path):
    progress = Progress()
    progress.path.write_text('{"half')
    study = PuzzleStudy(progress, Choice())
    solve(study)
    assert list(progress.read()) == [study.puzzle.id]
    assert [it.read_text() for it in tmp_path.glob("*.damaged-*")] == ['{"half']


def test_progress_that_cannot_be_saved_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    study = PuzzleStudy(Progress(tmp_path / "file" / "progress.json"), Choice())
    solve(study)
    assert study.exercise.verdict == "solved" and "progress.json" in str(study.fault)
