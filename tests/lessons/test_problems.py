"""Problem files as other people write them."""

from pathlib import Path

import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.problem import holds_problems, is_easygo, is_problem, problems_of
from gos_engine.lessons.progress import Progress
from gos_engine.lessons.study import FileStudy
from gos_engine.rules.errors import GosError
from gos_engine.storage.sgf.collection import Collection, read_collection

START = ";SZ[5]AB[ba]AW[aa]"
CAPTURE, ASTRAY = (1, 0), (2, 2)
PATH = Path("book.sgf")


def book(text):
    return Collection(text.encode(), PATH)


def attempt_at(text):
    (problem,) = problems_of(book(text).game(0)[0])
    return Attempt(problem)


def outcome(attempt, letters):
    for column, row in letters.split():
        attempt.play((ord(row) - ord("a"), ord(column) - ord("a")))
    return attempt.verdict


@pytest.mark.parametrize(
    ("name", "player", "verdicts"),
    [
        ("plus", 1, {"bb": "solved", "ba": "solved", "ca": "failed"}),
        ("check-mark", 1, {"aa": "failed", "ba": "solved"}),
        ("easygo", 1, {"bb": "solved", "ba": "solved", "ca": "failed"}),
        ("choice", 1, {"ba": "open", "ba aa": "solved"}),
        ("stale-turn", -1, {"ba": "open", "ba ca": "solved", "aa": "failed"}),
        ("verdict-goes-on", 1, {"bb": "solved", "ba": "solved", "ca": "failed"}),
        ("question-on-move", 1, {"ba": "solved", "aa": "failed"}),
        ("wrong-then-right", 1, {"ba": "solved", "aa": "failed", "ca": "failed"}),
        ("chinese-failure", 1, {"ba": "solved", "aa": "failed", "ca": "failed"}),
        ("prose", 1, {"ba": "solved", "aa": "failed"}),
    ],
)
def test_the_files_of_other_programs_open_as_problems_and_are_judged(name, player, verdicts):
    path = Path(__file__).with_name("fixtures") / f"problem-{name}.sgf"
    collection = read_collection(path)
    assert holds_problems(collection, collection.game(0)[0])
    attempts = {line: FileStudy(Progress(), collection, path).exercise for line in verdicts}
    assert {it.player for it in attempts.values()} == {player}
    assert {line: outcome(it, line) for line, it in attempts.items()} == verdicts


@pytest.mark.parametrize(
    "mark",
    [
        *("TE[1]", "GB[1]", "C[RIGHT]", "C[Correct]", "C[correct!]", "N[Solution]", "C[正解]"),
        *("C[Also correct.]", "C[The stone is gone.RIGHT]", "C[Well read. Correct]", "C[정해]"),
        *("CH[1]", "C[+]", "C[+The stone is gone]", "C[CHOICERIGHT]", "C[RIGHTWell read]"),
        *(
            "C[Correct. Wrong would be C3.]",
            "C[Correct! White fails.]",
            "C[**Correct!**]",
            "C[Correct.White is gone]",
        ),
        *("C[Correct: White is gone.]", "C[Solution 2: A4]", "C[Success for Black.]"),
        *("C[正解。白棋失败。]", "C[黑1提是正解]", "C[白被提，黑成功。]", "N[正解图]"),
        *("C[White fails. RIGHT]", "TE[1]C[Gone. Failure diagram 2 has the other move.]"),
        "C[Failure for White. Correct.]",
    ],
)
def test_a_marked_variation_is_the_answer_wherever_it_stands(mark):
    text = f"({START}(;B[cc];W[ab])(;B[ab]{mark}))"
    assert is_problem(book(text).game(0)[0])
    assert (attempt_at(text).play(CAPTURE), attempt_at(text).play(ASTRAY)) == ("solved", "failed")


@pytest.mark.parametrize(
    "note",
    [
        *("BM[1]", "WV[]", "GW[1]", "C[Incorrect]", "C[Not correct.]", "C[不正确]", "N[失败图]"),
        *("C[Wrong. Correct move: A4.]", "C[Wrong. Correct.]", "C[Wrong! The RIGHT one is A4]"),
        *("C[Black fails. Solution]", "C[Success for White.]", "C[White runs. Wrong.]"),
        *("C[失败。白2长，成功逃出。]", "C[白2长，黑失败。]", "C[黑1错误，正解。]", "C[실패]"),
        *("TE[1]C[Wrong]", "C[NOT RIGHT]", "C[Black\u00a0 fails.]"),
    ],
)
def test_a_line_that_is_marked_wrong_is_wrong_though_it_is_the_first(note):
    text = f"({START}(;B[cc]{note})(;B[ab]))"
    assert (attempt_at(text).play(CAPTURE), attempt_at(text).play(ASTRAY)) == ("solved", "failed")


@pytest.mark.parametrize(
    "words",
    [
        *("White runs to the right.", "The correct move is at A4.", "Correct move: A4.", "+2.5"),
        *("Wrong would be A4.", "The RIGHT move is A4.", "COPYRIGHT", "White has the upper RIGHT."),
        *("Right idea, but slow.", "Correct shape, but slow.", "Correct is A4.", "Correct?"),
        *("White runs. Solution: see the next line.", "White runs. Right?", "Right-hand side."),
        *("Correct for White.", "White fails to die.", "Solution: A4"),
        *("正解是 A4", "正解：A4", "请看正解图。", "白2长，成功逃出。", "白成功。", "A位才是正解"),
    ],
)
def test_words_that_only_resemble_a_verdict_are_shown_as_none(words):
    assert attempt_at(f"({START}(;B[cc]C[{words}])(;B[ab]TE[1]))").answers == [CAPTURE]
    attempt = attempt_at(f"({START};B[cc]C[{words}])")
    assert attempt.play(ASTRAY) == "unjudged"
    assert attempt.feedback.en.startswith(f"{words}\nThe file gives no verdict")


def test_a_choice_of_unmarked_moves_is_not_judged():
    attempt = attempt_at(f"({START}(;B[cc])(;B[ab])(;B[dd]C[Wrong]))")
    assert attempt.play(ASTRAY) == "unjudged"
    assert [attempt.replace(it) for it in (CAPTURE, (3, 3))] == ["unjudged", "failed"]
    assert attempt.replace((4, 4)) == "unjudged" and "not have that move" in attempt.feedback.en
    attempt.reveal()
    assert attempt.position.last_stone == ASTRAY and "no verdict" in attempt.feedback.en


def test_where_wrong_lines_have_wv_the_others_are_right():
    attempt = attempt_at(f"({START}(;B[cc]WV[])(;B[ab]C[Gone.])(;B[bb]))")
    assert attempt.answers == [CAPTURE, (1, 1)] and attempt.play(CAPTURE) == "solved"


@pytest.mark.parametrize("rest", ["(;B[dd])(;B[ee])", ";B[dd];W[ee]C[Wrong]"])
def test_a_right_mark_does_not_vouch_for_later_moves_that_may_be_wrong(rest):
    assert attempt_at(f"({START};B[ab]TE[1];W[cc]{rest})").play(CAPTURE) == "solved"


def test_the_reply_with_a_choice_below_it_refutes_a_wrong_move_too():
    attempt = attempt_at(f"({START}(;B[ab]C[RIGHT])(;B[cc](;W[dd])(;W[ab]C[CHOICE])))")
    assert (attempt.play(ASTRAY), attempt.reply.point) == ("failed", CAPTURE)
    assert attempt.feedback.en == ""


def test_a_question_on_the_first_move_is_asked_without_the_answer_behind_it():
    attempt = attempt_at(f"({START};B[ab]C[Black to play: easy. A4 captures.]TE[1])")
    assert attempt.prompt.en == "Black to play: easy."
    assert (attempt.play(CAPTURE), attempt.feedback.en) == ("solved", "A4 captures.")


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("PL[B];W[cc];B[ab];W[dd]", -1),
        ("PL[B];W[cc]TE[1];B[ab]", -1),
        ("PL[B]C[白先];W[cc];B[ab]", -1),
        ("PL[B];W[cc];B[ab]", 1),
        ("PL[B];W[cc];B[ab]TE[1];W[dd]", 1),
        ("PL[B]C[Black to play];W[cc];B[ab];W[dd]", 1),
        (";W[cc]C[Black to play];B[ab]", 1),
    ],
)
def test_the_question_and_the_answer_outrank_a_turn_that_is_merely_stated(text, player):
    assert attempt_at(f"({START}{text})").player == player


@pytest.mark.parametrize(
    ("text", "corners"),
    [
        ("AB[bb][ec]AW[cb];B[ba]", [(0, 0), (3, 5)]),
        ("AB[qq]AW[rq];B[rp];W[ro]TE[1];B[qp]", [(13, 15), (18, 18)]),
        ("AB[jj]AW[jk];B[kk]", [(8, 8), (11, 11)]),
        ("AB[bb]AW[cb]VW[aa:gg];B[ba]", [(0, 0), (6, 6)]),
        ("AB[bb]AW[cb]VW[];B[ba]", None),
        ("AB[dd]AW[pp];B[ba]", None),
    ],
)
def test_a_flat_problem_is_cropped_to_its_stones(text, corners):
    part = attempt_at(f"(;SZ[19]{text})").problem.part([])
    assert (part and [part[0], part[-1]]) == corners


def test_a_move_beyond_the_crop_widens_it():
    attempt = attempt_at("(;SZ[19]AB[bb]AW[cb](;B[ba]C[+])(;B[ab];W[jj]))")
    assert (9, 9) not in attempt.problem.part(attempt.line)
    attempt.play((1, 0))
    assert (9, 9) in attempt.problem.part(attempt.line)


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
        (f"({START}(;B[ab])(;B[cc]WV[]))", True),
        (f"({START}AP[EasyGo:1];B[ab])", True),
        ("(;SZ[5]AP[EasyGo:1];B[ab])", False),
        (f"({START};B[ab])", False),
        (f"({START}RE[B+R];B[ab]TE[1])", False),
        ("(;SZ[5];B[cc]TE[1]C[Correct])", False),
        ("(;SZ[9]HA[2]AB[cc][gg];W[ee]TE[1])", False),
    ],
)
def test_only_a_problem_is_taken_for_one(text, veiled):
    assert holds_problems(book(text), book(text).game(0)[0]) == veiled


def test_an_easygo_file_keeps_its_answer_through_an_edit_and_a_save():
    collection = book(f"({START}AP[EasyGo:1](;B[ab])(;B[cc]))")
    kifu = collection.game(0)[0]
    kifu.root.comment = "Mine"
    saved = Collection(collection.encode({0: kifu}), PATH)
    assert b"C[Mine]" in saved.encode({})
    assert is_easygo(saved)
    assert holds_problems(saved, saved.game(0)[0])


def test_a_book_of_variations_resumes_at_its_first_unsolved_problem():
    text = "(;SZ[5]" + "".join(f"(;AB[ba][e{it}]AW[aa];B[ab]TE[1])" for it in "cde") + ")"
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
