"""GIB, NGF and UGF."""

import shutil

import pytest

from gos_engine import Game, GosError, load, save
from gos_engine.record.cursor import Cursor
from gos_engine.storage.games import read_game
from gos_engine.storage.sgf.game_info import info_of
from tests.storage.trees import FIXTURES, codes, from_sgf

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


def ugf_with(text):
    kifu, warnings = from_sgf((REPORTED / "ugf.ugf").read_text() + text)
    assert [move.point for move in kifu.position.moves] == [(3, 15), (15, 3), (15, 16), (3, 2)]
    assert warnings == []
    return kifu.end.path


def test_ugf_comments_and_labels():
    path = ugf_with(
        "[Figure]\n.Text,0\nA friendly game.\n.EndText\n"
        ".Text,2,1\nFirst line]\n[Aside]\n\n.#,3,17,A\n黒がよい\n.EndText\n"
    )
    assert [node.comment for node in path[:3]] == [
        "A friendly game.",
        "",
        "First line]\n[Aside]\n\n黒がよい",
    ]
    assert path[2].properties == {"LB": ["cc:A"]}


def test_a_ugf_figure_branches_where_the_game_had_its_position():
    path = ugf_with(
        "[Figure]\n.Fig,4,1,1,19,19,Diagram 1,1,0\nDD,W1,0,0\nPP,B1,0,0\n"
        "QD,B1,1,0\nOD,W1,2,0\nPF,B1,3,0\n.Text\nAlso good.\n.EndText\n.EndFig\n"
    )
    assert len(path[2].children) == 1  # its first move is the game's
    other = path[3].children[1]
    [last] = other.children
    assert (other.action.point, last.action.point) == ((15, 14), (13, 15))
    assert last.comment == "Diagram 1\nAlso good."


def test_a_ugf_figure_of_another_position_is_set_up_beside_the_game():
    path = ugf_with("[Figure]\n.Fig,4,1,1,19,19,,1,0\nPP,W1,0,0\nAA,B1,0,0\nBB,B1,1,0\n.EndFig\n")
    cursor = Cursor(from_sgf("(;)")[0])
    for node in [*path[1:5], path[4].children[1], *path[4].children[1].children]:
        cursor.append(node.action)
    assert dict(cursor.position.stones) == {(3, 15): -1, (18, 0): 1, (17, 1): 1}


def test_a_ugf_review_has_variations_and_comments():
    path = ugf_with(
        "[ReviewNode]\nNODE,1,0,0,0\nNODE,2,1,16,16\n"
        "  VARIATION,\n  NODE,7,2,4,16\n"
        "    VARIATION,\n    NODE,9,1,10,10\n    VARIATIONEND,\n"
        "  NODE,8,1,20,20\n  VARIATIONEND,\n"
        "NODE,3,2,4,4\nNODE,4,1,17,4\nNODE,5,2,3,16\n"
        "  VARIATION,\n  NODE,10,1,1,1\n  VARIATIONEND,\nNODE,6,0,0,0\n"
        "[ReviewComment]\n.Comment,1\nheron [1d]: hi\n.Comment,3\nSlow.\n.Comment,9\nOr this.\n"
    )
    assert (path[0].comment, path[2].comment) == ("heron [1d]: hi", "Slow.")
    _, other = path[1].children
    assert other.action.point == (3, 3)
    assert {it.action.point: it.comment for it in other.children} == {(9, 9): "Or this.", None: ""}
    assert path[4].children[1].action.point == (18, 0)


def test_a_warning_names_its_line_of_the_ugf_file():
    text = (REPORTED / "ugf.ugf").read_text().replace("CP,W1", "PP,W1")
    _, [warning] = from_sgf(text + "[Figure]\n.Text,1\none\ntwo\n.EndText\n")
    assert "line 17: Move 4" in str(warning)


@pytest.mark.parametrize(("name", "first"), [("gib.gib", b"STO"), ("ngf.ngf", b"PMAB")])
def test_a_file_cut_anywhere_gives_true_moves_and_a_warning(name, first):
    data = (REPORTED / name).read_bytes().rstrip()
    whole = from_sgf(data)[0].position.moves
    for end in range(data.index(first), len(data) - 2):
        kifu, warnings = from_sgf(data[:end])
        moves = kifu.position.moves
        assert (moves, codes(warnings)) == (whole[: len(moves)], ["record_cut_short"])


def test_a_ugf_file_with_fewer_moves_than_it_states_gets_a_warning():
    text = (REPORTED / "ugf.ugf").read_text().replace("Size=", "Moves=5\nSize=")
    assert codes(from_sgf(text)[1]) == ["record_cut_short"]
    assert from_sgf(text.replace("Moves=5", "Moves=4"))[1] == []
