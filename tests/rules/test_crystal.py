import itertools
import random

import numpy as np
import pytest

from gos_engine import Game, GosError, IllegalMove
from gos_engine.rules.crystal import USUAL_POINTS, crystal, room
from gos_engine.rules.crystal_drawing import places, point_names, projection
from gos_engine.rules.notation import parse_point
from gos_engine.rules.topology import MAX_SIDE


def boards(dimension, count, sides=range(2, MAX_SIDE + 1)):
    """Every side, an uneven board, and the least and the most that each has room for."""
    rng = random.Random(dimension)
    shapes = [(side,) * dimension for side in sides]
    for shape in [*shapes, tuple(rng.randint(2, 9) for _ in range(dimension))]:
        sizes = room(shape)
        usual = [size for size in USUAL_POINTS if size in sizes]
        for size in rng.choices([sizes[0], sizes[-1], *usual, *usual], k=count):
            yield size, crystal(shape, size, rng.randrange(2**32))


def crossings(board, spots):
    ends = np.array(board.lines())[:, :2]
    one, other = np.array(list(itertools.combinations(range(len(ends)), 2))).T
    apart = (ends[one, :, None] != ends[other, None]).all(axis=(1, 2))
    at = np.array(spots) @ [1, 1j]
    (a, b), (c, d) = at[ends[one[apart]]].T, at[ends[other[apart]]].T

    def straddle(start, end, first, second):
        way = np.conj(end - start)
        return (way * (first - start)).imag * (way * (second - start)).imag < -1e-9

    return int((straddle(a, b, c, d) & straddle(c, d, a, b)).sum())


@pytest.mark.parametrize("dimension", range(3, 12))
def test_a_crystal_is_connected_uses_every_axis_and_has_no_loose_end(dimension):
    for size, board in boards(dimension, 2):
        assert board.size - size in (0, 1)
        assert {axis for _, _, axis in board.lines()} == set(range(dimension))
        assert min(len(board.neighbours(index)) for index in range(board.size)) >= 2
        reached = [0]
        for index in reached:
            reached += set(board.neighbours(index)) - set(reached)
        assert len(reached) == board.size
        if board.size < 200:
            assert crossings(board, projection(board)) == 0


@pytest.mark.parametrize("dimension", range(3, 12))
def test_as_drawn_no_lines_cross_no_stones_overlap_and_names_can_be_typed(dimension):
    for _, board in boards(dimension, 1, sides=(2, 3, 7, 19)):
        at = np.array(places(board)) @ [1, 1j]
        assert np.abs(at[:, None] - at)[np.triu_indices(board.size, 1)].min() > 0.99
        assert crossings(board, places(board)) == 0
        typed = [parse_point(name.lower(), board) for name in point_names(board)]
        assert typed == list(board.points())


def test_the_seed_chooses_the_crystal():
    def points(seed):
        return list(Game(11, 19, crystal=80, board_seed=seed).points())

    assert points(7) == points(7) != points(8)
    assert points(7) == sorted(points(7))


def test_a_closed_point_is_refused_by_name():
    game = Game(11, 19, crystal=80, board_seed=7)
    with pytest.raises(IllegalMove, match="0,0,0,0,0,0,0,0,0,0,0 is closed") as refusal:
        game.play((0,) * 11)
    assert refusal.value.code == "closed_point"
    assert not game.is_legal((0,) * 11)


def test_the_points_of_a_whole_board_come_lazily():
    game = Game(11, 19)
    assert next(game.points()) == (0,) * 11
    assert len(list(game.neighbours((9,) * 11))) == 22


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ((2, 19), {"crystal": 80}, "3 or more axes"),
        ((3, 3), {"crystal": 80}, "room for crystals of 9 to 19"),
        ((11, 19), {"crystal": 401}, "to 400"),
        ((11, 19), {"crystal": True}, "not True"),
        ((11, 19), {"crystal": 80, "board_seed": -1}, "board seed"),
        ((11, 19), {"board_seed": 7}, "give its size"),
    ],
)
def test_a_crystal_that_cannot_be_made_says_why(board, options, cause):
    with pytest.raises(GosError, match=cause):
        Game(*board, **options)
