import random

import numpy as np
import pytest

from gos_engine.analysis.builtin.reading import Reader
from gos_engine.kernels import inputs
from gos_engine.kernels.board import PASS, set_stones
from gos_engine.kernels.network import judge
from gos_engine.kernels.search import Search
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.verdict import new_verdict
from gos_engine.kernels.weights import shipped_weights
from gos_engine.rules.actions import Setup
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from gos_engine.rules.topology import Box


def never():
    return False


def scattered(shape, moves, seed=1):
    position, rng = Position(Rules.box(shape, 6.5)), random.Random(seed)
    for _ in range(moves):
        position.play(rng.choice(list(position.legal_moves())))
    return position


def described(colors):
    topology = Box(colors.shape)
    boards = search_boards(topology, 9)
    set_stones(boards[0], colors.ravel())
    verdict = new_verdict(topology, plane=True)
    judge(boards[0], boards[1:], shipped_weights("plane"), verdict)
    return verdict


@pytest.mark.parametrize("broken", [False, True])
def test_a_ladder_is_read_across_the_board(broken):
    colors = np.zeros((19, 19), np.int8)
    colors[3, 3] = -1
    colors[2, 3] = colors[3, 2] = colors[2, 4] = 1
    colors[15, 15] = -1 if broken else 0
    caught = described(colors)["features"][3 * 19 + 3] & inputs.IN_LADDER
    assert bool(caught) != broken


def test_liberties_after_a_move_agree_with_the_rules():
    position = scattered((7, 7), 50)
    found = described(position.board.to_array())["features"]
    reader = Reader(position.board, 1, never)
    for index in (index for index in range(49) if not position.board.at(index)):
        with reader.trying(index, 1) as legal:
            liberties = len(position.board.group(index).liberties) if legal else 0
        assert found[index] // inputs.OWN_MOVE % 16 == (1 << liberties) % 16


@pytest.mark.parametrize("heavy", [False, True])
@pytest.mark.parametrize("shape", [(9, 9), (4, 4, 4), (3, 3, 3, 3), (2, 2, 2, 3, 3)], ids=str)
def test_playouts_settle_the_board_and_favour_neither_colour(shape, heavy):
    search = Search(Box(shape), seed=1)
    search.set_position(Position(Rules.box(shape, 0.5)))
    endings = search.endings(1000, never, heavy=heavy)
    assert (endings != 0).mean() > 0.95
    # Light playouts never pass up a self-atari, so on a tight board parity picks the winner.
    assert not heavy or abs(endings.mean()) < 0.15


def searched(search, position, playouts):
    search.set_position(position)
    search.start(0.0)
    search.run(playouts, never)
    return search.lines()


@pytest.mark.parametrize("shape", [(7, 7), (3, 3, 3)], ids=str)
def test_the_tree_is_kept_along_the_game_and_dropped_after_an_undo(shape):
    search, position = Search(Box(shape), seed=1), Position(Rules.box(shape, 6.5))
    best = searched(search, position, 1000)[0]
    position.play(position.topology.point(best.move))
    assert sum(line.visits for line in searched(search, position, 1)) > best.visits - 10 > 10
    position.pop()
    assert sum(line.visits for line in searched(search, position, 1)) == 1


@pytest.mark.parametrize("ko", ["superko", "situational"])
def test_the_lines_below_the_root_repeat_no_position(ko):
    """The rules filter the root's moves. Deeper ones are held only by the tree's hashes."""
    deep_moves = 0
    for shape in (4,), (5,), (6,), (2, 2), (2, 3):
        search, position = Search(Box(shape), seed=1), Position(Rules.box(shape, 0.5, ko))
        while not position.ended and len(position.actions) < 16:
            lines = searched(search, position, 400)
            for line in lines:
                ahead = position.copy()
                for move in search.variation(line.move):
                    ahead.play(None if move == PASS else position.topology.point(move))
                deep_moves += len(ahead.actions) - len(position.actions) - 1
            stones = [line.move for line in lines if line.move != PASS]
            position.play(position.topology.point(stones[0]) if stones else None)
    assert deep_moves > 100


def walled(shape, rules):
    """Black has three layers of the first axis, and White the rest. Each wall is a whole layer."""
    position = Position(Rules(Box(shape), **rules))
    walls = [(at, 5 - 2 * at[0]) for at in position.topology.points() if at[0] in (2, 3)]
    comb = [(at, 1 if at[0] < 2 else -1) for at in position.topology.points() if at[1] % 2]
    position.push(Setup(tuple(dict(comb + walls).items()), Color.BLACK))
    return position


@pytest.mark.parametrize(
    "rules",
    [
        {"komi": 0.5},
        {"komi": 20.5},
        {"komi": 0.5, "scoring": "chinese", "handicap": 9},
        {"komi": 0.5, "scoring": "japanese", "ko": "simple"},
    ],
    ids=str,
)
@pytest.mark.parametrize("shape", [(5, 7), (5, 3, 2)], ids=str)
def test_the_value_of_a_finished_game_is_its_count(shape, rules):
    position, search = walled(shape, rules), Search(Box(shape), seed=1)
    lead = position.score().margin
    lines = searched(search, position, 300)
    assert max(line.lead for line in lines if line.visits > 10) == pytest.approx(lead, abs=2)
    assert lines[0].win_rate == pytest.approx(float(lead > 0), abs=0.25)
    assert (np.sign(search.owners()) == [1 - 2 * (at[0] > 2) for at in np.ndindex(shape)]).all()


def test_a_tree_is_not_kept_under_other_rules():
    search, position = Search(Box((7, 7)), seed=1), Position(Rules.box((7, 7), 6.5))
    position.play(position.topology.point(searched(search, position, 200)[0].move))
    other = position.under(Rules(position.topology, 6.5, scoring="japanese"))
    assert sum(line.visits for line in searched(search, other, 1)) == 1
