"""Which format a game is saved in, and what each format keeps."""

import json
import shutil

import pytest

from gos_engine import Color, Game, GosError, load, save
from gos_engine.record.game import cursor_of
from gos_engine.rules.actions import Loss, Move
from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.rules.rules import make_rules
from gos_engine.storage.games import read_game, write_game
from gos_engine.storage.history import HistoryEncoder
from gos_engine.storage.positions import read_position
from gos_engine.storage.sgf.collection import encode_sgf
from tests.storage.trees import FIXTURES, codes, from_sgf


def rewrite(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))


def test_format_3_opens_and_is_written_back_the_same(tmp_path):
    folder = shutil.copytree(FIXTURES / "format-3", tmp_path / "game")
    game = load(folder)
    assert (game.shape, game.wrap, game.moves[-1].captured) == ((4, 5), (1,), ((0, 0),))
    write_game(read_game(folder)[0], tmp_path / "copy")
    for name in ("config.json", "history.json", "GOs.json"):
        old, new = (json.loads((it / name).read_bytes()) for it in (folder, tmp_path / "copy"))
        assert old == new


def test_format_2_opens_and_is_written_back_the_same(tmp_path):
    folder = shutil.copytree(FIXTURES / "format-2", tmp_path / "game")
    kifu, warnings = read_game(folder)
    rules, last_pass = kifu.rules, kifu.end.node.parent
    assert (rules.topology.size, rules.topology.seed, rules.scoring) == (12, 7, "aga")
    assert (rules.ko, kifu.result, warnings) == ("situational", "B+8.5", [])
    assert kifu.header.time_control == TimeControl("byoyomi", 60, period=30, periods=3)
    assert (last_pass.marked_dead, last_pass.clock) == (((0, 0, 1, 0),), Clock(0, 2))
    assert last_pass.parent.children[1].action == Loss(Color.WHITE, "time")
    write_game(kifu, tmp_path / "copy")
    for name in ("config.json", "history.json", "GOs.json"):
        old, new = (json.loads((it / name).read_bytes()) for it in (folder, tmp_path / "copy"))
        assert old == new


@pytest.mark.parametrize(
    ("options", "version"),
    [
        ({}, 1),
        ({"ko": "simple", "handicap": 2, "size": (7, 7, 2)}, 1),
        ({"ko": "situational"}, 2),
        ({"rules": "japanese"}, 2),
        ({"dimension": 5, "crystal": 40}, 2),
        ({"wrap": True}, 3),
    ],
)
def test_only_a_new_rule_takes_format_2(options, version, tmp_path):
    game = Game(**options)
    cursor_of(game).kifu.header.time_control = TimeControl("absolute", 60)
    cursor_of(game).advance(Loss(Color.BLACK, "time"))
    save(game, tmp_path)
    assert json.loads((tmp_path / "config.json").read_bytes())["format"] == version
    assert str(load(tmp_path).outcome) == "W+T"


def test_format_1_keeps_an_unknown_rule_and_warns(tmp_path):
    save(Game(), tmp_path)
    path = tmp_path / "config.json"
    rewrite(path, lambda it: (it["rules"].update(wrap=True), it["players"].update(White={})))
    kifu, warnings = read_game(tmp_path)
    assert [it.details["cause"].details["field"] for it in warnings] == [
        "rules.wrap",
        "players.White",
    ]
    kifu.header.name = "Renamed"
    write_game(kifu, tmp_path)
    assert json.loads(path.read_bytes())["rules"]["wrap"] is True
    kifu.rules = make_rules(kifu.rules.topology, scoring="japanese")
    write_game(kifu, tmp_path)
    assert json.loads(path.read_bytes())["ignoredRules"] == {"wrap": True}
    assert read_game(tmp_path)[0].rules == kifu.rules


def test_an_older_file_may_use_the_later_keys_for_something_else(tmp_path):
    game = Game()
    game.resign()
    save(game, tmp_path / "game")
    own = {"reason": "tired", "clock": "12:30", "markedDead": [[40, 40]]}
    rewrite(tmp_path / "game/history.json", lambda records: records[0].update(own))
    rewrite(tmp_path / "game/config.json", lambda it: it.update(timeControl={"kind": "absolute"}))
    kifu, warnings = read_game(tmp_path / "game")
    assert (kifu.result, kifu.end.node.extra) == ("W+R", own)
    assert codes(warnings) == ["ignored_value"] * 2


def test_a_crystal_of_a_huge_lattice_is_salvaged_from_its_board_alone(tmp_path):
    game = Game(11, 19, crystal=80, board_seed=7)
    game.play(list(game.points())[9])
    save(game, tmp_path)
    (tmp_path / "config.json").unlink()
    position = read_position(tmp_path).position
    assert list(position.topology.points()) == list(game.points())
    assert (position.topology.seed, dict(position.stones)) == (7, dict(game.stones))


def test_the_array_of_a_crystal_is_its_lattice(tmp_path):
    game = Game(4, 7, crystal=40)
    game.play(list(game.points())[9])
    save(game, tmp_path / "board.json")
    assert json.loads((tmp_path / "board.json").read_bytes()) == game.to_array().tolist()


def test_a_move_on_a_closed_point_is_refused_by_name():
    with pytest.raises(GosError, match="2,2,2 is closed"):
        from_sgf("(;GM[0]GOSLATTICE[3,3,3]GOSOPEN[0,0,0][0,0,1];GOSB[2,2,2])")


def test_clocks_are_written_as_servers_write_them():
    data = encode_sgf(read_game(FIXTURES / "format-2")[0])
    for text in (b"TM[60]OT[3x30 byo-yomi]", b"BL[52.5];", b"WL[30]OW[2];"):
        assert text in data
    assert b"GOSSZ" not in data  # by which a reader that knows no crystals would open it


def test_the_encoder_notices_every_change():
    game, encoder = Game(), HistoryEncoder()
    game.play((0, 0))
    kifu, node = cursor_of(game).kifu, cursor_of(game).node
    changes = {"action": Move(Color.BLACK, (0, 0), ((0, 1),)), "depth": 2, "forced": True}
    changes |= {"comment": "?", "marked_dead": (), "clock": Clock(1)}
    for name, value in (changes | {"properties": {"N": ["a"]}, "extra": {"a": 1}}).items():
        before = encoder.encode(kifu)
        setattr(node, name, value)
        assert before != encoder.encode(kifu) == HistoryEncoder().encode(kifu)


def test_format_2_refuses_an_unknown_rule_by_name(tmp_path):
    save(Game(rules="aga"), tmp_path)
    rewrite(tmp_path / "config.json", lambda it: it["rules"].update(wrap=True))
    with pytest.raises(GosError, match='has the rule "wrap"'):
        load(tmp_path)


def test_a_listed_board_as_people_type_it(tmp_path):
    path = tmp_path / "board.json"
    path.write_text('{"format":" Sparse","dimension":1,"size":"3","stones":[[["2"],"-1"]]}')
    assert dict(load(path).stones) == {(2,): Color.WHITE}
