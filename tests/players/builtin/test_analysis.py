import asyncio

import pytest

from gos_engine.analysis.analyst import Analysis, Candidate, Limit
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst, dead_stones, ownership
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.builtin.positions import drawn, marked, neighbours, set_up

DEAD_ON_BOTH_SIDES = """
    . . o o X O . . .
    o o o o X O . x .
    X X X X X O . x .
    . . . . X O O O O
    . o . . X O . . .
    . . . X X O . O .
    X X X X O O O O O
    . X . X O x x x x
    . X . X O x . . x
"""

SEKI = """
    . O O O . X O . .
    X X X X X X O . O
    O O O O O O O O O
    . O . O . O O . O
    O O O O O O O O O
    X X X X X X X X X
    . . . . . . . . .
    . . X . . . X . .
    . . . . . . . . .
"""


def analyse(position, count=5, playouts=None):
    return BuiltinAnalyst(seed=1).analyse(position, Limit(visits=playouts), count=count)


def ended(position):
    position.play(None)
    position.play(None)
    return position


@pytest.mark.parametrize("diagram", [DEAD_ON_BOTH_SIDES, SEKI], ids=["dead", "seki"])
def test_names_the_dead_stones_and_spares_a_seki(diagram):
    assert asyncio.run(dead_stones(ended(drawn(diagram)), seed=1)) == marked(diagram, "xo")


def test_a_stone_behind_a_wall_in_three_dimensions_is_dead():
    walls = {(x, y, z): 5 - 2 * x for x in (2, 3) for y in range(3) for z in range(3)}
    pillars = {(1, 1, 1): 1, (0, 1, 1): 1, (4, 1, 1): -1, (5, 1, 1): -1}
    position = ended(set_up((6, 3, 3), walls | pillars | {(0, 0, 0): -1}))
    assert asyncio.run(dead_stones(position, seed=1)) == [(0, 0, 0)]


def test_ownership_covers_a_small_board_and_follows_the_dead_stones():
    owners = asyncio.run(ownership(drawn(DEAD_ON_BOTH_SIDES), seed=1))
    assert len(owners) == 81
    assert owners[4, 1] > 0.6 and owners[8, 0] > 0.6
    assert owners[1, 7] < -0.6 and owners[4, 8] < -0.6


def test_a_huge_board_is_judged_near_its_stones():
    shape, corner, free = (19,) * 11, (0,) * 11, (9,) * 11
    gap, *wall = neighbours(shape, corner)
    outer_wall = set(neighbours(shape, gap)) - {corner}
    position = set_up(shape, {corner: -1, free: -1} | dict.fromkeys([*wall, *outer_wall], 1))
    analysis = asyncio.run(analyse(position, count=3))
    assert analysis.value is None
    assert len(analysis.candidates) == 3 and analysis.candidates[0] == Candidate(gap, line=(gap,))
    owners = asyncio.run(ownership(position))
    assert owners[corner] == 1 and owners[free] == -1 and owners[gap] == 1
    assert neighbours(shape, free)[0] not in owners
    assert asyncio.run(dead_stones(ended(position))) == [corner]


@pytest.mark.parametrize("shape", [(9, 9), (3, 3, 3), (9,)], ids=str)
def test_hints_are_legal_distinct_and_best_first(shape):
    position = Position(Rules.box(shape, 3.5))
    position.play(tuple(side // 2 for side in shape))
    candidates = asyncio.run(analyse(position, count=4, playouts=400)).candidates
    assert len({candidate.point for candidate in candidates}) == 4
    assert all(position.is_legal(candidate.point) for candidate in candidates)
    visits = [candidate.visits for candidate in candidates]
    assert visits == sorted(visits, reverse=True)


@pytest.mark.parametrize("to_move", Color)
def test_the_win_rate_is_black_s_whoever_is_to_move(to_move):
    analysis = asyncio.run(analyse(set_up((7, 7), {(3, 3): 1}, to_move, -30.5), playouts=200))
    assert analysis.value.black_win_rate > 0.7


def test_a_finished_game_has_no_hints():
    assert asyncio.run(analyse(ended(Position(Rules.box((5, 5), 0.5))))) == Analysis(None, [])
