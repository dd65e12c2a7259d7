import io
import re
import sys

import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.course import course
from gos_engine.lessons.making.fight import Fight
from gos_engine.lessons.making.solver import LifeAndDeath
from gos_engine.lessons.problem import comment_of, moves_after, text_of
from gos_engine.rules.actions import Move
from gos_engine.rules.notation import point_name
from tests.storage.command import gos as gos

STEPS = [(lesson, step) for lesson in course() for step in range(len(lesson.steps))]
HAN = re.compile("[\u4e00-\u9fff]")


def is_in_both_languages(text):
    return bool(text.en and not HAN.search(text.en) and HAN.search(text.zh))


def lines_of(node):
    """Every sequence of the learner's moves that the file foresees."""
    for move in moves_after(node):
        yield [move.action.point]
        for reply in move.children if "TE" in move.properties else ():
            yield from ([move.action.point, *rest] for rest in lines_of(reply))


@pytest.mark.parametrize(("lesson", "step"), STEPS, ids=[it.key(step) for it, step in STEPS])
def test_a_step_is_legal_and_answers_every_move_in_both_languages(lesson, step):
    kifu, warnings = lesson.steps.game(step)
    problem = lesson.problem(step)
    assert not warnings and not any(node.forced for node in kifu.root.walk())
    assert all(map(is_in_both_languages, [lesson.title, problem.prompt]))
    assert is_in_both_languages(text_of(problem.properties, "WRONG"))
    assert all(is_in_both_languages(comment_of(it)) for it in kifu.root.walk() if it.comment)
    assert problem.judged and problem.part([]) is None
    start = problem.position()
    foreseen = {it.action.point for it in moves_after(problem.start)}
    stray = next((it for it in start.legal_moves() if it not in foreseen), None)
    for line in [*lines_of(problem.start), [stray]]:
        attempt = Attempt(problem)
        for point in line:
            attempt.play(point)
        assert is_in_both_languages(attempt.feedback), line
    assert attempt.verdict == "failed"


def test_a_step_that_asks_for_a_capture_makes_one():
    asking = [it.problem(step) for it, step in STEPS]
    asking = [it for it in asking if re.search(r"(^|\. )Capture (?!from)", it.prompt.en)]
    assert asking
    for problem in asking:
        move = next(moves_after(problem.start)).action
        assert isinstance(move, Move) and move.captured, problem.prompt.en


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_whole_course_is_played_in_the_terminal(gos, monkeypatch, language):
    typed = []
    for lesson, step in STEPS:
        attempt = Attempt(lesson.problem(step))
        while attempt.answers:
            point = attempt.answers[0]
            typed.append(point_name(point, attempt.position.topology) if point else "pass")
            attempt.play(point)
        typed.append("next")
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed[:-1])))
    status, out, err = gos("puzzle", "--lessons", "--language", language)
    assert (status, err) == (0, "")
    assert out.count("Correct." if language == "en" else "正确。") == len(STEPS)
    assert bool(HAN.search(out)) == (language == "zh")
    assert out.endswith("gos play --size 9 --level step1\n")
    done = gos("puzzle", "--lessons", "--list")[1]
    assert len(re.findall(r" (\d)/\1 ", done)) == len(course()) >= 15


def test_the_lesson_on_seki_accepts_just_the_moves_that_live():
    eyes = next(it for it in course() if it.id == "eyes")
    for step in (3, 4):
        attempt = Attempt(eyes.problem(step))
        board, index = attempt.position.board, attempt.position.topology.index
        while attempt.answers:
            edge = [index((6, column)) for column in range(6)]
            fight = Fight(board, [index((5, 0))], [it for it in edge if not board.at(it)])
            living = LifeAndDeath(fight, 10_000, keeps=True).winning(fight.start, 0)
            assert [fight.indices[it] for it in living] == list(map(index, attempt.answers))
            attempt.play(attempt.answers[0])
        assert "seki" in attempt.feedback.en and "双活" in attempt.feedback.zh


def test_a_refutation_that_speaks_of_a_capture_ends_in_one():
    nodes = (node for lesson, step in STEPS for node in lesson.problem(step).kifu.root.walk())
    said = [it for it in nodes if "BM" in (it.properties or {}) and " captures" in it.comment]
    assert said
    assert [it.comment for it in said if not it.leaf().action.captured] == []
