import asyncio
import random

import numpy as np
import pytest

from gos_engine.analysis.builtin import seki
from gos_engine.analysis.builtin.analyst import dead_stones, ownership
from gos_engine.analysis.builtin.life import all_groups, dead_stones_by
from gos_engine.storage.games import read_game
from tests.players.builtin.positions import drawn, marked
from tests.rules.endings import BOARDS, hollow, position_of, two_groups
from tests.rules.test_counting import FIXTURES

# An estimate may doubt the stones in small letters.
SEKIS = {
    "no eyes": """
        . o o o . X O . O
        X X X X X X O O O
        O O O O O O O . O
    """,
    "one eye each": """
        . x . O . O X . X
        x x x O O O X X X
        O O O X X X X . X
        . O . O O O X X X
        O O O O . O X X X
    """,
    "three groups": """
        . O . x x . O . O X .
        O O O x x O O O O X X
        X X X O O X X X X X .
        . X X O O O O O O X X
        X . X O . O . O O X X
    """,
    "outside liberties": """
        . x . O . . . . .
        O x . O . . . . .
        O x . O . O . . .
        O x . O . . . . .
        . x . O . . . . .
    """,
}
DEAD = {
    "three in a row, with the middle taken": """
        . O . x O . O
        x x x x O O O
        O O O O O . O
    """,
    "a bulky five, almost filled": """
        O O . x O . O
        O . x x O O O
        x x x O O . O
        O O O O O O O
    """,
    "no eye against one": """
        . O . x x O . O
        O O O x x O O O
        X X X O O O . O
        . X . X X O O O
    """,
    "bent four in the corner": """
        O O . x O . O
        O x x x O O O
        . x O O O . O
        x x O O O O O
    """,
}


def estimate_against(position, doubted):
    owners = np.zeros(position.topology.size)
    for index, color in position.board.cells.items():
        owners[index] = -color if index in doubted else color
    return owners


def given_up(position, doubted):
    """What is proposed as dead when the estimate gives these stones to the other side."""
    return dead_stones_by(estimate_against(position, doubted), position.board, lambda: False)


@pytest.mark.parametrize("shape", SEKIS)
def test_a_seki_stands_whatever_the_estimate_says(shape):
    position = drawn(SEKIS[shape])
    assert given_up(position, set(map(position.topology.index, marked(SEKIS[shape], "xo")))) == []
    assert asyncio.run(dead_stones(position, seed=1)) == []


@pytest.mark.parametrize("shape", DEAD)
def test_what_only_looks_like_a_seki_is_dead(shape):
    position = drawn(DEAD[shape])
    doubted = list(map(position.topology.index, marked(DEAD[shape], "x")))
    assert given_up(position, set(doubted)) == doubted


@pytest.mark.parametrize(("friend", "is_dead"), [("O", True), ("X", False)])
def test_a_group_at_even_odds_is_dead_unless_it_can_join_a_safe_one(friend, is_dead):
    diagram = f"""
        . O . O O O O O O O
        O O O O x x x . {friend} .
        . O . O . x . O X X
        O O O O O O O O X .
    """
    position = drawn(diagram)
    stones = list(map(position.topology.index, marked(diagram, "x")))
    owners = estimate_against(position, set())
    owners[stones] = 0
    assert dead_stones_by(owners, position.board, lambda: False) == stones * is_dead


@pytest.mark.parametrize("name", ["seki-dead", "japanese-seki"])
def test_a_seki_of_three_groups_is_not_proposed_as_dead(name):
    kifu, _ = read_game(FIXTURES / f"{name}.sgf")
    assert asyncio.run(dead_stones(kifu.position, seed=1)) == []


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("eyes", "shared"), [(0, 2), (1, 1)])
def test_a_seki_is_read_on_any_board(board, eyes, shared):
    position = position_of(BOARDS[board], two_groups(BOARDS[board], eyes, eyes, shared))
    for group in all_groups(position.board):
        assert given_up(position, set(group.stones)) == []
    assert asyncio.run(dead_stones(position, seed=1)) == []


@pytest.mark.parametrize("board", BOARDS)
def test_a_group_with_one_eye_beside_a_living_one_is_dead_on_any_board(board):
    position = position_of(BOARDS[board], two_groups(BOARDS[board], 1, 2, shared=2))
    black = [index for index, color in position.board.cells.items() if color == 1]
    assert given_up(position, set(black)) == black
    assert asyncio.run(dead_stones(position, seed=1)) == list(map(position.topology.point, black))


@pytest.mark.parametrize("board", BOARDS)
def test_a_stone_inside_a_territory_is_dead_and_owned_on_any_board(board):
    topology = BOARDS[board]
    colors = two_groups(topology, 2, 2, shared=0)
    inside = hollow(topology, colors, 1, {1}, random.Random(1))
    liberty = hollow(topology, colors, 1, {1, None}, random.Random(1), topology.neighbours(inside))
    colors[inside] = -1
    position = position_of(topology, colors)
    assert asyncio.run(dead_stones(position, seed=1)) == [topology.point(inside)]
    owners = asyncio.run(ownership(position, seed=1))
    assert min(owners[topology.point(inside)], owners[topology.point(liberty)]) > 0.5


def test_a_fight_whose_lines_go_on_and_on_is_left_to_the_estimate():
    diagram = """
        . . . . . o X . .
        . . . . o o X o .
        . . X o o X X o .
        . . . X X . X o .
        . . . X . . . X .
        . o o X X X X X .
        . X o X o o o o .
        . X X . X o o X .
        . . X . X o . X .
    """
    position = drawn(diagram)
    doubted = list(map(position.topology.index, marked(diagram, "o")))
    assert given_up(position, set(doubted)) == doubted


@pytest.mark.parametrize("points", [2, 3, 12])
def test_a_group_is_not_doomed_by_a_rival_that_the_fight_had_no_room_for(points, monkeypatch):
    monkeypatch.setattr(seki, "_MOST_POINTS", points)
    diagram = """
        . x . O . O X . X .
        x x x O O O X X X X
        O O O X X X X . . .
        . O . O O O X . . .
    """
    board = drawn(diagram).board
    assert not seki.is_doomed(board, board.group(1), set(), lambda: False)
