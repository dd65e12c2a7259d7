import asyncio
import contextlib
import random
import sys
from dataclasses import replace

import filelock
import pytest

from gos_engine.analysis.analyst import NO_LIMIT, Limit
from gos_engine.players.gtp import GtpPlayer
from gos_engine.players.gtp import player as gtp_player
from gos_engine.players.gtp.command_line import split_command
from gos_engine.players.gtp.script import scripts, time_left, time_settings
from gos_engine.players.protocol import Choice, Forfeit, prepare
from gos_engine.record.game import Game, cursor_of
from gos_engine.rules.actions import Move, Setup
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.color import Color
from gos_engine.rules.errors import GosError
from gos_engine.rules.notation import parse_point
from gos_engine.rules.position import Position
from gos_engine.rules.rules import Rules, usual_ko
from tests.outside import require_gnugo, require_katago
from tests.players.fake_gtp_engine import command_line
from tests.rules.diagrams import game_from

KATAGO_CONFIG = """
rules = tromp-taylor
maxVisits = 20
numSearchThreads = 1
logAllGTPCommunication = false
logSearchInfo = false
"""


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


def choose(player, position, limit=NO_LIMIT):
    return asyncio.run(player.choose(position.copy(), limit))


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
        assert isinstance(error, Forfeit) == (code == "gtp_illegal")
        assert choose(player, opened()).point == (8, 0)
    assert log.read_text().count("play black E5") == 2


def test_an_engine_that_hangs_is_stopped(log, monkeypatch):
    monkeypatch.setenv("GOS_GTP_TIMEOUT", "3")
    with engine(command_line(log, "hang", "A1")) as player:
        error = fault(player, opened())
        assert (error.code, error.details["command"]) == ("gtp_hung", "genmove white")
        assert choose(player, opened()).point == (8, 0)


def test_a_silent_start_has_its_own_time_and_can_precede_the_clock(log, monkeypatch):
    monkeypatch.setattr(gtp_player, "_SECONDS", 0.9)
    monkeypatch.setenv("FAKE_SILENCE", "1")
    with engine(command_line(log, "A1")) as player:
        asyncio.run(prepare(player, opened().rules))
        assert log.read_text().split()[-3:] == ["boardsize", "9", "clear_board"]


def test_the_timeout_setting_also_governs_the_start(log, monkeypatch):
    monkeypatch.setenv("GOS_GTP_TIMEOUT", "0.3")
    monkeypatch.setenv("FAKE_SILENCE", "20")
    with engine(command_line(log, "A1")) as player:
        assert fault(player, opened()).details["command"] == "name"


BYOYOMI = TimeControl("byoyomi", 60, period=10, periods=3)
FISCHER = TimeControl("fischer", 60, increment=5)


@pytest.mark.parametrize(
    ("known", "control", "clock", "settings", "left"),
    [
        ("", TimeControl("absolute", 60), Clock(41.9), "time_settings 60 0 0", "41 0"),
        ("", FISCHER, Clock(70.9), "time_settings 60 0 0", "70 0"),
        ("kata-time_settings", FISCHER, Clock(70.9), "kata-time_settings fischer 60 5", "70 0"),
        ("", BYOYOMI, Clock(0, 2), "time_settings 60 10 1", "10 1"),
        ("kgs-time_settings", BYOYOMI, Clock(0, 2), "kgs-time_settings byoyomi 60 10 3", "10 2"),
    ],
)
def test_the_clock_is_told_in_terms_that_the_engine_knows(known, control, clock, settings, left):
    assert time_settings(control, known.split()) == settings
    assert time_left(Color.WHITE, control, clock, 0.01, known.split()) == f"time_left white {left}"


def test_the_rules_and_the_clock_reach_the_engine(log, monkeypatch):
    monkeypatch.setenv("FAKE_COMMANDS", "kgs-rules kgs-time_settings")
    position = Position(replace(opened().rules, scoring="japanese"))
    with engine(command_line(log, "pass")) as player:
        choose(player, position, Limit(clock=(BYOYOMI, BYOYOMI.start)))
        choose(player, position)
    sent = log.read_text().splitlines()
    assert sent[4:6] == ["kgs-rules japanese", "kgs-time_settings byoyomi 60 10 3"]
    assert sent[7].startswith("time_left black ")
    assert sent[9] == "time_settings 0 1 0"


def settled(scoring):
    """Black has two handicap stones and the left, and has captured a stone."""
    position = Position(replace(Rules.box((7, 7), 0.5), scoring=scoring, handicap=2))
    position = position.under(replace(position.rules, ko=usual_ko(scoring)))
    position.push(Setup((((0, 1), 1), ((5, 1), 1)), Color.WHITE))
    moves = [(-1, (0, 0)), (1, (1, 0)), (1, (3, 1)), (1, (3, 2)), (1, (3, 0))]
    moves += [(color, (row, at)) for row in range(7) for color, at in ((1, 3), (-1, 4))]
    for color, point in [*moves, (-1, (3, 5)), (-1, (3, 6))]:
        position.push(Move(Color(color), point))
    return position


@pytest.mark.parametrize("program", ["gnugo", "katago", "gos"])
def test_a_real_engine_counts_as_we_do_under_every_rule_set(program, tmp_path):
    if program == "katago":
        config = tmp_path / "gtp.cfg"
        config.write_text(KATAGO_CONFIG)
        command = '"{}" gtp -model "{}" -config "{}"'.format(*require_katago(), config)
    else:
        command = require_gnugo() if program == "gnugo" else f'"{sys.executable}" -m gos_engine gtp'

    async def counts(player, position):
        await player.prepare(position.rules)
        await player._synchronise(position, None)
        score = await player._require("final_score")
        if program == "gnugo":  # which remembers a board's score, whatever the komi
            await player.close()
        return score

    with engine(command) as player:
        for scoring in ("area", "chinese", "japanese", "aga"):
            position = settled(scoring)
            position.play(None)
            position.play(None)
            assert asyncio.run(counts(player, position)) == str(position.outcome), scoring


def behind_a_script(command, folder):
    if sys.platform == "win32":
        script, text = folder / "engine.cmd", f"@{command}\n"
    else:
        script, text = folder / "engine", f"#!/bin/sh\n{command}\nexit\n"
    script.write_text(text)
    script.chmod(0o755)
    return str(script)


@pytest.mark.parametrize("scripted", [False, True])
def test_cancelling_ends_the_engine_and_the_next_move_works(log, tmp_path, scripted):
    async def cancel_while_thinking(player):
        task = asyncio.create_task(player.choose(opened()))
        while not (task.done() or log.with_suffix(".hung").exists()):
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    command = command_line(log, "hang", "A1")
    with engine(behind_a_script(command, tmp_path) if scripted else command) as player:
        asyncio.run(cancel_while_thinking(player))
        filelock.FileLock(log.with_suffix(".alive")).acquire(timeout=20)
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
