import random
from dataclasses import replace
from pathlib import Path

import pytest

from gos_engine import Game
from gos_engine.record.game import cursor_of
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import make_rules, make_topology
from gos_engine.rules.scoring import Holding
from gos_engine.storage.games import read_game
from tests.rules.diagrams import game_from
from tests.rules.endings import BOARDS, position_of, two_groups

FIXTURES = Path(__file__).parent / "fixtures"

# b and w are Black's and White's territory, and x and o are dead stones, whose points count too.
TERRITORIES = {
    "dead stones are lifted from the territory": """
        b b b X O w w w
        b o b X O x w w
        b b b X O w w w
    """,
    "a neutral point does not spoil the eyes beside it": """
        b X . O w
        X X . O O
        b X . O w
    """,
    "a false eye must be filled": """
        b X b X . X O w
        X X X X X O O O
        O O O O O O w w
    """,
    "a false eye must be filled once the neutral points are": """
        b X b X . X . O w
        X X X X X O O O O
        O O O O O O w w w
    """,
    "filling one false eye makes the next false": """
        b X b X . X . X O w
        X X X X X O X O O O
        O O O O O O O O w w
    """,
    "a false eye counts if a neutral point can connect instead": """
        b X b X b X O w
        X X X X X . O O
        O O O O O O w w
    """,
    "two false eyes in a ring are real": """
        b X X X X X X
        X O O O O O X
        X O w O w O X
        X O O O O O X
        X X X X X X b
    """,
    "the eyes of a seki count for no one": """
        . X . O . O X b
        X X X O O O X X
        O O O X X X X b
        w w O O O O X X
        O O O w w O X b
    """,
    "the large eye of a seki counts for no one": """
        . . X . O . . O X b
        X X X X O O O O X X
        O O O O X X X X X b
        w O w O O O O O X X
    """,
    "a group that borders on a seki keeps its territory": """
        . O O O . X O w
        X X X X X X O O
        O O O O O O O w
    """,
}


def marks_of(diagram):
    lines = diagram.strip().splitlines()
    return {(y, x): mark for y, line in enumerate(lines) for x, mark in enumerate(line.split())}


@pytest.mark.parametrize("rule", TERRITORIES)
def test_japanese_territory(rule):
    marks = marks_of(TERRITORIES[rule])
    game = game_from(TERRITORIES[rule].replace("x", "X").replace("o", "O"), rules="japanese")
    tally = cursor_of(game).position.tally(at for at, mark in marks.items() if mark in "xo")
    owners = {"b": 1, "o": 1, "w": -1, "x": -1}
    expected = {at: owners[mark] for at, mark in marks.items() if mark in owners}
    assert dict(tally.regions.territory(1000)) == expected
    for color, prisoner in (Color.BLACK, "o"), (Color.WHITE, "x"):
        territory = list(expected.values()).count(color)
        assert tally.holdings[color] == Holding(None, territory, TERRITORIES[rule].count(prisoner))


@pytest.mark.parametrize(
    ("name", "scoring", "margin"),
    [
        ("japanese-count", "japanese", -0.5),
        ("japanese-count", "chinese", 0.5),
        ("japanese-seki", "japanese", -5.5),
        ("seki-dead", "chinese", 7.5),
    ],
)
def test_counts_that_other_programs_got_wrong(name, scoring, margin):
    kifu, _ = read_game(FIXTURES / f"{name}.sgf")
    assert kifu.position.under(replace(kifu.rules, scoring=scoring)).score().margin == margin


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("eyes", "territory"), [(1, 0), (2, 2), (3, 3)])
def test_one_eye_each_is_a_seki_and_two_are_territory_on_any_board(board, eyes, territory):
    colors = two_groups(BOARDS[board], eyes, eyes, shared=1)
    score = position_of(BOARDS[board], colors).score()
    assert (score.black, score.white) == (territory, territory)
    area = position_of(BOARDS[board], colors, "chinese").score()
    assert area.black + area.white == BOARDS[board].size - 1


def test_a_false_eye_in_three_dimensions_must_be_filled():
    topology = make_topology(3, (6, 3, 3))
    points = {point: 1 if point[0] < 4 else -1 for point in topology.points()}
    points[4, 0, 0] = 1  # it hangs by the point (3, 0, 0)
    for eye in (0, 0, 0), (1, 1, 1), (3, 0, 0), (5, 2, 0), (5, 0, 2):
        del points[eye]
    position = position_of(topology, {topology.index(at): to for at, to in points.items()})
    territory = dict(position.tally().regions.territory(100))
    assert territory == {(0, 0, 0): 1, (1, 1, 1): 1, (5, 2, 0): -1, (5, 0, 2): -1}


@pytest.mark.parametrize(("dimension", "size"), [(4, 7), (11, 3), (11, 19)])
def test_an_enclosed_corner_of_a_huge_board_is_territory(dimension, size):
    game = Game(dimension, size, rules="japanese")
    game.play((size // 2,) * dimension)
    for point in game.neighbours((0,) * dimension):
        game.play(point)
        game.pass_turn()
    assert (game.score().black, game.score().white) == (0, 1)


def played_out(topology, scoring, rng):
    """A random game in which no side fills a point that its groups enclose and do not need."""
    position = Position(make_rules(topology, 0.5, "superko", scoring))

    def is_useful(index):
        board, around = position.board, topology.neighbours(index)
        enclosed = all(board.at(near) == position.to_move for near in around)
        return position.is_legal_index(index) and (not enclosed or any(board.ataris(around)))

    while not position.ended:
        index = next(filter(is_useful, rng.sample(range(topology.size), topology.size)), None)
        position.play(None if index is None else topology.point(index))
    return position


@pytest.mark.parametrize("board", BOARDS)
def test_without_a_seki_territory_is_area_less_the_stones_played(board):
    for seed in range(3):
        position = played_out(BOARDS[board], "japanese", random.Random(seed))
        played = sum(move.player for move in position.moves if move.point is not None)
        area = position.under(make_rules(position.topology, 0.5)).score()
        assert position.score().margin == area.margin - played


@pytest.mark.parametrize("board", BOARDS)
def test_under_aga_rules_territory_and_prisoners_give_the_same_result_as_area(board):
    position = played_out(BOARDS[board], "aga", random.Random(5))
    black, white = position.tally().holdings.values()
    prisoners = position.turn.black_captures - position.turn.white_captures
    assert position.moves[-1].player == Color.WHITE
    assert position.score().margin == black.territory - white.territory + prisoners - 0.5


@pytest.mark.parametrize(
    ("rules", "handicap", "compensation"),
    [
        ("area", 3, 0),
        ("chinese", 3, 3),
        ("aga", 3, 2),
        ("japanese", 3, 0),
        ("chinese", 1, 0),
        ("aga", 1, 0),
    ],
)
def test_white_is_compensated_for_a_handicap(rules, handicap, compensation):
    score = Game(2, 9, handicap=handicap, rules=rules).score()
    assert score.margin == score.black - score.white - 0.5 - compensation


@pytest.mark.parametrize(("scoring", "margin"), [("area", 2.5), ("chinese", -0.5), ("aga", 0.5)])
def test_the_compensation_can_decide_a_handicap_game(scoring, margin):
    position = Position(make_rules(make_topology(2, 9), scoring=scoring, handicap=3))
    stones = [((2, 2), 1), ((2, 6), 1), ((6, 2), 1)]
    for column in range(9):
        wall = 4 if column < 6 else 3
        stones += [((wall, column), 1), ((wall + 1, column), -1)]
    position.push(Setup(tuple(stones)))
    assert position.score([(6, 2)]).margin == margin
