import subprocess
import sys

import pytest

from gos_engine import load
from tests.cli.test_play import gos


@pytest.fixture
def terminal(tmp_path):
    command = [sys.executable, "-m", "gos_engine", "play", "--size", "5", "--opponent", "friend"]
    command += ["--listen", "127.0.0.1:0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", **pipes) as process:

        def converse(typed, awaited):
            print(typed, file=process.stdin, flush=True)
            return next(line for line in process.stdout if awaited in line).strip()

        yield converse
        process.kill()


def test_a_friend_plays_the_terminal_through_an_undo_and_a_rematch(terminal, visit, tmp_path):
    guest = visit(terminal("", "To play White").split()[-1])
    terminal("", "Only this computer can open")
    guest.act("takeName", text="Mei")
    guest.act("say", text="Hello")
    assert terminal("say ｈｉ, Mei", "Hello") == "White (Mei): Hello"
    terminal("C3\nD4", "1. black")
    guest.until(lambda: guest.points)
    assert guest.company["lastLine"]["text"] == "ｈｉ, Mei"
    guest.play((0, 0))
    terminal("hint", "off until the game has ended")
    guest.act("undo")
    terminal("", "asks to take back")
    terminal("yes", "Took back: 2. white")
    guest.act("sync")
    guest.act("resign")
    terminal("rematch", "Waiting for the answer")
    guest.act("answer", kind="rematch", agrees=True)
    guest.play((1, 1))
    terminal("", "1. black")
    terminal("withdraw", "no longer work")
    assert guest.dismissal() == "no_such_link"
    assert [len(load(tmp_path / it).moves) for it in ("Game1", "Game2")] == [1, 1]


def test_the_same_link_is_printed_when_the_game_is_continued(tmp_path):
    where = ["--listen", "127.0.0.1:0", "--public-url", "https://example.com/go"]
    runs = [gos("play", tmp_path, *it) for it in (["--opponent", "friend", *where], where[:2])]
    assert runs[0].stdout == runs[1].stdout
    assert "To play White: https://example.com/go/#" in runs[0].stdout


@pytest.mark.parametrize("flag", [["--listen", "7411"], ["--public-url", "example.com"]])
def test_a_bad_address_is_refused_before_a_folder_is_made(tmp_path, flag):
    run = gos("play", "--opponent", "friend", "--listen", "127.0.0.1:0", *flag, cwd=tmp_path)
    assert (run.returncode, list(tmp_path.iterdir())) == (1, [])
