import random

import numpy as np
import pytest

from gos_engine.kernels.board import (
    PASS,
    area,
    board_type,
    clear,
    hash_after,
    is_legal,
    new_boards,
    play,
    set_stones,
)
from gos_engine.record.game import Game, cursor_of

SHAPES = [(), (1,), (7,), (2, 2), (5, 5), (3, 7), (3, 3, 3), (2, 3, 1, 3), (3, 3, 3, 3), (2,) * 5]
WIDE, NARROW = board_type(81, 10), board_type(81, 4)  # the kernels compile once for each


def assert_same_groups(board, rules_board):
    for index in range(rules_board.topology.size):
        if not rules_board.at(index):
            assert (board["head"][index], board["liberty_xor"][index]) == (index, index)
            assert board["liberties"][index] == 1
            continue
        group, head = rules_board.group(index), board["head"][index]
        assert board["stones"][head] == len(group.stones)
        assert board["liberties"][head] == len(group.liberties)
        assert board["liberty_xor"][head] == np.bitwise_xor.reduce(list(group.liberties))


@pytest.mark.parametrize(
    ("shape", "kind"), [*((it, WIDE) for it in SHAPES), *((it, NARROW) for it in SHAPES[2:6])]
)
def test_random_games_agree_with_the_rules(shape, kind):
    rng = random.Random(len(shape))
    for _ in range(3):
        game = Game(len(shape), shape, ko="simple")
        position = cursor_of(game).position
        topology = position.topology
        board, reloaded = new_boards(topology, 2, kind)
        clear(board)
        owners = np.zeros(topology.size, np.int8)
        while game.outcome is None and len(game.moves) < 3 * topology.size:
            legal = [topology.index(point) for point in game.legal_moves()]
            assert [index for index in range(topology.size) if is_legal(board, index)] == legal
            if legal and rng.random() < 0.97:
                index = rng.choice(legal)
                foreseen = hash_after(board, index)
                move = game.play(topology.point(index))
                play(board, index)
                assert board["hash"] == foreseen == position.board.hash
                assert board["captured"] == len(move.captured)
            else:
                game.pass_turn()
                play(board, PASS)
            assert board["color"][: topology.size].tolist() == game.to_array().ravel().tolist()
            assert_same_groups(board, position.board)
            score = game.score()
            assert area(board, owners) == score.black - score.white
            assert (owners == 1).sum() == score.black
        set_stones(reloaded, game.to_array().ravel())
        assert reloaded["hash"] == position.board.hash
        assert_same_groups(reloaded, position.board)
