"""GIB, NGF and UGF."""

import shutil

import pytest

from gos_engine import Game, GosError, load, save
from gos_engine.storage.games import read_game
from gos_engine.storage.sgf.game_info import info_of
from tests.storage.trees import FIXTURES, from_sgf

REPORTED = FIXTURES / "reported"
RESULTS = {"gib.gib": "B+3.5", "ngf.ngf": "B+R", "ugf.ugf": "W+2.5"}


def edited(name, old, new):
    text = (REPORTED / name).read_bytes().decode()
    assert old in text
    return from_sgf(text.replace(old, new))[0]


@pytest.mark.parametrize("name", RESULTS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_game_is_read_by_its_content(name, encoding, newline):
    text = (REPORTED / name).read_text().replace("\n", newline)
    kifu, warnings = from_sgf(text.encode(encoding))
    info, rules = info_of(kifu), kifu.rules
    assert (info.black_name, info.white_name, info.date) == ("crane", "heron", "2023-05-06")
    assert (rules.komi, rules.scoring, kifu.result, warnings) == (
        6.5,
        "japanese",
        RESULTS[name],
        [],
    )
    assert [move.point for move in kifu.position.moves] == [(3, 15), (15, 3), (15, 16), (3, 2)]


def test_a_result_pasted_from_a_web_page():
    assert edited("ngf.ngf", "Black wins by", "Black\xa0wins\xa0by").result == "B+R"


def test_handicaps_and_passes():
    kifu = edited("gib.gib", "INI 0 1 0 &4", "INI 0 1 2 &4\nSKI 0 1")
    assert (kifu.rules.handicap, len(kifu.root.children[0].action.stones)) == (2, 2)
    assert (kifu.position.moves[0].player, kifu.position.moves[0].point) == (-1, None)
    assert edited("ngf.ngf", "PMAEWDEED", "PMAEWAAAA").position.moves[-1].point is None
    assert edited("ugf.ugf", "CP,W1", "YA,W1").position.moves[-1].point is None
    assert edited("ugf.ugf", "PP,B1,1", "PP,B1,0").root.children[0].action.stones == (((3, 15), 1),)


@pytest.mark.parametrize(
    ("name", "old", "new", "line"),
    [
        ("gib.gib", "1 16 15", "1 16 19", 13),
        ("ngf.ngf", "PMADBRQQR", "PMADBXXXX", 15),
        ("ugf.ugf", "QD,B1,3", "Q,B1,3", 16),
    ],
)
def test_a_bad_move_is_refused_with_its_line(name, old, new, line):
    with pytest.raises(GosError, match=f"line {line}: Cannot read .*{new}"):
        edited(name, old, new)


@pytest.mark.parametrize("name", RESULTS)
@pytest.mark.parametrize("suffix", ["", ".sgf"])
def test_saving_never_puts_sgf_over_one(name, suffix, tmp_path):
    path = shutil.copy(REPORTED / name, tmp_path / f"{name}{suffix}")
    game = load(path)
    game.undo()
    with pytest.raises(GosError, match="reads but does not write"):
        save(game, path)
    assert path.read_bytes() == (REPORTED / name).read_bytes()
    save(game, tmp_path / "copy.sgf")
    assert info_of(read_game(tmp_path / "copy.sgf")[0]).black_name == "crane"


def test_nothing_new_is_written_under_such_a_name(tmp_path):
    with pytest.raises(GosError, match="reads but does not write"):
        save(Game(), tmp_path / "new.GIB")
    assert not list(tmp_path.iterdir())
