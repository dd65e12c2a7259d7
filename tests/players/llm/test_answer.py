import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gos_engine.players.llm.answer import REMARK_CHARACTERS, BadAnswer, read_answer
from gos_engine.players.protocol import Choice
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.players.llm.scenes import drawn

OFFERED = {"A": (1, 1), "B": (2, 3), "C": None}
POSITION = drawn("""
    . O . . .
    O . . . .
    . . . . .
    . . . . .
    . . . . X
""")


@pytest.mark.parametrize(
    "text",
    [
        '{"move": "B", "remark": "Mine."}',
        '{"remark": "Mine.", "move": "b"}',
        'Sure!\n```json\n{"move": "B", "remark": "Mine."}\n```',
        "{'move': 'B', 'remark': 'Mine.',}",
        "{move: B, remark: Mine.}",
        "{“move”：“Ｂ”，“remark”：“Mine.”}",
        '{"label": "B", "comment": "Mine."}',
        '{"answer": {"move": "B: 2,3", "remark": "Mine."}}',
        '{"move": [2, 3], "remark": "Mine."}',
        '{"move": "2,3", "remark": "Mine."}',
        '{"move": "<B>", "remark": "Mine."}',
        '<think>{"move": "A"} or C?</think>{"move": "B", "remark": "Mine."}',
        '{"move": "A", "remark": "No."} On reflection: {"move": "B", "remark": "Mine."}',
        "**Move:** B\n**Remark:** Mine.",
    ],
)
def test_forms_of_a_move_with_a_remark(text):
    assert read_answer(text, POSITION, OFFERED) == Choice((2, 3), remark="Mine.")


@pytest.mark.parametrize(
    "text",
    [
        "B",
        " b.\n",
        "(B)",
        "B. It is better than A.",
        "A solid choice here is B.",
        "我选B，因为它最大。",
        "I will play at (2, 3).",
        "A loses a stone, so I choose **B** to connect.",
        "A loses a stone.\n\nB",
        "The corner is small.\nFinal answer: B",
        "B: D3; your group then has 4 liberties",
        '{"move": "Candidate B (D3)"}',
        '{"move": "B", "remark": "Cut sho',
        '{"move": "B", "remark": "My next move: A"}',
    ],
)
def test_looser_forms_of_a_move(text):
    assert read_answer(text, POSITION, OFFERED).point == (2, 3)


@pytest.mark.parametrize("text", ["C", "pass", '{"move": "Pass"}'])
def test_a_pass_that_was_offered(text):
    assert read_answer(text, POSITION, OFFERED) == Choice()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "D",
        "Either B or C.",
        "A or B",
        "A looks right, since B loses a stone.",
        "I like A more than B.",
        "A, B, C",
        "A lovely day.",
        "3,3",
        "resign",
        '{"move": null}',
        '{"move": "',
        '{"move": "<its letter>"}',
        '{"remark": "B is nice."}',
        "<think>Perhaps B",
        "I choose A or B.",
        "I choose A. No, I pick B.",
        "A: B4\nB: D3\nC: pass",
        '{"move": "A: D3"}',
    ],
)
def test_a_doubtful_answer_is_not_guessed_at(text):
    with pytest.raises(BadAnswer):
        read_answer(text, POSITION, OFFERED)


@pytest.mark.parametrize("offered", [OFFERED, {}], ids=["aided", "unaided"])
@pytest.mark.parametrize(
    "text",
    [
        "I'm sorry, I can't help with that. Perhaps you need a Plan B.",
        "Time for Plan B",
        '{"move": "No idea. Try Plan B."}',
        '{"move": "anything but B"}',
        "This game gets a grade of C.",
        "A.I. models do not play games.",
        "Take vitamin D3.",
        "D3 is a library for charts.",
        "Do not play 2,3.",
        "If I play D3, White answers.",
        "Should I play B?",
        "I would like to play D3, but I cannot.",
        "There is no answer: B",
        "Your last move: D3",
        "No, for these reasons:\nA. It is against policy",
        "1,001 apologies.",
        "Pass-through is disabled.",
        "I'll pass, thanks. Ask me about turtles.",
        "抱歉，请改用B计划。",
    ],
)
def test_a_mention_is_no_move(text, offered):
    with pytest.raises(BadAnswer):
        read_answer(text, POSITION, offered)


@pytest.mark.parametrize("text", ["I have 1 rule: no games.", "1. Games are banned.", "Error 4"])
def test_a_mention_of_a_number_is_no_move_on_a_line(text):
    with pytest.raises(BadAnswer):
        read_answer(text, Position(Rules.box((9,), 0)), {})


@pytest.mark.parametrize(
    "text",
    [
        '{"move": "2,3"}',
        '{"move": [2, 3]}',
        '{"move": 2,3, "remark": ""}',
        "(2 3)",
        "２，３",
        "D3",
        "I play 2, 3.",
        "Rather than resign or pass, I take 2,3",
    ],
)
def test_unaided_forms_of_a_point(text):
    choice = read_answer(text, POSITION, {})
    assert (choice.point, choice.resign) == ((2, 3), False)


def test_unaided_points_in_other_dimensions():
    assert read_answer('{"move": 4}', Position(Rules.box((9,), 0)), {}).point == (4,)
    assert read_answer("I take point 4.", Position(Rules.box((9,), 0)), {}).point == (4,)
    assert read_answer("Move: 0,1,2,1", Position(Rules.box((3,) * 4, 0)), {}).point == (0, 1, 2, 1)


def test_unaided_passing_and_resigning():
    assert read_answer("I pass.", POSITION, {}) == Choice()
    assert read_answer('{"move": "resign"}', POSITION, {}) == Choice(resign=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4,4", "occupied"),
        ("0,0", "suicide"),
        ("5,0", "off the board"),
        ("-1,2", "off the board"),
        ("1,2,3", "takes 2, not 3"),
        ("1,2 or 2,1", "exactly one point"),
        ("I will never resign", "exactly one point"),
    ],
)
def test_an_unaided_mistake_is_explained(text, reason):
    with pytest.raises(BadAnswer, match=reason):
        read_answer(text, POSITION, {})


def test_a_remark_is_one_short_line_of_text():
    text = json.dumps({"move": "A", "remark": 'Say "hi"\n\x1b[2J\u202e\ud800<b>好' + "!" * 900})
    remark = read_answer(text, POSITION, OFFERED).remark
    assert remark.startswith('Say "hi" [2J <b>好!')
    assert len(remark) == REMARK_CHARACTERS


PIECES = ['{"move":', '"remark":', "move=", *"\"'{}[],\\\n -ABZ0129٣²", "pass", "\\u", "</think>"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.booleans())
def test_any_text_is_a_legal_choice_or_a_bad_answer(text, aided):
    with suppress(BadAnswer):
        point = read_answer(text, POSITION, OFFERED if aided else {}).point
        assert point in OFFERED.values() if aided else point is None or POSITION.is_legal(point)
    assert len(POSITION.actions) == 1
