# ruff: noqa: F811 (the imported fixture is also a parameter)
import itertools
from pathlib import Path

import pytest

from gos_engine import Game, load, save
from tests.storage.command import gos  # noqa: F401
from tests.storage.trees import FIXTURES


@pytest.fixture
def game(tmp_path):
    game = Game(3, 3)
    game.play((0, 1, 2))
    save(game, tmp_path / "game")
    return game


def test_through_every_form(gos, game):
    for source, target in itertools.pairwise(["game", "a.sgf", "b", "c.json", "d", "e.svg"]):
        assert gos("convert", source, target) == (0, "", "")
    assert dict(load("d").stones) == dict(game.stones)
    assert Path("e.svg").read_bytes().count(b'href="#board-') == 3


def test_force_replaces_a_file_but_never_a_folder(gos, game):
    Path("a.sgf").write_text("(;SZ[9])")
    assert "--force" in gos("convert", "game", "a.sgf")[2]
    for target in ("game", "game/history.json", "game/GOs.json", "a.sgf"):
        assert gos("convert", "a.sgf", target, "--force")[0] == 1
    assert gos("convert", "game", "a.sgf", "--force")[0] == 0
    assert load("a.sgf").moves == load("game").moves == game.moves


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing", "a.sgf"], "does not exist"),
        (["game", "a.png"], "Cannot write .png"),
        (["game", "a.svg", "--axes", "X,W"], "X, Y, Z"),
        (["huge", "a.json"], "at most 268,435,456"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(gos, game, arguments, message):
    save(Game(11, 19), "huge")
    status, _, err = gos("convert", *arguments)
    assert (status, err.count("\n")) == (1, 1) and message in err
    assert not Path(arguments[1]).exists()


@pytest.mark.parametrize("axes", ["X,V", "x5", "1 5"])
def test_an_axis_is_given_by_name_or_number(gos, axes):
    save(Game(5, 2), "game")
    assert gos("convert", "game", "a.svg", "--axes", axes)[0] == 0
    assert "V →" in Path("a.svg").read_text("utf-8")


def test_a_gib_file_is_a_source_and_never_a_target(gos, game):
    data = (FIXTURES / "reported/gib.gib").read_bytes().replace(b"crane", "古力".encode("gbk"))
    Path("a.gib").write_bytes(data)
    assert gos("convert", "a.gib", "a.sgf", "--encoding", "gbk") == (0, "", "")
    assert "PB[古力]" in Path("a.sgf").read_text("utf-8")
    assert "does not write" in gos("convert", "game", "a.gib", "--force")[2]
    assert Path("a.gib").read_bytes() == data
