import pytest

from gos_engine import GosError
from gos_engine.rules.notation import format_vertex, parse_point
from gos_engine.rules.topology import Box


@pytest.mark.parametrize(
    "text",
    [
        "2,5,8",
        "2 5 8",
        "(2, 5, 8)",
        "２，５，８",
        "2,5,8,",
        " [2,5,8] \r\n",
        "（2、5、8）",
        "2\u30005\t8",
    ],
)
def test_points_are_read_as_people_type_them(text):
    assert parse_point(text, Box((9, 9, 9))) == (2, 5, 8)


def test_letters_count_columns_without_i_and_numbers_rows_from_the_bottom():
    topology = Box((19, 19))
    assert [parse_point(text, topology) for text in ("D4", "j19", "Ｔ１")] == [
        (15, 3),
        (0, 8),
        (18, 18),
    ]
    assert format_vertex((15, 3), topology) == "D4"


def test_the_one_point_of_no_dimensions_is_empty_brackets():
    assert parse_point("()", Box(())) == ()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("2,,5", "unreadable_point"),
        ("2.5", "unreadable_point"),
        ("I4", "unreadable_point"),
        ("9" * 5000 + ",1", "unreadable_point"),
        ("25", "wrong_dimension"),
        ("", "wrong_dimension"),
        ("-1,2", "off_board"),
        ("K4", "off_board"),
        ("A0", "off_board"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_point_of_the_board_is_refused(text, code):
    with pytest.raises(GosError) as raised:
        parse_point(text, Box((9, 9)))
    assert raised.value.code == code
