import pytest

from gos_engine import load
from gos_engine.players.spec import Builtin, Person
from gos_engine.record.header import Seat
from gos_engine.rules.color import Color
from gos_engine.session import playing
from gos_engine.session.sequels import continuation
from tests.session.staged import begin, in_loop, lull, moves, refusal

BLACK, WHITE = Color.BLACK, Color.WHITE


async def four_moves(folder):
    viewer = begin(folder, WHITE)
    for mine, theirs in [((0, 0), (4, 4)), ((1, 1), (3, 3))]:
        playing.play(viewer, mine)
        await viewer.table.staff.answer(theirs)
    return viewer


@pytest.mark.parametrize("depth", range(5))
@in_loop
async def test_the_person_resigns_wherever_they_look(tmp_path, depth):
    viewer = await four_moves(tmp_path)
    viewer.goto(viewer.line.nodes[depth])
    assert playing.may_resign(viewer) == [BLACK]
    assert refusal(playing.resign, viewer, WHITE) == "not_your_seat"
    playing.resign(viewer)
    assert (str(load(tmp_path).outcome), len(load(tmp_path).moves)) == ("W+R", 4)


@in_loop
async def test_of_two_people_either_may_resign(tmp_path):
    viewer = begin(tmp_path)
    assert playing.may_resign(viewer) == [BLACK, WHITE]
    playing.resign(viewer, WHITE)
    assert (viewer.outcome.winner, viewer.outcome.reason) == (BLACK, "resignation")
    assert playing.may_resign(viewer) == []


@in_loop
async def test_a_move_at_one_s_own_move_goes_instead_of_it_and_the_old_line_stays(tmp_path):
    viewer = await four_moves(tmp_path)
    old_end = viewer.cursor.node
    viewer.goto(viewer.line.nodes[3])
    playing.play(viewer, (2, 2))
    assert moves(viewer.table.kifu.end.node) == [(1, (0, 0)), (-1, (4, 4)), (1, (2, 2))]
    assert old_end in viewer.table.kifu.root.walk()
    assert viewer.table.turn.running


@in_loop
async def test_a_better_move_for_the_computer_is_a_variation_in_its_colour(tmp_path):
    viewer = await four_moves(tmp_path)
    playing.play(viewer, (2, 2), instead=True)
    assert moves(viewer.cursor.node)[-1] == (WHITE, (2, 2))
    assert moves(viewer.table.kifu.end.node)[-1] == (WHITE, (3, 3))


@in_loop
async def test_looking_back_neither_stops_the_computer_nor_starts_it(tmp_path):
    viewer = await four_moves(tmp_path)
    table, first = viewer.table, viewer.line.nodes[1]
    playing.play(viewer, (2, 2))
    viewer.goto(first)
    await table.staff.answer((0, 4))
    assert (viewer.cursor.node, table.kifu.end.node.number) == (first, 6)

    viewer.goto(table.kifu.end.node)
    playing.play(viewer, (2, 3))
    table.stop_thinking()
    viewer.goto(first)
    viewer.goto(table.kifu.end.node)
    assert (table.turn.running, table.computer_to_move) == (False, True)


@in_loop
async def test_a_retry_has_the_same_seats_and_starts_before_the_blunder(tmp_path):
    viewer = await four_moves(tmp_path)
    viewer.table.kifu.root.properties = {"EV": ["Cup"], "DT": ["1999-01-01"]}
    viewer.goto(viewer.line.nodes[3])
    kifu = continuation(viewer, Seat("Ann"), None)
    assert moves(kifu.end.node) == [(1, (0, 0)), (-1, (4, 4))]
    assert kifu.header.seats == viewer.table.kifu.header.seats
    assert kifu.root.properties is None


@in_loop
async def test_any_seat_can_change_hands_at_any_time(tmp_path):
    viewer = await four_moves(tmp_path)
    table = viewer.table
    table.set_seats({BLACK: Builtin("easy")})
    await table.staff.answer((2, 2))
    table.set_seats({WHITE: Person("Ann")})
    await lull()
    assert not table.turn.running
    playing.play(viewer, (0, 4))
    assert moves(table.kifu.end.node)[-2:] == [(BLACK, (2, 2)), (WHITE, (0, 4))]
    assert table.turn.running
