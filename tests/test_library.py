import asyncio
import pickle
import subprocess
import sys

import numpy as np
import pytest

from gos_engine import Color, Game, GosError, analyse, load, opponent, save
from tests.ctrl_c import pressed_once_there_is

B, W = Color.BLACK, Color.WHITE


def moves_of(player, count=6):
    game = Game(3, 3)
    for _ in range(count):
        game.play(player.choose(game))
    return game.moves


@pytest.mark.parametrize("level", ["random", "step1", "Normal"])
def test_a_seed_repeats_an_opponents_play(level):
    copy = pickle.loads(pickle.dumps(opponent(level, np.int64(4))))
    assert moves_of(opponent(level, seed=4)) == moves_of(copy)
    assert any(moves_of(opponent(level, 4)) != moves_of(opponent(level, seed)) for seed in (5, 6))


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_an_opponent_passes_where_there_is_no_move(level):
    over = Game()
    over.resign()
    assert [opponent(level).choose(game) for game in (Game(0), over)] == [None, None]


@pytest.mark.parametrize(("mover", "sign"), [(B, 1), (W, -1)])
def test_an_analysis_is_for_the_side_to_move_and_ownership_for_black(mover, sign):
    game = Game(2, 7, komi=0.5)
    walls = {(row, 4): B for row in range(7)} | {(row, 5): W for row in range(7)}
    game.setup(walls | {(1, 1): B, (3, 2): B, (5, 1): B}, mover)
    found = analyse(game, visits=300, seed=1)
    assert (found.win_rate - 0.5) * sign > 0.2
    assert found.ownership[3, 3] > 0.5
    assert all(it.point is None or game.is_legal(it.point) for it in found.candidates)
    assert found == analyse(game, visits=300, seed=1)
    assert game.moves == []


def test_both_work_inside_a_running_event_loop():
    async def cell():
        game = Game(11, 19)
        game.play(opponent("hard").choose(game))
        return analyse(game)

    found = asyncio.run(cell())
    assert found.win_rate is None
    assert len(found.candidates[0].point) == 11


ENDLESS = """
import asyncio, gos_engine
from gos_engine.analysis.builtin.analyst import BuiltinAnalyst
async def think(*_):
    await asyncio.sleep(0.2)
    open("key", "w").close()
    await asyncio.sleep(100)
BuiltinAnalyst.analyse = think
try:
    gos_engine.analyse(gos_engine.Game(2, 9))
except KeyboardInterrupt:
    print("stopped")
"""


def test_ctrl_c_ends_a_call_that_is_thinking(tmp_path):
    command = [sys.executable, "-c", pressed_once_there_is("key") + ENDLESS]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=60) == "stopped\n"


def test_importing_the_package_loads_nothing_heavy():
    script = "import gos_engine, sys; print({'asyncio', 'numba', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: opponent("gtp:gnugo"), "unknown_level"),
        (lambda: opponent(None), "unknown_level"),
        (lambda: Game().play([True, False]), "not_a_point"),
        (lambda: Game().score(dead=3), "not_a_point"),
        (lambda: load(None), "not_a_path"),
        (lambda: save(None, "never-written"), "not_a_game_object"),
        (lambda: opponent("easy", seed=0.5), "bad_whole_number"),
        (lambda: opponent("easy").choose(None), "not_a_game_object"),
        (lambda: analyse(Game(), visits=0), "bad_whole_number"),
        (lambda: Game().group((0, 0)), "no_stone"),
        (lambda: Game().group((9, 0)), "off_board"),
    ],
)
def test_bad_arguments_are_named(call, code):
    with pytest.raises(GosError) as caught:
        call()
    assert caught.value.code == code


def test_a_group_has_its_stones_and_liberties():
    game = Game(3, 2)
    game.setup({(0, 0, 1): B, (0, 0, 0): B, (0, 1, 0): W, (1, 1, 1): B})
    stones, liberties = game.group([0, 0, 1])
    assert stones == [(0, 0, 0), (0, 0, 1)]
    assert liberties == [(0, 1, 1), (1, 0, 0), (1, 0, 1)]


@pytest.mark.parametrize("name", ["folder", "game.sgf"])
def test_a_setup_at_any_time_is_saved(tmp_path, name):
    game = Game(2, 5, handicap=2)
    game.setup({(0, 0): W, (0, 1): B}, to_move=B)
    assert game.play((1, 0)).captured == ((0, 0),)
    game.resign()
    game.setup({(0, 1): 0, (4, 4): W})
    game.play((2, 2))
    save(game, tmp_path / name)
    loaded = load(tmp_path / name)
    assert (loaded.stones, loaded.to_move, loaded.moves) == (game.stones, B, game.moves)
    assert (0, 1) not in loaded.stones


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (({(0, 1): W, (1, 0): W},), "setup_without_liberty"),
        (({(1, 1): W, (5, 5): W},), "off_board"),
        (({(1, 1): "white"},), "bad_setup"),
        (([(1, 1)],), "bad_setup"),
        (({}, 0), "bad_setup"),
    ],
)
def test_a_refused_setup_changes_nothing(arguments, code):
    game = Game(2, 3)
    game.play((0, 0))
    with pytest.raises(GosError) as caught:
        game.setup(*arguments)
    assert (caught.value.code, game.stones, game.to_move) == (code, {(0, 0): B}, W)


def test_none_names_no_dead_stones():
    game = Game(size=3)
    game.play((1, 1))
    assert game.score(dead=None) == game.score()
