import asyncio
import contextlib
import os
import random
import sys
from dataclasses import replace

import pytest

from gos_engine.players.gtp import GtpPlayer
from gos_engine.players.gtp.command_line import split_command
from gos_engine.players.gtp.script import scripts
from gos_engine.players.protocol import Choice
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules
from tests.outside import require_gnugo
from tests.players.fake_gtp_engine import command_line
from tests.rules.diagrams import game_from


@pytest.fixture
def log(tmp_path):
    return tmp_path / "a folder with spaces.log"


@contextlib.contextmanager
def engine(command):
    player = GtpPlayer(command)
    try:
        yield player
    finally:
        asyncio.run(player.close())


def choose(player, position):
    return asyncio.run(player.choose(position.copy()))


def fault(player, position):
    with pytest.raises(GosError) as caught:
        choose(player, position)
    return caught.value


def opened():
    position = Position(Rules.box((9, 9), 7.5))
    position.play((4, 4))
    return position


def test_windows_commands_keep_their_backslashes():
    command = r'"C:\Program Files\Go\katago.exe" gtp -config C:\Tom' "'s\\a#1.cfg"
    assert split_command(command, windows=True) == [
        r"C:\Program Files\Go\katago.exe",
        "gtp",
        "-config",
        r"C:\Tom's\a#1.cfg",
    ]


def test_no_shell_reads_the_command():
    assert split_command("go 'a b' $HOME; ls", windows=False) == ["go", "a b", "$HOME;", "ls"]


@pytest.mark.parametrize(("command", "code"), [(" ", "gtp_no_command"), ('"go', "gtp_quotes")])
def test_a_malformed_command_is_refused(command, code):
    with pytest.raises(GosError) as caught:
        GtpPlayer(command)
    assert caught.value.code == code


def test_a_missing_program_is_named():
    error = fault(GtpPlayer("no-such-go-engine --mode gtp"), opened())
    assert (error.code, error.details) == ("gtp_missing", {"program": "no-such-go-engine"})


@pytest.mark.parametrize(("shape", "code"), [((3, 3, 3), "gtp_dimension"), ((4, 4), "gtp_board")])
def test_an_unsupported_board_is_refused(log, shape, code):
    with engine(command_line(log, "pass")) as player:
        assert fault(player, Position(Rules.box(shape, 0.5))).code == code


@pytest.mark.parametrize(
    ("answer", "choice"),
    [("c2", Choice((7, 2))), ("PASS", Choice()), ("Resign", Choice(resign=True))],
)
def test_answers_are_read_in_either_case(log, answer, choice):
    with engine(command_line(log, answer)) as player:
        assert choose(player, opened()) == choice
        assert player.name == "Fake"


@pytest.mark.parametrize(
    ("answer", "code", "cause"),
    [
        ("die", "gtp_died_saying", "out of cheese"),
        ("refuse", "gtp_refused", "not today"),
        ("E5", "gtp_illegal", "occupied"),
        ("T19", "gtp_illegal", "off the board"),
        ("banana", "gtp_unreadable", "banana"),
    ],
)
def test_a_fault_names_its_cause_and_the_next_move_works(log, answer, code, cause):
    with engine(command_line(log, answer, "A1")) as player:
        error = fault(player, opened())
        assert error.code == code
        assert cause in str(error)
        assert choose(player, opened()).point == (8, 0)
    assert log.read_text().count("play black E5") == 2


def test_an_engine_that_hangs_is_stopped(log, monkeypatch):
    monkeypatch.setenv("GOS_GTP_TIMEOUT", "3")
    with engine(command_line(log, "hang", "A1")) as player:
        error = fault(player, opened())
        assert (error.code, error.details["command"]) == ("gtp_hung", "genmove white")
        assert choose(player, opened()).point == (8, 0)


def test_cancelling_ends_the_engine_and_the_next_move_works(log):
    async def cancel_while_thinking(player):
        task = asyncio.create_task(player.choose(opened()))
        while not (log.with_suffix(".pid").exists() and log.with_suffix(".pid").read_text()):
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    with engine(command_line(log, "hang", "A1")) as player:
        asyncio.run(cancel_while_thinking(player))
        if sys.platform != "win32":  # where signal 0 is not a mere question
            with pytest.raises(ProcessLookupError):
                os.kill(int(log.with_suffix(".pid").read_text()), 0)
        assert choose(player, opened()).point == (8, 0)


def test_only_new_moves_are_sent_until_the_past_changes(log):
    position = opened()
    with engine(command_line(log, "A1", "A2")) as player:
        position.play(choose(player, position).point)
        position.play(None)
        choose(player, position)
        position.pop()
        position.pop()
        choose(player, position)
    assert log.read_text().splitlines()[2:] == [
        *("boardsize 9", "clear_board", "komi 7.5", "play black E5", "genmove white"),
        *("play black pass", "genmove white"),
        *("clear_board", "play black E5", "genmove white", "quit"),
    ]


def test_a_handicap_is_sent_as_one():
    position = cursor_of(Game(2, 9, handicap=2)).position
    assert next(scripts(position, ["set_free_handicap"])).commands == ["set_free_handicap G7 C3"]
    assert next(scripts(position, [])).commands == ["play black G7", "play black C3"]


def test_a_group_without_liberties_cannot_be_sent(log):
    position = cursor_of(game_from("X O .\nO . .\n. . .")).position
    with engine(command_line(log, "pass")) as player:
        assert fault(player, position).code == "gtp_position"


def gnu_go_stones(player, position):
    return {
        parse_point(vertex, position.topology): color
        for color in Color
        for vertex in asyncio.run(player._require(f"list_stones {color.name}")).split()
    }


def test_gnu_go_follows_handicaps_edits_undos_and_forced_moves():
    require_gnugo()
    position, rng = cursor_of(Game(2, 7, handicap=3)).position, random.Random(1)
    with engine("gnugo --level 0 --never-resign --seed 1") as player:
        for turn in range(30):
            stone = rng.choice(list(position.stones))
            if turn % 7 == 3:
                position.push(Setup(((stone, 0),)))
            elif turn % 7 == 5:
                position.pop()
                position = position.under(replace(position.rules, komi=position.rules.komi + 1))
            elif turn % 7 == 6:
                position.push(Move(position.stones[stone], stone), force=True)
            position.play(rng.choice(list(position.legal_moves())))
            position.play(choose(player, position).point)
            assert gnu_go_stones(player, position) == dict(position.stones)
        assert asyncio.run(player._require("get_komi")) == str(position.rules.komi)
        assert fault(player, Position(Rules.box((25, 25), 0.5))).code == "gtp_board"
        assert fault(player, Position(Rules.box((5, 7), 0.5))).code == "gtp_board"
