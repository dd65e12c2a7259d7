import itertools
import random

import numpy as np
import pytest

from gos_engine.analysis.builtin.reading import Reader
from gos_engine.kernels import inputs
from gos_engine.kernels.board import PASS, set_stones
from gos_engine.kernels.features import describe
from gos_engine.kernels.leaves import ARMIES, LEAF
from gos_engine.kernels.network import CompiledNetwork
from gos_engine.kernels.odds import win_chance
from gos_engine.kernels.search import Search
from gos_engine.kernels.tactics import search_boards
from gos_engine.kernels.weights import weights_for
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


def described(colors, plane=True):
    boards, leaves = search_boards(Box(colors.shape), 9, plane=plane), np.zeros(1, LEAF)
    set_stones(boards[0], colors.ravel())
    describe(boards[0], boards[1:], leaves[0])
    return leaves[0]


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


def test_a_race_is_counted_far_past_the_liberties_that_the_bits_tell():
    colors = np.zeros((5, 5, 5), np.int8)
    colors[1], colors[2] = 1, -1
    colors[3, 0, 0], colors[1:3, 4, 4] = -1, (0, -1)
    black, white = described(colors, plane=False)["tallies"][[25, 50]]
    assert [side[inputs.STONES] for side in (black, white)] == [24, 26]
    assert [side[inputs.LIBERTIES] for side in (black, white)] == [25, 26]
    assert [side[inputs.SHARED] for side in (black, white)] == [1, 1]
    assert black[[inputs.MARGIN, inputs.ATTACK, inputs.DEFENCE]].tolist() == [-1, -2, 0]
    assert (black[inputs.EYE_SPACES], black[inputs.RIVAL_EYE_SPACES]) == (0, 1)


def test_groups_that_share_two_liberties_are_one_army_until_one_is_taken():
    colors = np.zeros((4, 4, 4), np.int8)
    colors[1, 1, 1] = colors[1, 2, 2] = 1
    assert len(set(described(colors, plane=False)["sets"][ARMIES, [21, 26]])) == 1
    colors[1, 1, 2] = -1
    assert len(set(described(colors, plane=False)["sets"][ARMIES, [21, 26]])) == 2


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


def visited_lines(search, position, visits):
    """The moves down to each leaf that is evaluated."""
    evaluate = CompiledNetwork(weights_for(position.topology), position.topology)
    search.set_position(position)
    search.start(0.0)
    for leaves in search.running(visits):
        for leaf in leaves:
            path = leaf["path"][: leaf["depth"] + 1]
            steps = [(search._children(node), child) for node, child in itertools.pairwise(path)]
            yield [int(edges["move"][edges["child"] == child][0]) for edges, child in steps]
        evaluate(leaves)


@pytest.mark.parametrize("ko", ["superko", "situational"])
def test_the_lines_below_the_root_repeat_no_position(ko):
    """The rules filter the root's moves. Deeper ones are held only by the tree's hashes."""
    deep_moves = 0
    for shape in (4,), (5,), (6,), (2, 2), (2, 3):
        search, position = Search(Box(shape), seed=1), Position(Rules.box(shape, 0.5, ko))
        while not position.ended and len(position.actions) < 16:
            for line in visited_lines(search, position, 400):
                ahead = position.copy()
                for move in line:
                    ahead.play(None if move == PASS else position.topology.point(move))
                deep_moves += len(line[1:])
            stones = [line.move for line in search.lines() if line.move != PASS]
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


def test_leaves_come_in_batches_and_a_position_reached_again_is_not_evaluated_again():
    topology = Box((3, 3, 2))
    search, evaluate = Search(topology, seed=1), CompiledNetwork(weights_for(topology), topology)
    search.set_position(Position(Rules(topology, 6.5)))
    search.start(0.0)
    batches = []
    for leaves in search.running(3000):
        evaluate(leaves)
        batches.append(len(leaves))
    assert max(batches) == 8
    assert sum(line.visits for line in search.lines()) == 3000 > 1.1 * sum(batches)


def test_a_full_tree_ends_the_search_and_the_next_turn_begins_another():
    position = Position(Rules.box((4, 4, 4), 3.5))
    search = Search(position.topology, seed=1, most_nodes=3000)
    for _ in range(3):
        search.set_position(position)
        search.start(0.0)
        assert 1500 < search.run(None, never) < 6000
        position.play(position.topology.point(search.lines()[0].move))


def test_the_root_of_a_plane_is_seen_from_every_side():
    position = Position(Rules.box((9, 9), 6.5))
    position.play((4, 4))
    search = Search(position.topology, seed=1)
    search.set_position(position)
    search.start(0.0)
    priors = np.reshape([search.priors().get(index, 0) for index in range(81)], (9, 9))
    assert priors.max() > 0.05
    for turned in np.rot90(priors), priors.T:
        assert turned == pytest.approx(priors, abs=1e-4)


def test_off_the_plane_a_small_lead_is_surer_and_a_large_one_less_sure():
    assert win_chance(0, 5, False) == win_chance(0, 5, True) == 0.5
    assert win_chance(-3, 5, False) == pytest.approx(1 - win_chance(3, 5, False))
    assert win_chance(3, 5, False) > win_chance(3, 5, True) + 0.1
    assert win_chance(50, 5, False) < 0.995 < win_chance(50, 5, True)
