"""What every kind of board must do, in each dimension that it has. A new kind joins `BOARDS`."""

import itertools
import random

import numpy as np
import pytest

from gos_engine import Game, load, opponent, save
from gos_engine.envs import BatchedGo
from gos_engine.record.game import cursor_of
from gos_engine.rules.areas import areas
from gos_engine.rules.notation import parse_point, point_name
from gos_engine.rules.topology import Topology
from gos_engine.storage.positions import read_position
from tests.rules.naive import NaiveGame


def sides(dimension):
    """A small board of so many axes, whose long ones are not always the first."""
    shape = [4, 3, 2][:dimension] + [1] * (dimension - 3)
    random.Random(dimension).shuffle(shape)
    return tuple(shape) if dimension != 1 else (7,)


BOARDS = [{"size": sides(it)} for it in range(12)]
BOARDS += [{"size": sides(it), "wrap": True} for it in range(1, 12)]
BOARDS += [{"size": sides(it), "wrap": [sides(it).index(4)]} for it in range(2, 12)]
BOARDS += [{"size": (3, 3, 3), "wrap": True}, {"size": (5, 5), "wrap": True}]
BOARDS += [{"size": (5,) * it, "crystal": 3 * it + 9, "board_seed": it} for it in range(3, 12)]
every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda it: str(topology_of(it)))


def topology_of(board):
    return cursor_of(Game(**board)).position.topology


def referee(board):
    topology = topology_of(board)
    return NaiveGame(topology.shape, "simple", topology.listed, topology.wrap)


def played(board, seed=0):
    """A random game, before each move and at its end."""
    rng, game = random.Random(seed), Game(**board, ko="simple")
    for _ in range(2 * topology_of(board).size):
        yield game
        if not (legal := list(game.legal_moves())):
            return
        game.play(rng.choice(legal))
    yield game


def test_every_kind_is_here_and_no_two_boards_are_equal():
    def kinds(kind):
        return {it for below in kind.__subclasses__() for it in (below, *kinds(below))}

    boards = list(map(topology_of, BOARDS))
    assert set(map(type, boards)) == kinds(Topology)
    assert all(one != other for one, other in itertools.combinations(boards, 2))
    assert set(boards) == set(map(topology_of, BOARDS))


@every_board
def test_it_gives_one_account_of_itself(board):
    topology, naive = topology_of(board), referee(board)
    points, table = list(topology.points()), topology.table()
    assert points == naive.points == list(map(topology.point, range(topology.size)))
    assert np.prod(topology.array_shape, dtype=int) == topology.size
    for index, point in enumerate(points):
        assert topology.index(topology.checked(point)) == index
        assert parse_point(point_name(point, topology), topology) == point
        beside = sorted(topology.neighbours(index))
        assert list(map(topology.point, beside)) == naive.beside[point]
        assert sorted(table[index][table[index] >= 0]) == beside
        for axis, way in zip(*np.nonzero(table[index] >= 0), strict=True):
            assert topology.stepped(point, axis, 2 * way - 1) == points[table[index, axis, way]]
            assert sum(topology.gaps(point, points[table[index, axis, way]])) == 1
    assert 2 * len(topology.lines()) == sum(map(len, naive.beside.values()))
    plain = NaiveGame(topology.shape, "simple") if topology.whole else None
    assert topology.boxed == (plain is not None and plain.beside == naive.beside)


@every_board
def test_it_is_played_and_counted_as_the_naive_referee_does(board):
    naive, topology = referee(board), topology_of(board)
    options = {key: value for key, value in board.items() if key != "size"}
    compiled = (
        BatchedGo(1, board["size"], **options) if topology.dimension in (1, 2, 3, 11) else None
    )
    masks = compiled and compiled.reset()[1]
    for game in played(board):
        if game.moves:
            naive.boards.append(naive.after(game.moves[-1].point))
            masks = compiled and compiled.step([topology.index(game.moves[-1].point)])[1]
        legal = [point for point in naive.points if naive.after(point)]
        assert (dict(game.stones), list(game.legal_moves())) == (naive.boards[-1], legal)
        assert not compiled or list(map(topology.point, np.flatnonzero(masks[0, :-1]))) == legal
        owned = {at: owner for at, owner in naive.area().items() if owner and at not in game.stones}
        assert dict(areas(cursor_of(game).position.board).territory(1000)) == owned


@every_board
def test_it_is_stored_and_read_back_as_itself(board, tmp_path):
    *_, game = played(board)
    for name in ("folder", "game.sgf"):
        save(game, tmp_path / name)
        read = load(tmp_path / name)
        assert (cursor_of(read).position.topology, read.moves) == (topology_of(board), game.moves)
    (tmp_path / "folder" / "GOs.json").rename(tmp_path / "alone.json")
    alone = read_position(tmp_path / "alone.json").position
    assert (alone.topology, dict(alone.stones)) == (topology_of(board), dict(game.stones))


@every_board
def test_an_opponent_and_every_rule_set_can_use_it(board):
    game, player = Game(**board, rules="japanese"), opponent("easy", seed=1)
    while not game.outcome and len(game.moves) < 60:
        point = player.choose(game)
        game.pass_turn() if point is None else game.play(point)
    score, taken = game.score(), sum(len(move.captured) for move in game.moves)
    assert 0 <= score.black + score.white <= topology_of(board).size - len(game.stones) + taken
