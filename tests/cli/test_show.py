# ruff: noqa: F811 (the imported fixture is also a parameter)
import json
from pathlib import Path

from gos_engine import Game, save
from tests.storage.command import gos  # noqa: F401


def test_json_goes_to_stdout_and_warnings_to_stderr(gos):
    Path("a.sgf").write_text("(;SZ[5:9]KM[6,5]PB[古力]RE[B+R];B[bh];W[aa];B[]", "utf-8")
    status, out, err = gos("show", "a.sgf", "--json")
    assert json.loads(out) == {
        "shape": [9, 5],
        "komi": 6.5,
        "to_move": -1,
        "moves": 3,
        "black": [[7, 1]],
        "white": [[0, 0]],
        "names": {"black": "古力", "white": ""},
        "result": "B+R",
        "rules": "area",
        "ko": "superko",
        "handicap": 0,
        "date": None,
    }
    assert status == 0 and "warning: a.sgf, line 1" in err


def test_names_stay_text(gos):
    Path("a.sgf").write_text("(;SZ[3])(;SZ[5]PB[\x1b[2J[bold\\]x];B[aa])")
    status, out, _ = gos("show", "a.sgf", "--game", 2)
    assert status == 0 and "[bold]x" in out and "\x1b" not in out and "1 move. White" in out


def test_a_damaged_folder_points_to_its_position(gos):
    save(Game(3, 3), "game")
    Path("game/history.json").write_text("[{")
    status, out, err = gos("show", "game")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "history.json" in err and "GOs.json" in err
    assert json.loads(gos("show", "game/GOs.json", "--json")[1])["shape"] == [3, 3, 3]


def test_a_guessed_encoding_is_named_and_can_be_overruled(gos):
    Path("a.mgt").write_bytes("(;SZ[9]RU[jp]PB[이세돌]BR[9p])".encode("cp949"))
    _, out, err = gos("show", "a.mgt")
    assert "Black (이세돌 9p)" in out and "9x9, komi 0, Japanese rules" in out
    assert "cp949" in err and "--encoding" in err
    _, out, err = gos("show", "a.mgt", "--encoding", "latin-1")
    assert "ÀÌ¼¼µ¹" in out and not err
    assert 'no encoding "klingon"' in gos("show", "a.mgt", "--encoding", "klingon")[2]


def test_a_crystal_lists_its_points(gos):
    save(game := Game(11, 19, crystal=40, board_seed=1), "game")
    assert json.loads(gos("show", "game", "--json")[1])["points"] == list(map(list, game.points()))
    out = gos("show", "game")[1]
    assert "19^11 crystal of 4" in out and "A1" in out
