"""The clocks in other programs' records."""

import re

import pytest

from gos_engine.rules.clock import Clock, TimeControl
from gos_engine.storage.games import read_game, write_game
from gos_engine.storage.sgf.collection import encode_sgf
from tests.storage.trees import FIXTURES, from_sgf

CASE = FIXTURES / "reported/record-clocks.sgf"


def times(data):
    return re.findall(rb"(?:TM|OT|TC|TT|BL|WL|OB|OW)\[[^]]*\]", data)


def test_each_move_has_the_time_that_was_left():
    kifu, warnings = read_game(CASE)
    control = TimeControl("byoyomi", 60, period=20, periods=3, recorded=True)
    assert (kifu.header.time_control, warnings) == (control, [])
    clocks = [node.clock for node in kifu.end.path[1:]]
    assert clocks == [Clock(41.5, 3), Clock(55, 3), Clock(0, 2), Clock(31, 3)]


@pytest.mark.parametrize(
    ("root", "move", "control", "clock"),
    [
        ("TM[600]", "BL[590.250]", ("absolute", 600), (590.25,)),
        ("TM[600]", "BL[-0,4]", ("absolute", 600), (0,)),
        ("", "BL[590]", ("absolute", 590), (590,)),
        ("TM[8 hours each]", "BL[28000]", ("absolute", 28800), (28000,)),
        ("TM[60]OT[10 fischer]", "BL[67]", ("fischer", 60, 10), (67,)),
        ("TM[60]OT[Fischer: +5s]", "BL[62]", ("fischer", 60, 5), (62,)),
        ("TM[0]OT[5x30 byo-yomi]", "BL[12.3]OB[4]", ("byoyomi", 0, 0, 30, 5), (0, 4)),
        ("TM[600]OT[5x30]", "BL[500]OB[5]", ("byoyomi", 600, 0, 30, 5), (500, 5)),
        ("TM[600]OT[5x30]", "BL[20]OB[0]", ("byoyomi", 600, 0, 30, 5), (20, 5)),
        ("TM[600]TC[3]TT[30]", "BL[30]OB[1]", ("byoyomi", 600, 0, 30, 3), (0, 1)),
        ("TM[0]OT[30 simple]", "BL[11]OB[1]", ("byoyomi", 0, 0, 30, 1), (0, 1)),
        ("TM[60]OT[25/600 Canadian]", "BL[412]OB[17]", ("absolute", 60), (412,)),
    ],
)
def test_spellings_are_read_and_saved_as_they_were(root, move, control, clock):
    data = f"(;SZ[9]{root};B[aa]{move};W[bb]WL[soon])".encode()
    kifu, _ = from_sgf(data)
    assert kifu.header.time_control == TimeControl(*control, recorded=True)
    assert [node.clock for node in kifu.end.path[1:]] == [Clock(*clock), None]
    saved = encode_sgf(kifu)
    assert times(saved) == times(data) and b"lock" not in saved and b"timeControl" not in saved
    assert from_sgf(saved)[0].end.path[1].clock == Clock(*clock)


@pytest.mark.parametrize("text", ["TM[600]OT[3x30 byo-yomi];B[aa]", "TM[99999999];B[aa]BL[5]"])
def test_no_clock_is_made_up(text):
    kifu, _ = from_sgf(f"(;SZ[9]{text})")
    assert (kifu.header.time_control, kifu.end.node.clock) == (None, None)


def test_they_survive_a_game_folder(tmp_path):
    write_game(read_game(CASE)[0], tmp_path / "game")
    kifu, _ = read_game(tmp_path / "game")
    assert kifu.header.time_control.recorded
    assert times(encode_sgf(kifu)) == times(CASE.read_bytes())
