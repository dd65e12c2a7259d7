"""Rules, game information and marks, from SGF and back."""

import re
from dataclasses import replace

import pytest
from sgfmill import sgf

from gos_engine import Game
from gos_engine.record.game import cursor_of
from gos_engine.record.marks import Mark, annotated
from gos_engine.storage.games import read_game
from gos_engine.storage.sgf.collection import encode_sgf
from gos_engine.storage.sgf.game_info import info_changes, info_of, without_occasion
from gos_engine.storage.sgf.marks import marks_of, visible_points, with_marks
from tests.storage.trees import FIXTURES, account, from_sgf


def exported(kifu):
    """As another program leaves it, without the private property."""
    return re.sub(r"GOS\[(?:\\.|[^\]\\])*\]", "", encode_sgf(kifu).decode())


@pytest.mark.parametrize(
    ("spellings", "scoring", "ko"),
    [
        ("Japanese,japanese,JP,jpn,Korean,日本,韩国规则,한국", "japanese", "simple"),
        ("Chinese,CN,中国规则,GOE,Ing", "chinese", "superko"),
        ("AGA,aga,AGA (Area),BGA,French", "aga", "situational"),
        ("NZ,New Zealand", "area", "situational"),
        ("Tromp-Taylor,House rules,Nothing special", "area", "superko"),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN-1", "aga", "simple"),
    ],
)
def test_ru_is_followed_and_keeps_its_spelling(spellings, scoring, ko):
    for spelling in spellings.split(","):
        kifu, _ = from_sgf(f"(;RU[{spelling}];B[aa])")
        assert (kifu.rules.scoring, kifu.rules.ko) == (scoring, ko)
        assert f"RU[{spelling}]" in exported(kifu)


@pytest.mark.parametrize("scoring", ["area", "chinese", "japanese", "aga"])
@pytest.mark.parametrize("ko", ["simple", "superko", "situational"])
def test_ru_alone_tells_another_program_the_rules(scoring, ko):
    kifu = cursor_of(Game(2, 9, handicap=3, rules=scoring, ko=ko)).kifu
    read, warnings = from_sgf(exported(kifu))
    assert (read.rules, warnings) == (kifu.rules, [])


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("Japanese", []),
        ("", []),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", []),
        ("koPOSITIONALscoreAREAtaxNONEsui0whbN-1fpok1komi7.5", []),
        ("koSITUATIONALscoreAREAtaxNONEsui0button1whbN", ['"button1"']),
        ("koSPIGHTscoreAREAtaxALLsui1", ['"koSPIGHT"', '"taxALL"', "suicide"]),
        ("koSIMPLEscoreTERRITORYtaxNONEsui0whbN", ['"taxNONE"', '"whbN"']),
        ("aga-button", ['"button"']),
        ("chinese-ancient", ['"ancient"']),
        ("NZ", ["suicide"]),
        ("Ing", ["suicide"]),
        ("House rules", ['not know the rules "House rules"']),
    ],
)
def test_what_gos_does_not_play_of_ru_is_named(rules, named):
    _, warnings = from_sgf(f"(;RU[{rules}];B[aa])")
    assert all(name in str(warning) for name, warning in zip(named, warnings, strict=True))


def test_ru_follows_a_change_of_rules():
    kifu, _ = from_sgf("(;RU[jp];B[aa])")
    kifu.rules = replace(kifu.rules, scoring="aga", ko="situational")
    assert re.findall(r"RU\[(.*?)\]", exported(kifu)) == ["AGA"]


@pytest.mark.parametrize(
    ("name", "result"),
    [("handicap", "B+36.5"), ("japanese-seki", "W+3.5"), ("japanese-count", "W+0.5")],
)
def test_an_export_of_the_first_release_keeps_its_result(name, result):
    kifu, warnings = read_game(FIXTURES / f"first-release/{name}.sgf")
    assert (kifu.rules.scoring, kifu.result, warnings) == ("area", result, [])
    assert from_sgf(exported(kifu))[0].result == result


def test_merged_games_keep_their_information_in_their_branches():
    kifu, _ = read_game(FIXTURES / "reported/info-in-branch.sgf")
    info = info_of(kifu)
    assert (kifu.rules.komi, info.black_name, info.result) == (7.5, "Cy", "B+2.5")
    for change in info_changes(kifu, replace(info, black_name="Cyril", event="Final")):
        setattr(*change)
    root = sgf.Sgf_game.from_string(exported(kifu)).get_root()
    assert not {"KM", "PB", "RE", "EV", "RU", "DT"} & set(root.properties())
    assert [(node.get("PB"), node.get("KM")) for node in root[0]] == [("Cyril", 7.5), ("Ed", 5.5)]
    assert root[0][0].get("EV") == "Final"


@pytest.mark.parametrize("komi", ["", "KM[six]", "KM[0]"])
def test_a_komi_is_not_made_up(komi):
    assert "".join(re.findall(r"KM\[.*?\]", exported(from_sgf(f"(;SZ[9]{komi})")[0]))) == komi


def test_information_is_edited_and_a_date_can_be_taken_away():
    kifu = cursor_of(Game()).kifu
    assert info_of(kifu).date
    wanted = replace(info_of(kifu), white_name="Ann", black_rank="3k", place="a]b", date="")
    for change in info_changes(kifu, wanted):
        setattr(*change)
    assert info_of(kifu) == info_of(from_sgf(encode_sgf(kifu))[0]) == wanted
    assert without_occasion({"EV": ["Final"], "BL": ["3"], "TR": ["aa"]}) == {"TR": ["aa"]}


def test_marks_are_read_and_an_unreadable_one_is_kept():
    kifu, _ = from_sgf(
        r"(;SZ[9];B[aa]LB[bb:1\:0][zz:x]TR[aa:ba]AR[aa:cb]VW[aa:ab];W[cc];B[dd]VW[])"
    )
    topology, path = kifu.rules.topology, kifu.end.path
    assert marks_of(path[1].properties, topology) == [
        Mark("label", (1, 1), text="1:0"),
        Mark("triangle", (0, 0)),
        Mark("triangle", (0, 1)),
        Mark("arrow", (0, 0), (1, 2)),
    ]
    assert r"LB[bb:1\:0]" in exported(kifu)
    assert with_marks(path[1].properties, [], topology) == {"VW": ["aa:ab"], "LB": ["zz:x"]}
    assert visible_points(path[:3], topology) == [(0, 0), (1, 0)]
    assert visible_points(path, topology) is None


@pytest.mark.parametrize("options", [{"dimension": 1}, {}, {"dimension": 11, "crystal": 40}])
def test_marks_survive_on_every_board(options):
    game = Game(**options)
    cursor, (one, other, *_) = cursor_of(game), game.points()
    marks = [Mark("label", one, text="a:]\\死"), Mark("cross", other), Mark("line", one, other)]
    cursor.node.properties = with_marks(None, marks, cursor.position.topology)
    kifu, _ = from_sgf(encode_sgf(cursor.kifu))
    assert marks_of(kifu.root.properties, kifu.rules.topology) == marks


@pytest.mark.parametrize("between", ["", ";"])
def test_a_problem_keeps_its_prompt_and_marks_with_its_stones(between):
    kifu, _ = from_sgf(f"(;SZ[9]{between}AB[aa]AW[bb]C[Black to live]TR[aa](;B[cc])(;B[dd]))")
    notes = annotated(kifu.root.children[0])
    assert (notes.comment, notes.properties) == ("Black to live", {"TR": ["aa"]})
    root = sgf.Sgf_game.from_bytes(encode_sgf(kifu)).get_root()
    assert (root.get("C"), root.get("TR"), root.get("AB")) == ("Black to live", {(8, 0)}, {(8, 0)})
    assert len(root) == 2
    assert account(from_sgf(encode_sgf(kifu))[0]) == account(kifu)
