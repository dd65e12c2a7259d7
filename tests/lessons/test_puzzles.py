import itertools
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from gos_engine.lessons.attempt import Attempt
from gos_engine.lessons.chart import chart_of
from gos_engine.lessons.making.compose import fingerprint
from gos_engine.lessons.problem import is_problem, moves_after
from gos_engine.lessons.puzzles import fresh_puzzles, puzzle_of_the_day, shipped_puzzles
from gos_engine.lessons.task import GOALS
from gos_engine.lessons.why import why_solved
from gos_engine.rules.board import Board
from gos_engine.rules.errors import IllegalMove
from scripts.generate_puzzles import SEED
from tests.lessons.proof import prove

PUZZLES = shipped_puzzles()
SAMPLE = random.Random(15).sample(PUZZLES, 30)


def test_the_set_covers_every_goal_dimension_and_depth():
    goals = Counter(it.goal for it in PUZZLES)
    assert len(PUZZLES) >= 300
    assert all(goals[goal] >= 30 for goal in GOALS)
    assert {len(it.shape) for it in PUZZLES if not it.crystal} == set(range(2, 12))
    assert sum(len(it.shape) >= 4 and not it.crystal for it in PUZZLES) >= 100
    assert sum(it.crystal for it in PUZZLES) >= 30
    assert sum(it.moves >= 3 for it in PUZZLES) >= 100
    assert {it.difficulty for it in PUZZLES} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda it: it.id)
def test_the_plain_rules_prove_a_sample(puzzle):
    assert prove(puzzle.problem()) > 0


@pytest.mark.parametrize("goal", GOALS)
def test_the_proof_notices_a_wrong_move_that_is_accepted(goal):
    problem = next(it for it in PUZZLES if it.goal == goal).problem()
    wrong = next(it for it in moves_after(problem.start) if it not in problem.right)
    with pytest.raises(AssertionError, match="accepted"):
        prove(replace(problem, right=problem.right | {wrong}))


def test_every_file_keeps_the_rules_and_its_main_line_solves_it():
    for puzzle in PUZZLES:
        problem = puzzle.problem()
        attempt, line = Attempt(problem), list(problem.start.line())[1:]
        assert is_problem(problem.kifu)
        assert not any(node.forced for node in problem.start.walk()), puzzle.id
        verdicts = [attempt.play(node.action.point) for node in line[::2]]
        assert verdicts == ["open"] * (puzzle.moves - 1) + ["solved"], puzzle.id


def test_a_wrong_move_is_answered_and_one_outside_the_region_costs_nothing():
    for puzzle in SAMPLE:
        attempt = Attempt(puzzle.problem())
        start, region = dict(attempt.position.stones), attempt.region
        if puzzle.shape == (9, 9):
            far = sorted(set(itertools.product(range(9), repeat=2)).difference(region))
            with pytest.raises(IllegalMove, match="outside"):
                attempt.play(next(filter(attempt.position.is_legal, far)))
            assert not attempt.slips
        wrong = [it for it in region if attempt.position.is_legal(it) and it not in attempt.answers]
        assert attempt.play(wrong[0]) == "failed"
        assert all(attempt.feedback)
        while attempt.go_on():
            pass
        attempt.retry()
        assert attempt.position.stones == start
        assert (attempt.verdict, attempt.slips) == ("open", 1)


def test_the_seed_makes_the_shipped_puzzles_again():
    shipped = {it.id: it.sgf for it in PUZZLES}
    for puzzle in itertools.islice(fresh_puzzles(SEED), 3):
        assert puzzle.sgf == shipped[puzzle.id]


def test_a_fingerprint_ignores_reflection_the_order_of_axes_and_colour():
    problem = next(it for it in PUZZLES if len(it.shape) == 3 and it.moves == 3).problem()
    position, task = problem.position(), problem.task
    topology = position.topology

    def print_of(turn, sign):
        board = Board(topology)
        for point, color in position.stones.items():
            board.put(topology.index(turn(point)), sign * color)
        marked, region = (
            [topology.index(turn(p)) for p in it] for it in (task.marked, task.region)
        )
        return fingerprint(board, marked, region)

    last = topology.shape[0] - 1
    assert print_of(lambda p: p, 1) == print_of(lambda p: (p[2], last - p[0], p[1]), -1)


def test_no_puzzle_of_the_day_comes_twice_in_half_a_year():
    days = (date(2027, 1, 1) + timedelta(it) for it in range(183))
    assert len({puzzle_of_the_day(day).id for day in days}) == 183


def test_a_chart_has_every_move_and_the_marked_groups_liberties():
    for puzzle in (it for it in SAMPLE if len(it.shape) > 2 and not it.crystal):
        problem = puzzle.problem()
        board, topology = problem.position().board, problem.kifu.rules.topology
        knots, lines = chart_of(problem, problem.task)
        indices = [topology.index(it.point) for it in knots]
        moves = (node.action.point for node in list(problem.start.walk())[1:])
        whys = (why_solved(problem, it) for it in problem.right if not it.children)
        moves = [*moves, *(move.point for why in whys for move in why.moves)]
        assert set(filter(None, moves)) <= {it.point for it in knots if it.size == 1}
        stones, liberties = board.group(topology.index(problem.task.marked[0]))
        ends = [(indices[a], indices[b]) for line in lines for a, b in (line, line[::-1])]
        drawn = {to for start, to in ends if start in stones and not board.at(to)}
        assert drawn == liberties & set(map(topology.index, problem.task.region))
