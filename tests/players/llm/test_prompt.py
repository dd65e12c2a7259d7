import re

import pytest

from gos_engine.analysis.analyst import Candidate, Limit, Value
from gos_engine.players.llm.position_text import describe_position, estimate_tokens
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.crystal_drawing import point_names
from gos_engine.rules.notation import point_name
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, make_rules, make_topology
from gos_engine.rules.topology import Box
from tests.players.llm.mock_server import candidates_in
from tests.players.llm.scenes import crowded, drawn


def request_for(position, offers=None, level="normal", language="en"):
    return build_request("model", position, offers or {}, level, language)


def test_candidates_carry_the_facts_of_the_rules_and_the_search():
    position = drawn("""
        O X . . .
        . . . . .
        . . O . .
        . O X O .
        . . . X .
    """)
    points = {"A": (1, 0), "B": (4, 2), "C": (3, 4), "D": None}
    offers = {label: Candidate(point, Value(0.625, 0), 1) for label, point in points.items()}
    offers["E"] = Candidate((0, 4), None, 0)
    assert candidates_in(request_for(position, offers).prompt) == {
        "A": "A4; captures 1 stone; your group then has 3 liberties; your win rate 62%",
        "B": "C1; saves 1 stone from atari; your group then has 2 liberties; your win rate 62%",
        "C": "E2; puts 1 stone in atari; your group then has 2 liberties; your win rate 62%",
        "D": "pass; your win rate 62%",
        "E": "E5; your group then has 2 liberties",
    }


@pytest.mark.parametrize(
    ("size", "wrap", "example", "row"),
    [
        (5, True, "A5 is adjacent to A1 and E5.", " 5 ~ . . . . . ~"),
        ((4, 4, 3), ["Y"], "(0,0,0) is adjacent to (0,3,0).", "0: ~ . . . . ~"),
        ((4, 4, 3), ["Z"], "(0,0,0) is adjacent to (0,0,2).", "0: . . . ."),
    ],
)
def test_a_model_is_told_what_wraps(size, wrap, example, row):
    request = request_for(Position(make_rules(make_topology(None, size, None, None, wrap))))
    assert "The board wraps" in request.system and example in request.system
    assert row in request.prompt.splitlines()


def test_a_small_board_is_drawn_slice_by_slice():
    position = Position(Rules.box((2, 2, 3), 0.5))
    position.play((0, 1, 2))
    position.play((1, 0, 0))
    text = describe_position(position, [])
    assert "Points 0,r,c\n0: . . .\n1: . . X\nPoints 1,r,c\n0: O . .\n1: . . ." in text
    assert "White 1,0,0\nBlack 0,1,2" in text


def test_a_large_board_lists_the_groups_near_the_last_move_first():
    position = Position(Rules.box((19,) * 4, 0.5))
    for point in [(0, 0, 0, 1), (9, 9, 9, 9), (0, 0, 1, 0), (0, 0, 0, 0)]:
        position.play(point)
    groups = describe_position(position, []).partition("action first:\n")[2].splitlines()
    assert groups[0] == "White (0,0,0,0): 2 liberties at (0,1,0,0) (1,0,0,0)"
    assert groups[-1] == "White (9,9,9,9): 8 liberties"


def test_the_colour_ko_and_komi_are_stated():
    position = drawn("""
        . X O .
        X O . O
        . X O .
    """)
    position.play((1, 2))
    request = request_for(position)
    assert "You are White" in request.prompt
    assert "retake the ko at B2" in request.prompt
    assert "komi of 0.5" in request.system


@pytest.mark.parametrize(
    ("level", "persona"),
    [("easy", "beginner"), ("normal", "club player"), ("hard", "5-dan"), ("master", "9-dan")],
)
def test_the_level_sets_the_persona(level, persona):
    position = Position(Rules.box((5, 5), 0))
    assert persona in request_for(position, {"A": Candidate(None)}, level).system
    unaided = request_for(position, level=level)
    assert unaided == request_for(position, level="easy")
    assert "beginner" not in unaided.system
    assert "character" not in unaided.prompt


def test_a_flat_board_has_the_usual_coordinates():
    assert "   A B C\n 2 X . .\n 1 . . O" in describe_position(drawn("X . .\n. . O"), [])


def test_a_layered_board_is_drawn_layer_by_layer():
    position = Position(Rules.box((3, 3, 2), 0.5))
    position.play((0, 2, 1))
    layers = "Points r,c,0\n0: . . .\n1: . . .\n2: . . .\nPoints r,c,1\n0: . . X\n1: . . ."
    assert layers in describe_position(position, [])


@pytest.mark.parametrize(("points", "whole"), [(40, True), (160, True), (400, False)])
def test_a_crystal_is_given_as_its_graph(points, whole):
    topology = make_topology(11, 19, points, 7)
    position, names = Position(make_rules(topology)), point_names(topology)
    for index in range(0, topology.size, 3):
        if position.is_legal_index(index):
            position.play(topology.point(index))
    offers = {label: Candidate(next(position.legal_moves()), Value(1, 0)) for label in "ABCDEFG"}
    request = with_corrections(request_for(position, offers), ["1," * 100] * 2)
    listed = re.findall(r"^(\w+) ([XO.]) \| (.*)$", request.prompt, re.M)
    for name, mark, beside in listed:
        index = names.index(name)
        assert mark == ".XO"[position.board.at(index)]
        assert set(beside.split()) == {names[other] for other in topology.neighbours(index)}
    assert (len(listed) == topology.size) == whole
    assert point_name(position.last_stone, topology) in [name for name, _, _ in listed]
    assert estimate_tokens(request.system + request.prompt) < 4000


@pytest.mark.parametrize(
    ("scoring", "said", "unsaid"),
    [
        ("area", ["its stones and", "earlier position."], "handicap"),
        ("chinese", ["its stones and", "3 points for the handicap"], "pass last"),
        ("aga", ["same side to move", "White must pass last", "2 points for the"], "seki"),
        ("japanese", ["retaken at once", "own territory loses a point"], "its stones and"),
    ],
)
def test_the_games_own_rules_are_stated(scoring, said, unsaid):
    system = request_for(Position(make_rules(Box((9, 9)), scoring=scoring, handicap=3))).system
    assert [words for words in said if words not in system] == []
    assert unsaid not in system


def test_the_clock_is_stated():
    limit = Limit(clock=(TimeControl("byoyomi", 600, period=30, periods=5), Clock(12.7, 3)))
    request = build_request("model", drawn(". ."), {}, "easy", "en", limit)
    assert "You have 12 seconds and then 3 periods of 30 for a move." in request.prompt


@pytest.mark.parametrize(
    "shape",
    [(25,), (19, 19), (25, 25), (9, 9, 9), (5,) * 4, (3,) * 6, (2,) * 8, (25, 25, 1), (25,) * 11],
)
def test_a_prompt_stays_under_4000_tokens(shape):
    position = crowded(shape, 900)
    point = next(position.legal_moves(), None) if len(shape) < 11 else (12,) * 11
    offers = {label: Candidate(point, Value(1, 0), 1) for label in "ABCDEFG"}
    request = with_corrections(request_for(position, offers), ["1," * 100] * 2)
    assert estimate_tokens(request.system + request.prompt) < 4000
