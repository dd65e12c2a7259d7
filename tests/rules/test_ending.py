"""What a count by territory plays out, what it points out, and what resuming play costs."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from gos_engine import Game
from gos_engine.analysis.builtin.analyst import dead_stones
from gos_engine.cli.reports import count_lines
from gos_engine.record.game import cursor_of
from gos_engine.rules.actions import Count, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.notation import format_vertex, parse_point
from gos_engine.rules.rules import make_topology
from gos_engine.rules.topology import Listed
from gos_engine.storage.games import read_game
from tests.rules.diagrams import game_from
from tests.rules.endings import BOARDS, position_of, two_groups
from tests.rules.test_counting import FIXTURES, marks_of

OPEN_CORNER = "B5 C5 A4 D4 B3 C3 B2 B4 C4 C2 B4 C1 B1 A2 pass pass"


def play(position, moves):
    for move in moves.split():
        position.play(None if move == "pass" else parse_point(move, position.topology))
    return position


def names(position, points):
    return " ".join(sorted(format_vertex(point, position.topology) for point in points))


def reported(name):
    return read_game(FIXTURES / f"count-{name}.sgf")[0].position


def drawn(diagram, rules="japanese"):
    """The position after two passes, and its dead stones, which are in small letters."""
    position = cursor_of(game_from(diagram.upper(), rules=rules)).position
    return play(position, "pass pass"), [at for at, it in marks_of(diagram).items() if it in "xo"]


def resumed(position, moves):
    position.push(Setup(to_move=position.to_move))
    return play(position, f"{moves} pass pass")


@pytest.mark.parametrize(
    ("name", "dead", "margin"),
    [("bent-four", "A7 B7 B8 C8 D8 E8 E9", 5.5), ("forced-fill", "", 0.5)],
)
def test_counts_that_users_reported(name, dead, margin):
    position = reported(name)
    proposed = asyncio.run(dead_stones(position, seed=1))
    assert (names(position, proposed), position.score(proposed).margin) == (dead, margin)


def test_the_point_lost_to_a_forced_defence_is_told():
    tally = reported("forced-fill").tally()
    assert tally.forced == {(1, 6): Color.WHITE}
    assert "Forced defences at 1,6: these points count for no one." in count_lines(tally)
    drawn_points = Counter(owner for _, owner in tally.regions.territory(81))
    assert drawn_points == {color: held.territory for color, held in tally.holdings.items()}


def test_a_count_that_was_accepted_keeps_the_result_of_its_edition():
    position = reported("forced-fill")
    position.push(Count(edition=1))
    assert str(position.outcome) == "W+0.5"
    position.pop()
    position.push(Count())
    assert str(position.outcome) == "B+0.5"


def test_a_defence_is_forced_on_a_sheet_folded_through_three_dimensions():
    def folded(point):
        return point[0], min(point[1], 4), max(point[1] - 4, 0)

    flat = reported("forced-fill")
    topology = Listed((9, 5, 5), map(folded, flat.topology.points()))
    colors = {topology.index(folded(point)): color for point, color in flat.stones.items()}
    assert position_of(topology, colors).tally().forced == {(1, 4, 2): Color.WHITE}


def test_stones_in_atari_are_pointed_out_on_a_large_board():
    topology = make_topology(3, 13)
    black = topology.neighbours(0)
    outside = set(topology.neighbours(black[0])) - {0}
    tally = position_of(topology, dict.fromkeys(black, 1) | dict.fromkeys(outside, -1)).tally()
    assert tally.doubts == ((), (topology.point(black[0]),), ())


def test_a_narrow_gap_is_closed_and_pointed_out():
    diagram = """
        . . . X O . . .
        . . . X O . . .
        . . . . O . . .
        . . . X O . . .
        . . . X O . . .
    """
    tally = drawn(diagram)[0].tally()
    assert (tally.score.black, tally.score.white) == (14, 15)
    assert tally.doubts.open_borders == ((2, 3),)
    by_area = drawn(diagram, "area")[0].tally()
    assert (by_area.score.black, by_area.doubts.open_borders) == (4, ((2, 3),))


def test_a_point_that_is_counted_before_it_is_enclosed_is_pointed_out():
    position, _ = drawn(ENDINGS[TWO_POINTS][0])
    tally = position.tally()
    (point,) = {at for at, _ in tally.regions.territory(45)} & {(2, 5), (4, 5)}
    assert point[0] in {row for row, _ in tally.doubts.open_borders}


@pytest.mark.parametrize(("komi", "unfilled"), [(-2.5, "D3"), (0, "D3"), (0.5, "")])
def test_the_neutral_points_of_a_close_count_by_territory_are_pointed_out(komi, unfilled):
    position, _ = drawn("""
        . . X O . . .
        . . X O . . .
        . X X . O . .
        . . X O O . .
        . . . X O . .
    """)
    tally = position.under(replace(position.rules, komi=komi)).tally()
    assert names(position, tally.doubts.unfilled) == unfilled
    assert any("fill them to be sure" in it for it in count_lines(tally)) == bool(unfilled)


def test_the_liberties_of_a_seki_leave_a_close_count_sure():
    position, _ = drawn("""
        . X . O .
        X X X O O
    """)
    tally = position.tally()
    assert (tally.score.margin, tally.doubts.unfilled) == (-0.5, ())


def test_a_wide_open_space_is_nobodys():
    position = play(cursor_of(Game(2, 9, rules="japanese")).position, "C5 G5 pass pass")
    tally = position.tally()
    assert (tally.score.black, tally.score.white) == (0, 0)
    assert tally.doubts.open_borders == tuple((row, 4) for row in range(9))


@pytest.mark.parametrize(("rules", "margin"), [("area", -6.5), ("japanese", -5.5)])
def test_a_stone_that_closes_a_territory_is_unsettled_and_not_dead(rules, margin):
    position = play(cursor_of(Game(2, 5, 3.5, rules=rules)).position, OPEN_CORNER)
    dead = asyncio.run(dead_stones(position, seed=1))
    tally = position.tally(dead)
    assert (names(position, dead), tally.score.margin) == ("A2", margin)
    assert (names(position, tally.doubts.unsettled), tally.doubts.open_borders) == ("C5", ())
    assert "Unsettled stones at 0,2: their fate hangs on the next move." in count_lines(tally)


def test_a_mark_that_opens_a_border_is_pointed_out():
    position = play(cursor_of(Game(2, 5, 3.5)).position, OPEN_CORNER)
    tally = position.tally([(0, 2), (3, 0)])
    assert [names(position, points) for points in tally.doubts] == ["C5 D5", "C5", ""]
    assert count_lines(tally)[0].startswith("Open border at 0,2 0,3")


def test_an_eye_space_that_hangs_on_its_vital_point_is_unsettled():
    position, _ = drawn("""
        . . . X O . O
        X X X X O O O
        O O O O O . O
    """)
    assert names(position, position.tally().doubts.unsettled) == "A2 B2 C2 D2 D3"


def test_stones_with_one_eye_and_no_seki_are_pointed_out_and_own_nothing():
    position, dead = drawn("""
        . X . X O . .
        X X X X O x .
        . X . X O . .
    """)
    tally = position.tally(dead)
    assert tally.holdings[Color.WHITE].territory == 0
    assert names(position, tally.doubts.unsettled) == "E1 E2 E3"


@pytest.mark.parametrize("board", BOARDS)
def test_one_eye_beside_a_living_group_is_pointed_out_on_any_board(board):
    position = position_of(BOARDS[board], two_groups(BOARDS[board], 1, 2, shared=4))
    black = {point for point, color in position.stones.items() if color == Color.BLACK}
    assert set(position.tally().doubts.unsettled) == black


def test_a_fight_with_the_dead_stones_in_a_lone_eye_is_pointed_out_and_not_charged():
    position, dead = drawn("""
        o . o X . O . O
        o . o X O O O O
        X X X X O . O .
    """)
    tally = position.tally(dead)
    assert (tally.holdings[Color.BLACK].territory, tally.forced) == (6, {})
    assert names(position, tally.doubts.unsettled) == "A1 B1 C1 D1 D2 D3"


def test_a_capture_that_the_last_neutral_point_forces_is_charged():
    position, dead = drawn("""
        o . o X X . O . O
        X o X X . O O O O
        X X X O O O . O O
    """)
    assert position.tally(dead).forced == {(0, 1): Color.BLACK}


TWO_POINTS = "two points that White could enclose, of which Black can spoil only one"
# A diagram, and the points of Black and White.
ENDINGS = {
    "a connection that lets a side fill the last point, and the two defences that this forces": (
        """
        . O . O X . X
        O O O O X X X
        . x O O X . X
        . x O X X X X
        O O X X . X .
        . X . X X X X
        """,
        (4, 6),
    ),
    "a cut that works once the stones on both neutral points are safe": (
        """
        X . X . O . . .
        . X . O O . . .
        . . X X X O . .
        . X . X O O . .
        . . X . X X O .
        . . X . . X O .
        """,
        (13, 11),
    ),
    "a cut for each side, when the liberty that they share is filled": (
        """
        . . . . X . O O
        . . . . X X O .
        . . . X O O . .
        . . . . X O . .
        . . . X . O . .
        . . . X O . . .
        """,
        (20, 9),
    ),
    "one defence against two cuts": (
        """
        . . . X X O . x
        X . . . X O . .
        . . . X O O . .
        . . . . X X O .
        . . . X . O . .
        . X X . O . . .
        """,
        (17, 12),
    ),
    "a connection on a neutral point, which costs nothing": (
        """
        . X X O . O . O
        o . X O O O . .
        . X . X X O . .
        X . X X O O . .
        . X . O O . O .
        X . X X X X O x
        """,
        (9, 11),
    ),
    TWO_POINTS: (
        """
        . X . X O . O . O
        X X X X O O O O O
        X . X X . . O . O
        X X X X O O O O O
        X X X X . . O O O
        """,
        (3, 4),
    ),
    "a point behind a gap, which its side keeps by closing the gap when it is pushed": (
        """
        . X . X O . O . O
        X X X X O O O O O
        X X X X X X O O O
        X X X . . . O O O
        """,
        (3, 2),
    ),
    "a dead stone beside a gap, which a push makes its owner capture": (
        """
        X . X O O O O . O
        X X X X X X O O O
        . X X X . . O . O
        X X X X o X . O O
        . X X X X X X O .
        X X . X O O O O O
        """,
        (6, 3),
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_is_played_out_alike_however_the_board_lies(ending):
    diagram, points = ENDINGS[ending]
    rows = [line.split() for line in diagram.strip().splitlines()]
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        diagram = "\n".join(map(" ".join, rows))
        swapped = diagram.translate(str.maketrans("XOxo", "OXox"))
        for shown, expected in (diagram, points), (swapped, points[::-1]):
            position, dead = drawn(shown)
            score = position.score(dead)
            assert (score.black, score.white) == expected


def test_stones_thrown_into_a_false_eye_cost_the_capture_and_the_connection_alone():
    position, dead = drawn("""
        . O . X X o o . X . X
        O O O . O X X X X X X
        . O O O O X X X X . X
    """)
    assert names(position, position.tally(dead).forced) == "F3 H3"


def test_a_defence_against_a_seki_is_charged():
    position, dead = drawn("""
        O O O O O O O . O
        X X X X O O O O O
        . X . X X O O . O
        X o o o X . O O O
        X X X o X X O O O
        . o o . X . O O O
    """)
    assert position.tally(dead).forced == {(5, 3): Color.BLACK}


@pytest.mark.parametrize("board", BOARDS)
def test_a_finished_game_leaves_no_doubt_on_any_board(board):
    for eyes, shared in (2, 2), (1, 1):
        position = position_of(BOARDS[board], two_groups(BOARDS[board], eyes, eyes, shared))
        assert position.tally().doubts == ((), (), ())


DISPUTED = """
    . . . . X . O . .
    . . . . X . O . .
    . o . . X . O . .
    . . . . X . O . .
    . . . . X . O . .
"""


@pytest.mark.parametrize(
    "moves",
    [
        "A3 pass B4 pass B2 pass C3",  # Black captures while White passes
        "A3 F1 B4 F2 B2 F3 C3",  # or fills neutral points
        "A3 C3 B4 J1 B2 J5 C4 pass C2 pass D3",  # or struggles, and plays at home
    ],
)
def test_capturing_a_dead_stone_after_resuming_costs_nothing(moves):
    position, dead = drawn(DISPUTED)
    before = position.tally(dead)
    after = resumed(position, moves).tally()
    assert (after.score, after.holdings) == (before.score, before.holdings)
    assert dict(after.regions.territory(99)) == dict(before.regions.territory(99))
    assert {"A3", "B4", "B2"} <= set(names(position, after.lifted).split())


def test_play_may_be_resumed_twice():
    position, dead = drawn(DISPUTED)
    before = position.score(dead)
    assert resumed(position, "A3 pass B4").score(dead) == before
    assert resumed(position, "pass B2 pass C3").score() == before


def test_resuming_does_not_save_a_forced_defence():
    position = reported("forced-fill")
    assert resumed(position, "D9 G8").score().margin == 0.5


def test_a_game_that_goes_on_after_early_passes_is_counted_as_played():
    moves = "C1 D1 C2 D2 C4 D3 C5 D4 A1 D5"
    start = cursor_of(Game(2, 5, rules="japanese")).position
    stopped = resumed(play(start.copy(), "C3 pass pass"), f"pass {moves}")
    assert stopped.score() == play(start, f"C3 pass {moves} pass pass").score()


def test_resuming_costs_nothing_on_a_huge_board():
    game = Game(11, 19, rules="japanese")
    game.setup({(9,) * 11: 1, (0,) * 11: -1}, Color.BLACK)
    position = play(cursor_of(game).position, "pass pass")
    before = position.score([(0,) * 11])
    position.push(Setup(to_move=Color.BLACK))
    for point in game.neighbours((0,) * 11):
        position.play(point)
        position.play(None)
    assert position.score() == before
