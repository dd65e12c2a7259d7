import asyncio
import subprocess
import sys

import pytest

from gos_engine.players.builtin.levels import builtin_player
from gos_engine.players.builtin.random_player import RandomPlayer
from gos_engine.players.gtp import GtpPlayer
from gos_engine.players.protocol import LEVELS, Choice
from gos_engine.rules.color import Color
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.outside import require_gnugo
from tests.players.builtin.positions import choice_of, drawn, play_game, player_of


@pytest.mark.parametrize("shape", [(), (1, 1), (2,), (7,), (2, 2), (3, 3), (2, 1, 4)], ids=str)
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_games_on_tiny_boards_are_legal_and_end(level, shape):
    position = Position(Rules.box(shape, 0.5))
    assert play_game(player_of(level), RandomPlayer(1), position, limit=300) in Color


@pytest.mark.parametrize("shape", [(25, 25), (5, 13), (7, 1, 7), (11,) * 3, (3,) * 6], ids=str)
def test_one_player_moves_on_any_board_in_turn(shape):
    player = player_of("normal")
    for position in Position(Rules.box((5, 5), 0.5)), Position(Rules.box(shape, 0.5)):
        assert position.is_legal(asyncio.run(player.choose(position)).point)


@pytest.mark.parametrize("level", LEVELS)
def test_passes_where_nothing_is_legal(level):
    assert choice_of(level, Position(Rules.box((), 0.5))) == Choice()


@pytest.mark.parametrize("shape", [(7, 7), (4, 4, 4)], ids=str)
def test_normal_beats_easy_and_easy_beats_random(shape):
    assert (
        play_game(player_of("easy"), player_of("normal"), Position(Rules.box(shape, 6.5)))
        == Color.WHITE
    )
    assert (
        play_game(RandomPlayer(1), player_of("easy"), Position(Rules.box(shape, 6.5)))
        == Color.WHITE
    )


def test_normal_beats_easy_off_the_plane_whatever_it_draws():
    winners = [
        play_game(
            player_of("easy", seed), player_of("normal", seed), Position(Rules.box((5, 5, 2), 4.5))
        )
        for seed in range(12)
    ]
    assert winners.count(Color.WHITE) >= 11


@pytest.mark.parametrize("shape", [(9, 9), (3, 3, 3), (19,) * 11], ids=str)
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_seed_repeats_the_game(level, shape):
    def opening(seed):
        position, player = Position(Rules.box(shape, 6.5)), player_of(level, seed)
        for _ in range(4):
            position.play(asyncio.run(player.choose(position.copy())).point)
        return position.moves

    assert opening(1) == opening(1) != opening(2)


KO = """
    . X O . .
    X O . O .
    . X O . .
    . . . . .
    . . . . .
"""


@pytest.mark.parametrize("level", LEVELS)
def test_does_not_retake_a_ko(level):
    position = drawn(KO)
    position.play((1, 2))
    assert choice_of(level, position).point != (1, 1)


def test_master_plays_on_after_a_cancelled_turn_and_on_two_threads():
    async def run():
        master = builtin_player("master", seconds=0.05, threads=2, seed=1)
        position = Position(Rules.box((9, 9), 6.5))
        await master.choose(position)
        master.seconds = 3600
        thinking = asyncio.create_task(master.choose(position))
        await asyncio.sleep(0.1)
        thinking.cancel()
        master.seconds = 0.05
        assert position.is_legal((await master.choose(position)).point)
        assert thinking.cancelled()

    asyncio.run(run())


def test_random_fills_everything_but_its_eyes():
    position = drawn(". X .\nX X X\nX . X\nX . X")
    points = {asyncio.run(RandomPlayer(seed).choose(position)).point for seed in range(12)}
    assert points == {(2, 1), (3, 1)}


def test_hard_beats_gnu_go_in_a_real_game():
    async def run():
        gnugo = GtpPlayer(f'"{require_gnugo()}" --level 1 --capture-all-dead --seed 1')
        # Hard's budget is in playouts, so the game is the same on a busy machine.
        ours, position = builtin_player("hard", seed=1), Position(Rules.box((9, 9), 0.5))
        try:
            while not position.ended:
                player = ours if position.to_move == Color.BLACK else gnugo
                choice = await player.choose(position.copy())
                if choice.resign:
                    return position.to_move.opponent
                position.play(choice.point)
        finally:
            await gnugo.close()
        return position.score().winner

    assert asyncio.run(run()) == Color.BLACK


WITHOUT_NUMBA = """
import asyncio, sys
sys.modules["numba"] = None
from gos_engine.analysis.builtin import analyst, readiness
from gos_engine.players.builtin import levels, random_player
from gos_engine.rules.errors import GosError
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules

position = Position(Rules.box((9, 9), 6.5))
assert not readiness.search_installed()
for player in [*map(levels.builtin_player, ("step1", "normal")), random_player.RandomPlayer()]:
    assert position.is_legal(asyncio.run(player.choose(position)).point)
for ask in levels.builtin_player("master").choose, analyst.ownership:
    try:
        asyncio.run(ask(position))
    except GosError as error:
        print(error.code)
for row in range(9):
    position.play((row, 5))
    position.play((row, 6))
position.play((4, 8))
print(*asyncio.run(analyst.dead_stones(position, seed=1)))
"""


def test_without_numba_normal_plays_a_game_is_counted_and_the_search_says_what_is_missing():
    done = subprocess.run([sys.executable, "-c", WITHOUT_NUMBA], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["search_missing", "search_missing", "(4, 8)"], done.stderr
