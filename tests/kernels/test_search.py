import random

import numpy as np
import pytest

from gos_engine.analysis.builtin.reading import Reader
from gos_engine.kernels import features
from gos_engine.kernels.board import set_stones
from gos_engine.kernels.network import judge, load_weights, new_verdict
from gos_engine.kernels.search import Search
from gos_engine.kernels.tactics import search_boards
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules


def never():
    return False


def scattered(shape, moves, seed=1):
    position, rng = Position(Rules.box(shape, 6.5)), random.Random(seed)
    for _ in range(moves):
        position.play(rng.choice(list(position.legal_moves())))
    return position


def described(colors):
    boards = search_boards(colors.shape, 9)
    set_stones(boards[0], colors.ravel())
    verdict = new_verdict()
    judge(boards[0], boards[1:], load_weights(), verdict)
    return verdict


@pytest.mark.parametrize("shape", [(9, 9), (5, 7), (25, 25)], ids=str)
def test_the_compiled_network_matches_plain_numpy(shape):
    verdict, weights = described(scattered(shape, 20).board.to_array()), load_weights()
    size, cells = np.prod(shape), verdict["cell"][: np.prod(shape)]
    rows, columns = np.divmod(cells, shape[1] + 2)  # under the symmetry that it drew

    def convolve(planes, layer):
        padded = np.zeros((shape[0] + 2, shape[1] + 2, 32))
        padded[rows, columns] = planes
        taps = (padded[rows + tap // 3 - 1, columns + tap % 3 - 1] for tap in range(9))
        return weights["biases"][layer] + sum(map(np.matmul, taps, weights["kernels"][layer]))

    trunk = convolve(verdict["features"][:size, None] >> np.arange(32) & 1, 0).clip(0)
    for layer in range(1, 11, 2):
        trunk = (trunk + convolve(convolve(trunk, layer).clip(0), layer + 1)).clip(0)
    expected = trunk @ weights["head"].T + weights["head_biases"]
    assert verdict["logit"][:size] == pytest.approx(expected[:, 0], abs=1e-3)
    assert verdict["owner"][:size] == pytest.approx(np.tanh(expected[:, 1]), abs=1e-3)


@pytest.mark.parametrize("broken", [False, True])
def test_a_ladder_is_read_across_the_board(broken):
    colors = np.zeros((19, 19), np.int8)
    colors[3, 3] = -1
    colors[2, 3] = colors[3, 2] = colors[2, 4] = 1
    colors[15, 15] = -1 if broken else 0
    caught = described(colors)["features"][3 * 19 + 3] & features._IN_LADDER
    assert bool(caught) != broken


def test_liberties_after_a_move_agree_with_the_rules():
    position = scattered((7, 7), 50)
    found = described(position.board.to_array())["features"]
    reader = Reader(position.board, 1, never)
    for index in (index for index in range(49) if not position.board.at(index)):
        with reader.trying(index, 1) as legal:
            liberties = len(position.board.group(index).liberties) if legal else 0
        assert found[index] // features._OWN_MOVE % 16 == (1 << liberties) % 16


@pytest.mark.parametrize("heavy", [False, True])
@pytest.mark.parametrize("shape", [(9, 9), (4, 4, 4), (3, 3, 3, 3), (2, 2, 2, 3, 3)], ids=str)
def test_playouts_settle_the_board_and_favour_neither_colour(shape, heavy):
    search = Search(shape, seed=1)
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
    search, position = Search(shape, seed=1), Position(Rules.box(shape, 6.5))
    best = searched(search, position, 1000)[0]
    position.play(position.topology.point(best.move))
    assert sum(line.visits for line in searched(search, position, 1)) > best.visits - 10 > 10
    position.pop()
    assert sum(line.visits for line in searched(search, position, 1)) == 1


@pytest.mark.parametrize("shape", [(5,), (4,), (6,), (2, 2), (2, 3), (2, 2, 2)], ids=str)
def test_every_line_is_legal_under_superko(shape):
    search, position = Search(shape, seed=1), Position(Rules.box(shape, 0.5))
    for _ in range(40):
        moves = [line.move for line in searched(search, position, 100) if line.move >= 0]
        assert all(map(position.is_legal_index, moves))
        if position.turn.passes and not moves:
            break
        position.play(position.topology.point(moves[0]) if moves else None)
    assert len(position.actions) >= 3
