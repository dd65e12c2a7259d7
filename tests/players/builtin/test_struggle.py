import asyncio

import pytest

from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.kernels.struggle import FREE, Struggles
from tests.players.builtin.positions import drawn, marked
from tests.rules.endings import BOARDS, position_of, two_groups

# Small letters are dead. KataGo's networks played and labelled the large boards.
ENDINGS = {
    "a race that one liberty decides": """
        . X o . X X . o X . O . O
        . X o o o o o o X . O O O
        . X X X X X X X X O O . O
        . O O O O O O O O O O O O
    """,
    "stones that can capture, but far from themselves": """
        . . x . . . O O X X X X X X . . . . .
        O O O x O . O X X X X o X . . . . . .
        O O X O . x O O X o o o X . . . . . .
        X X X O O O O X o o . . . . X X . . .
        . . X X O . O X . o X X X X O O X X .
        X X X X X O O X X X O O . O O X X X X
        O O X O X X O X O O O . O . O X O X O
        . O O O O X X X O . x O . . O X O O O
        O X X O X X O O x x O O . . O O O O O
        . O X O X O . O O O . . O O X O X . .
        O O X O O O O O X X X X X X X O X X X
        . O X X . X X X X O X O X X O O O X .
        O . O X X X X O O O O O O X O . X . .
        X O O O O . X O . O X X O X X X X . .
        X X X O O X X O . O X X X X X O . X .
        . . . X O X X O . O O X . X O O O O X
        . . . X X X O x . O X X X O . O O X .
        . . . X . X O O O . O O X O . O X X .
        . . . . X X X O . . O . O . O . X . .
    """,
    "a capture that leaves one eye": """
        . . X . X X . . . X O O O O X . X X X
        X X X X O O X X . X O O X O X X X . O
        O X O O O x O . X X X O X X o . X X O
        O O O x x x O . X O X O O X X X X O O
        O . . O O . . O O O O x O O X X X X O
        . O O O X O . . . O x x O O O O O O O
        X . O X X O O . . . O x x x x x x x O
        . X O O X X O O O O O O x x O O . . O
        X O . O O X O X X X O x x x x O O O O
        X O O O X X O X X O O x O x x x O . O
        X O X O X o X X O x O O O x O . x O .
        X O X X X . X . O . O . x x O x x O O
        X X . . . X O O O O O O O x . x O O x
        . . X . o o X O X X O X O x x . x x x
        X X o . o X X X X X X X X O O x . . .
        . X X o X X . O . O X . X . O O O O .
        X O O X X . O . O O O X X X O . . . .
        O O . O X X O . O . . O X O . O . . .
        . . O O X . O . . . O O O O O . O . .
    """,
    "a group that random play lets live": """
        . . . X X O . . . . . O X O . O O O .
        . X X X O O x . . . . O X O O . O X X
        X . X O . O O O . O O O X X X O X X .
        . X X O O X O O O O X O O X X O X . X
        X X X O X X X O X O X O X X O O O X X
        X X O O X O X X X X X O X O O O . O O
        X O . O O O O O X . X X X X X X O . .
        O . O . O X X X X X X X O X X O O . .
        . O O O X . X . X O O X O O X X O O .
        O O X X X X . X O O X X O O O O . . O
        X O O O X O X X O X X O O . X X O O .
        X X X O O O X O O X . X O X X X X X O
        X X X X O O O . O O X . X X O . O O .
        X O O X O . O O O O X X . X O O O O .
        X X O O O O X X X O X X X X X O x x O
        . X X O X O O O X O O X O O O O x O O
        . X o X X X O X X X O O x x x x x x O
        . X o o . X X X X O O x x x . . x O O
        X X X o . . . X O O x x x O O . x O .
    """,
}


@pytest.mark.parametrize("name", ENDINGS)
def test_the_dead_stones_of_a_hard_ending_are_named(name):
    assert asyncio.run(dead_stones(drawn(ENDINGS[name]), seed=1)) == marked(ENDINGS[name], "xo")


def fate(position, stakes, mover, arena=None):
    board = position.board
    if arena is None:
        arena = {at: FREE for at in range(board.topology.size) if not board.at(at)}
    return Struggles(board, 1).owners(stakes, arena, mover, 2000).mean()


@pytest.mark.parametrize("mover", [1, -1])
def test_whoever_takes_the_vital_point_owns_the_group(mover):
    position = drawn("""
        . . . X O . O
        X X X X O O O
        O O O O O . O
    """)
    assert fate(position, [3], mover) * mover > 0.9


@pytest.mark.parametrize(
    ("rights", "owner"), [({0: FREE}, -1), ({0: -1}, -1), ({0: 1}, 1), ({}, 1)]
)
def test_a_liberty_is_filled_only_by_a_side_that_may_play_there(rights, owner):
    position = drawn("""
        . X X O . O
        X X X O O O
        O O O O . O
    """)
    assert fate(position, [1], -1, rights) * owner > 0.9


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("eyes", "owner"), [((1, 1), 1), ((0, 1), -1), ((1, 2), -1)], ids=str)
def test_a_race_and_a_seki_are_told_apart_on_any_board(board, eyes, owner):
    colors = two_groups(BOARDS[board], *eyes, shared=1)
    black = [at for at, color in colors.items() if color == 1]
    assert fate(position_of(BOARDS[board], colors), black, 1) * owner > 0.9
