import math
import random

import pytest
from sgfmill import boards

from gos_engine import Game
from gos_engine.record.game import cursor_of
from gos_engine.rules import cells
from gos_engine.rules.areas import areas
from gos_engine.rules.scoring import dead_groups
from tests.rules.naive import NaiveGame

SHAPES = [
    (),
    (1,),
    (2,),
    (7,),
    (1, 4),
    (2, 2),
    (4, 5),
    (3, 3, 3),
    (2, 1, 4),
    (2, 3, 2, 2),
    (2,) * 5,
]
CRYSTALS = [((3,) * 3, 15), ((2,) * 5, 16), ((19,) * 11, 33)]
BOARDS = [(shape, None) for shape in SHAPES] + CRYSTALS
# The rule set, the ko rule asked for, and the one that then holds.
RULES = [
    ("area", None, "superko"),
    ("area", "simple", "simple"),
    ("chinese", None, "superko"),
    ("japanese", None, "simple"),
    ("aga", None, "situational"),
]


@pytest.fixture(params=[cells.DenseCells, cells.SparseCells])
def store(request, monkeypatch):
    if request.param is cells.SparseCells:
        monkeypatch.setattr(cells, "DENSE_POINTS", 0)
    return request.param


def check_territory(tally, naive, dead):
    """A seki or a forced defence may hold back a surrounded point. A closed gap may add one."""
    board, owners = naive.boards[-1], naive.area(dead)
    gone = {stone for point in dead for stone in naive.region(board, point)[0]}
    claimed = dict(tally.regions.territory(limit=1000))
    assert not claimed.keys() & (board.keys() - gone)
    assert not claimed.keys() & tally.forced.keys()
    for point, owner in claimed.items():
        assert owners[point] == owner or (not owners[point] and (gone or tally.doubts.open_borders))
    for color, held in tally.holdings.items():
        removed = sum(board[stone] == -color for stone in gone)
        assert held == (None, list(claimed.values()).count(color), naive.prisoners(color) + removed)


def check_score(game, naive, rng):
    dead = rng.sample(sorted(game.stones), min(len(game.stones), rng.randrange(3)))
    owners, score = naive.area(dead), game.score(dead)
    position = cursor_of(game).position
    if position.rules.counts_area:
        assert (score.black, score.white) == tuple(map(list(owners.values()).count, (1, -1)))
    else:
        check_territory(position.tally(dead), naive, dead)
    board = cursor_of(game).position.board
    gone = dead_groups(board, dead)
    alive = {point for point in game.stones if board.topology.index(point) not in gone}
    territory = {point: owner for point, owner in owners.items() if owner and point not in alive}
    assert dict(areas(board, gone).territory(limit=1000)) == territory


@pytest.mark.parametrize(("rules", "ko", "ko_in_force"), RULES)
@pytest.mark.parametrize(("shape", "crystal"), BOARDS, ids=str)
def test_random_games_agree_with_the_naive_rules(shape, crystal, rules, ko, ko_in_force, store):
    rng = random.Random(f"{shape} {rules} {ko} {store.__name__}")
    game = Game(len(shape), shape, ko=ko, rules=rules, crystal=crystal)
    naive = NaiveGame(shape, ko_in_force, crystal and list(game.points()))
    assert isinstance(cursor_of(game).position.board.cells, store)
    assert {point: sorted(game.neighbours(point)) for point in game.points()} == naive.beside
    for _ in range(120):
        legal = [point for point in naive.points if naive.after(point) is not None]
        if game.outcome is None:
            assert list(game.legal_moves()) == legal
        if game.outcome or (game.moves and rng.random() < 0.1):
            game.undo()
            naive.boards.pop()
        elif not legal or rng.random() < 0.05:
            game.pass_turn()
            naive.boards.append(naive.boards[-1])
        else:
            point = rng.choice(legal)
            naive.boards.append(naive.after(point))
            assert set(game.play(point).captured) == naive.boards[-2].keys() - naive.boards[-1]
        assert (dict(game.stones), game.to_move) == (naive.boards[-1], naive.color)
        check_score(game, naive, rng)
    if math.prod(shape) > 1000:
        return
    array = game.to_array()
    assert {point: array[point] for point in naive.points if array[point]} == naive.boards[-1]


@pytest.mark.parametrize("size", [3, 5, 9, 19])
def test_random_games_agree_with_sgfmill(size, store):
    rng = random.Random(size)
    game, theirs, ko_point = Game(2, size, ko="simple"), boards.Board(size), None
    for _ in range(3000):
        point = rng.randrange(size), rng.randrange(size)
        if theirs.get(*point):
            assert not game.is_legal(point)
            continue
        # sgfmill carries out a suicide, and leaves ko to its caller.
        trial = theirs.copy()
        next_ko = trial.play(*point, "b" if game.to_move == 1 else "w")
        assert game.is_legal(point) == (trial.get(*point) is not None and point != ko_point)
        if game.is_legal(point):
            game.play(point)
            theirs, ko_point = trial, next_ko
            placed = theirs.list_occupied_points()
            assert game.stones == {at: 1 if color == "b" else -1 for color, at in placed}
            if len(game.moves) % 10 == 0:
                assert game.score().black - game.score().white == theirs.area_score()
    assert any(move.captured for move in game.moves)
