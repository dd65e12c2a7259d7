"""Problem files as other people write them."""

from pathlib import Path

import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.problem import holds_problems, is_problem, problems_of
from gos_engine.lessons.progress import Progress
from gos_engine.lessons.study import FileStudy
from gos_engine.rules.errors import GosError
from gos_engine.storage.sgf.collection import Collection

START = ";SZ[5]AB[ba]AW[aa]"
CAPTURE, ASTRAY = (1, 0), (2, 2)
PATH = Path("book.sgf")


def book(text):
    return Collection(text.encode(), PATH)


def attempt_at(text):
    (problem,) = problems_of(book(text).game(0)[0])
    return Attempt(problem)


@pytest.mark.parametrize(
    "mark",
    [
        *("TE[1]", "GB[1]", "C[RIGHT]", "C[Correct]", "C[correct!]", "N[Solution]", "C[正解]"),
        *("C[Also correct.]", "C[The stone is gone.RIGHT]", "C[Well read. Correct]", "C[정해]"),
    ],
)
def test_a_marked_variation_is_the_answer_wherever_it_stands(mark):
    text = f"({START}(;B[cc];W[ab])(;B[ab]{mark}))"
    assert is_problem(book(text).game(0)[0])
    assert (attempt_at(text).play(CAPTURE), attempt_at(text).play(ASTRAY)) == ("solved", "failed")


@pytest.mark.parametrize(
    "note",
    [
        *("BM[1]", "GW[1]", "C[Incorrect]", "C[Not correct.]", "C[不正确]", "C[NOT RIGHT]"),
        *("C[White runs to the right.]", "C[The correct move is at A4.]", "C[正解是 A4]"),
    ],
)
def test_words_that_only_resemble_a_verdict_make_no_answer(note):
    assert attempt_at(f"({START}(;B[cc]{note})(;B[ab]TE[1]))").answers == [CAPTURE]


def test_without_a_right_mark_the_answer_is_the_main_line_or_what_is_not_wrong():
    assert attempt_at(f"({START}(;B[ab])(;B[cc]))").answers == [CAPTURE]
    assert attempt_at(f"({START}(;B[cc]C[Wrong])(;B[ab]))").answers == [CAPTURE]


def test_a_mark_at_the_end_of_a_line_holds_for_all_of_it():
    attempt = attempt_at(
        "(;SZ[5];AW[ba]AB[aa]C[White to play]"
        "(;W[bb];B[ab](;W[cc];B[ac]C[Out.])(;W[ac]GW[1]C[Caught.]))(;W[ee]))"
    )
    assert attempt.play((1, 1)) == "open"
    assert (attempt.play(ASTRAY), attempt.feedback.en) == ("failed", "Out.")
    attempt.retry()
    assert (attempt.play((2, 0)), attempt.feedback.en) == ("solved", "Caught.")


def test_the_opponents_move_may_set_the_problem():
    attempt = attempt_at("(;SZ[5]AB[ba]PL[B];W[aa];B[ab]TE[1])")
    assert (attempt.position.last_stone, attempt.answers) == ((0, 0), [CAPTURE])


@pytest.mark.parametrize(
    ("text", "veiled"),
    [
        (f"({START}C[黑先];B[ab])", True),
        (f"(;SZ[5]C[A book])({START};B[ab]TE[1])", True),
        (f"({START};B[ab])", False),
        (f"({START}RE[B+R];B[ab]TE[1])", False),
        ("(;SZ[5];B[cc]TE[1]C[Correct])", False),
        ("(;SZ[9]HA[2]AB[cc][gg];W[ee]TE[1])", False),
    ],
)
def test_only_a_problem_is_taken_for_one(text, veiled):
    assert holds_problems(book(text), book(text).game(0)[0]) == veiled


def test_a_book_of_variations_resumes_at_its_first_unsolved_problem():
    text = "(;SZ[5]" + "(;AB[ba]AW[aa];B[ab]TE[1])" * 3 + ")"
    study = FileStudy(Progress(), book(text), PATH)
    with study.trying() as attempt:
        attempt.play(CAPTURE)
    again = FileStudy(Progress(), book(text), PATH)
    assert (again.number, again.count) == (1, 3)
    with pytest.raises(GosError, match="no problem 4"):
        FileStudy(Progress(), book(text), PATH, 3)


def test_a_damaged_problem_is_skipped_and_named():
    sound = f"({START};B[ab]TE[1])"
    study = FileStudy(Progress(), book(f"{sound}(;SZ[x]){sound}"), PATH)
    study.turn(1)
    assert study.number == 2 and "SZ[x]" in str(study.fault)


def test_a_position_without_moves_is_no_problem():
    with pytest.raises(GosError, match="no moves give an answer"):
        FileStudy(Progress(), book(f"({START}C[Black to play])"), PATH)


def test_a_stated_goal_that_fits_no_stones_is_ignored():
    attempt = attempt_at(f"({START}GOAL[capture][1]TR[ee]SL[cc];B[ab]TE[1])")
    assert (attempt.region, attempt.play(CAPTURE)) == (None, "solved")


def test_a_doubt_about_the_file_is_passed_on():
    study = FileStudy(Progress(), book(f"({START};B[ab]TE[1];W[ba])"), PATH)
    assert "book.sgf" in str(study.fault)


def test_the_lesson_in_the_manual_can_be_tried():
    page = Path(__file__).parents[2] / "docs" / "learning.md"
    attempt = attempt_at(page.read_text("utf-8").split("```")[1])
    assert (attempt.play((4, 4)), attempt.feedback.en) == ("failed", "Look for its last liberty.")
    assert attempt.replace(CAPTURE) == "solved"
