import pytest

from gos_engine.analysis.builtin.analyst import Candidate
from gos_engine.players.llm.position_text import describe_position, estimate_tokens
from gos_engine.players.llm.prompt import build_request, with_corrections
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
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
    offers = {label: Candidate(point, 0.625, 1) for label, point in points.items()}
    offers["E"] = Candidate((0, 4), None, 0)
    assert candidates_in(request_for(position, offers).prompt) == {
        "A": "1,0; captures 1 stone; your group then has 3 liberties; your win rate 62%",
        "B": "4,2; saves 1 stone from atari; your group then has 2 liberties; your win rate 62%",
        "C": "3,4; puts 1 stone in atari; your group then has 2 liberties; your win rate 62%",
        "D": "pass; your win rate 62%",
        "E": "0,4; your group then has 2 liberties",
    }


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
    assert "retake the ko at 1,1" in request.prompt
    assert "komi of 0.5" in request.system


@pytest.mark.parametrize(
    ("level", "persona"),
    [("easy", "beginner"), ("normal", "club player"), ("hard", "5-dan"), ("master", "9-dan")],
)
def test_the_level_sets_the_persona(level, persona):
    assert persona in request_for(Position(Rules.box((5, 5), 0)), level=level).system


@pytest.mark.parametrize(
    "shape",
    [(25,), (19, 19), (25, 25), (9, 9, 9), (5,) * 4, (3,) * 6, (2,) * 8, (25, 25, 1), (25,) * 11],
)
def test_a_prompt_stays_under_4000_tokens(shape):
    position = crowded(shape, 900)
    point = next(position.legal_moves(), None) if len(shape) < 11 else (12,) * 11
    offers = {label: Candidate(point, 1.0, 1) for label in "ABCDEFG"}
    request = with_corrections(request_for(position, offers), ["1," * 100] * 2)
    assert estimate_tokens(request.system + request.prompt) < 4000
