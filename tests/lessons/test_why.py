"""The reason given for a solution is held against the plain rules."""

import pytest

from gos_engine.lessons import wording
from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.puzzles import puzzle_named, shipped_puzzles
from gos_engine.lessons.task import ESCAPE_LIBERTIES, GOALS
from gos_engine.rules.actions import Move
from gos_engine.rules.color import Color
from gos_engine.rules.errors import IllegalMove
from tests.lessons.test_problems import CAPTURE, attempt_at


def played_out(puzzle):
    attempt = Attempt(puzzle.problem())
    while attempt.answers:
        attempt.play(attempt.answers[-1])
    for move in attempt.why.moves:
        assert move.point is None or attempt.position.is_legal(move.point)
        assert attempt.go_on() and attempt.position.actions[-1] == move
    assert not attempt.go_on()
    return attempt


def falls_unanswered(position, points, marked, seen):
    """Whether White, playing on and on there, ever captures the marked stone."""
    if position.stones.get(marked) != Color.BLACK:
        return True
    for point in points:
        try:
            captured = position.push(Move(Color.WHITE, point)).captured
        except IllegalMove:
            continue
        fresh = position.board.hash not in seen
        seen.add(position.board.hash)
        falls = fresh and falls_unanswered(position, {*points, *captured}, marked, seen)
        position.pop()
        if falls:
            return True
    return False


@pytest.mark.parametrize("goal", GOALS)
def test_every_solved_puzzle_shows_a_reason_that_holds(goal):
    for puzzle in (it for it in shipped_puzzles() if it.goal == goal):
        attempt = played_out(puzzle)
        position, marked = attempt.position, attempt.problem.task.marked
        circled = {it.point for it in attempt.marks if it.kind == "circle"}
        assert attempt.verdict == "solved" and all(attempt.feedback), puzzle.id
        if goal in ("capture", "kill"):
            assert any(position.stones.get(it) != Color.WHITE for it in marked), puzzle.id
            continue
        group = position.board.group(position.topology.index(marked[0]))
        stones, liberties = ({position.topology.point(it) for it in each} for each in group)
        if goal == "escape":
            assert circled == liberties and len(circled) >= ESCAPE_LIBERTIES, puzzle.id
        elif goal == "connect":
            assert circled and circled | set(marked) == stones, puzzle.id
        else:
            safe = not falls_unanswered(position, attempt.region, marked[0], set())
            assert attempt.why.text == (wording.TWO_EYES if safe else wording.SEKI), puzzle.id
            assert len(circled) >= 2 and circled & liberties, puzzle.id


def test_the_answer_on_show_gives_its_reason_too_and_can_be_tried_again():
    attempt = Attempt(puzzle_named("live-2d-f4336d").problem())
    start = dict(attempt.position.stones), attempt.marks
    attempt.reveal()
    while attempt.go_on():
        pass
    assert attempt.feedback == wording.SEKI
    assert [it.point for it in attempt.marks if it.kind == "circle"] == [(7, 1), (8, 2)]
    attempt.retry()
    assert (attempt.position.stones, attempt.marks) == start


@pytest.mark.parametrize("goal", ["capture", "kill", "escape", "live"])
def test_a_goal_that_the_answer_does_not_meet_gets_no_reason(goal):
    attempt = attempt_at(f"(;SZ[5]AB[ba]AW[cc]GOAL[{goal}][1]TR[cc]SL[ab];B[ab]TE[1])")
    assert (attempt.play(CAPTURE), attempt.why, attempt.feedback.en) == ("solved", None, "")
