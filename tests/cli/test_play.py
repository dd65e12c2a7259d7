import json
import re
import subprocess
import sys

import pytest

from gos_engine import Game, load
from gos_engine.version import VERSION


def gos(*arguments, typed="", cwd=None):
    command = [sys.executable, "-m", "gos_engine", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", cwd=cwd)


def moves(run):
    return re.findall(r"^\d+\. \w+ \S+", run.stdout, re.MULTILINE)


def test_moves_come_from_a_pipe_and_a_folder_is_continued(tmp_path):
    typed = "\ufeff２，５，８\r\n\nnonsense\n2,5,8\n(1 1 1)\nundo\npass"
    first = gos("play", tmp_path, "--dimension", 3, "--opponent", "human", typed=typed)
    assert moves(first) == ["1. black 2,5,8", "2. white 1,1,1", "2. white pass"]
    assert (first.returncode, len(first.stderr.splitlines())) == (0, 2)
    assert "Slice Z=8" in first.stdout
    second = gos("play", tmp_path, typed="0,0,0\nresign\n")
    assert moves(second) == ["3. black 0,0,0"]
    assert "Result: B+R" in second.stdout


def test_the_computer_moves_first_as_black_and_is_remembered(tmp_path):
    first = gos("play", "--level", "easy", "--color", "white", cwd=tmp_path)
    assert [move.split()[1] for move in moves(first)] == ["black"]
    second = gos("play", tmp_path / "Game1", typed="pass\n")
    assert [move.split()[1] for move in moves(second)] == ["white", "black"]
    players = json.loads((tmp_path / "Game1" / "config.json").read_text())["players"]
    assert (players["black"]["level"], players["white"]["who"]) == ("easy", "human")


def test_a_game_is_counted_and_settled(tmp_path):
    typed = "pass\npass\nresume\npass\npass\naccept\n"
    run = gos("play", tmp_path, "--dimension", 0, "--opponent", "human", typed=typed)
    assert "Result: W+3.5" in run.stdout
    assert len(load(tmp_path).moves) == 4


def test_a_crystal_is_played_by_name_and_by_step(tmp_path):
    board = ["--dimension", 11, "--size", 19, "--crystal", 40, "--board-seed", 7]
    run = gos("play", tmp_path, *board, "--opponent", "human", typed="C4\nX+\nW-\nshow C4\nhelp\n")
    assert re.findall(r"^\d\. \w+ [\d,]+ \((\w+)\)", run.stdout, re.MULTILINE) == ["C4", "C5"]
    assert "is closed" in run.stderr
    assert "It touches C5 (W-), C3 (T+), D6 (R-)." in run.stdout
    assert "The aim is" in run.stdout
    assert list(load(tmp_path).points()) == list(Game(11, 19, crystal=40, board_seed=7).points())


def test_layers_are_drawn_side_by_side_with_ataris_and_a_score_by_the_rules(tmp_path):
    typed = "0,0,0\n0,1,0\n4,4,1\n1,0,0\n4,3,1\n0,0,1\nscore\n"
    board = ["--size", "5x5x2", "--rules", "japanese"]
    run = gos("play", tmp_path, *board, "--opponent", "human", typed=typed)
    assert re.search(r"Z=0 +Z=1", run.stdout)
    assert "Atari: the black stone at 0,0,0 has one liberty, at 0,0,1." in run.stdout
    assert "Black: territory 0, prisoners 0; White: territory 1, prisoners 1" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dimension", 12], "0 to 11"),
        (["--size", "big"], "--size"),
        (["--opponent", "nobody"], "nobody"),
        (["--color", "red"], "red"),
        (["--opponent", "compatible:model"], "--base-url"),
    ],
)
def test_a_mistake_is_one_line_and_makes_no_folder(tmp_path, arguments, cause):
    run = gos("play", tmp_path / "game", *arguments)
    assert run.returncode != 0
    assert cause in run.stderr
    assert len(run.stderr.splitlines()) == 1
    assert not (tmp_path / "game").exists()


def test_a_game_on_another_board_is_left_alone(tmp_path):
    gos("play", tmp_path, "--size", 5, "--opponent", "human", typed="1,1\n")
    run = gos("play", tmp_path, "--size", 7, typed="2,2\n")
    assert (run.returncode, len(load(tmp_path).moves)) == (1, 1)
    assert "another board (5x5)" in run.stderr


def test_the_version_is_the_extension_s(pytestconfig):
    manifest = json.loads((pytestconfig.rootpath / "package.json").read_text(encoding="utf-8"))
    assert gos("--version").stdout == f"gos {VERSION}\n" == f"gos {manifest['version']}\n"


def test_match_me_follows_the_games_beside_it_and_next_and_rematch_begin_new_ones(tmp_path):
    # No stone can be played on one point, so the komi alone decides.
    board = "--dimension", 0, "--color", "white", "--level", "match"
    run = gos("play", *board, typed="pass\naccept\nnext\npass\naccept\nrematch\n", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    gos("play", *board, cwd=tmp_path)
    over = gos("play", "Game1", "--level", "master", cwd=tmp_path)
    assert "keeps those who played it" in over.stderr
    configs = [json.loads(path.read_text()) for path in sorted(tmp_path.glob("*/config.json"))]
    assert [it["players"]["black"]["level"] for it in configs] == [
        "step1",
        "step2",
        "step2",
        "step4",
    ]
