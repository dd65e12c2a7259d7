import json
from string import ascii_lowercase

import pytest

from gos_engine import Color, GosError
from gos_engine.record.cursor import Cursor
from gos_engine.rules.actions import Move
from gos_engine.storage import limits
from gos_engine.storage.sgf.collection import encode_sgf, read_collection
from tests.storage.trees import FIXTURES, codes, from_sgf

CASES = json.loads((FIXTURES / "sgf-cases/expected.json").read_bytes())


def letters(kifu, color):
    points = (point for point, found in kifu.position.stones.items() if found == color)
    return sorted(ascii_lowercase[column] + ascii_lowercase[row] for row, column in points)


def names(kifu):
    return tuple(kifu.header.seats[color].name for color in Color)


@pytest.mark.parametrize("name", [name for name in CASES if name.endswith(".sgf")])
def test_reported_fault(name):
    collection = read_collection(FIXTURES / "sgf-cases" / name)
    kifu, _ = collection.game(0)
    position = kifu.position
    found = {
        "games": len(collection.titles),
        "size": list(position.topology.shape[::-1]),
        "komi": position.rules.komi,
        "handicap": kifu.rules.handicap,
        "blackName": names(kifu)[0],
        "whiteName": names(kifu)[1],
        "mainLineMoves": len(position.moves),
        "passes": sum(move.point is None for move in position.moves),
        "finalBlack": letters(kifu, 1),
        "finalWhite": letters(kifu, -1),
        "capturedByBlack": position.turn.black_captures,
        "capturedByWhite": position.turn.white_captures,
        "nextPlayer": position.to_move.name[0],
        "rootComment": kifu.root.comment,
        "leaves": sum(not node.children for node in kifu.root.walk()),
        "moveNodes": sum(isinstance(node.action, Move) for node in kifu.root.walk()),
    }
    expected = {key: value for key, value in CASES[name].items() if key in found}
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        (";SZ[9];B[cc];W[gg])", ["sgf_unopened"]),
        ("Here:\nSZ[9];B[cc](;W[gg])(;W[aa])", ["sgf_unopened", "sgf_unclosed"]),
        ("(;SZ[9];B[cc];W[gg];B[a", ["sgf_unclosed"]),
        ("(;SZ[9];B[cc];W[gg]\n(;SZ[13];B[aa])", ["sgf_unclosed"]),
        ("(;SZ[9];B[cc];W[gg]);B[aa])", ["sgf_moves_outside"]),
        ("(;SZ[9];B[cc] oops ;W[gg])", ["sgf_stray"]),
        ("(See [1]) (B[pd] was good) ;-) (;SZ[9];B[cc];W[gg]) bye (:", []),
        ("(;SZ[9]B[cc]W[gg])", []),
        ("(;;GM[]SZ[9]KM[]HA[];B[c\nc];W[ gg ];)", []),
        ("(;sz[９]SZ[9];b[CC]B[CC];W [gg])", []),
        ("(;SZ[9]C[Ann [3k]: hi];B[cc];W[gg])", []),
        ("(;SZ[9]AB[aa:cc];AE[cb:aa][ac][bc]W[gg])", []),
        ("((;SZ[9];B[cc];W[gg]))", ["sgf_unopened"]),
    ],
)
def test_loose_punctuation(text, warned):
    kifu, warnings = from_sgf(text)
    assert (kifu.position.topology.shape, letters(kifu, 1), letters(kifu, -1), codes(warnings)) == (
        (9, 9),
        ["cc"],
        ["gg"],
        warned,
    )


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        ("", 0),
        ("KM[6,5]", 6.5),
        ("KM[ ７．５ ]", 7.5),
        ("KM[5.]", 5),
        ("KM[6目半]", 6.5),
        ("KO[黒6目半]", 6.5),
        ("KM[650]", 6.5),
        ("KM[375]", 7.5),
        ("KM[325]AP[foxwq]", 6.5),
        ("KM[50]", 50),
        ("KM[-10]", -10),
        ("KM[nan]", 0),
    ],
)
def test_komi(header, komi):
    assert from_sgf(f"(;SZ[9]{header})")[0].position.rules.komi == komi


@pytest.mark.parametrize(
    ("header", "komi", "warned"),
    [
        ("KM[3.75]RU[Chinese]", 7.5, False),
        ("KM[2.75]RU[Chinese]", 5.5, False),
        ("KM[3.5]RU[Chinese]", 3.5, False),
        ("KM[6.75]RU[Chinese]", 6.75, False),
        ("KM[3.75]", 7.5, True),
        ("KM[3.5子]", 7, False),
        ("KM[黑贴3又3/4子]", 7.5, False),
        ("KM[2¾]RU[中国]", 5.5, False),
        ("KM[6 1/2]", 6.5, False),
        ("KM[350]AP[foxwq]", 7, False),
        ("KM[700]AP[foxwq]", 7, False),
        ("KM[350]", 7, True),
    ],
)
def test_komi_in_stones(header, komi, warned):
    kifu, warnings = from_sgf(f"(;SZ[19]{header})")
    assert (kifu.rules.komi, codes(warnings)) == (komi, ["sgf_komi_guessed"] * warned)
    assert from_sgf(encode_sgf(kifu))[0].rules.komi == komi


def test_forbidden_moves_are_carried_out_and_named():
    kifu, warnings = from_sgf("(;SZ[9];B[ba];W[ba];W[ab]\n;B[aa])")
    assert (letters(kifu, 1), letters(kifu, -1)) == ([], ["ab", "ba"])
    assert "Move 2" in str(warnings[0]) and "0,1 is occupied" in str(warnings[0])
    assert "line 2: Move 4" in str(warnings[1]) and "suicide" in str(warnings[1])


def test_unlisted_handicap_stones_are_placed():
    kifu, warnings = from_sgf("(;SZ[19]HA[2];W[qq])")
    assert (letters(kifu, 1), codes(warnings)) == (["dp", "pd"], ["sgf_handicap_placed"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "game.sgf is empty."),
        ("<html>Not found</html>", "<html>"),
        ("(;GM[3])", "not a game of Go"),
        ("(;SZ[37])", "from 1 to 25"),
        ("(;SZ[9]\n\n;B[ss])", "game.sgf, line 3: B[ss] is off the 9x9 board"),
        ("(;SZ[9]\n;B[D4])", "line 2: Cannot read B[D4]"),
    ],
)
def test_refusals_name_the_place_and_cause(text, message):
    with pytest.raises(GosError) as caught:
        from_sgf(text)
    assert message in str(caught.value)


def test_too_many_nodes_are_refused():
    with pytest.raises(GosError, match="at most 500,000 nodes"):
        from_sgf("(;SZ[9]" + ";B[]" * limits.MAX_NODES + ")")


def test_any_depth_of_variations():
    kifu, _ = from_sgf("(;SZ[9]" + "(;B[]" * 3000 + ")(;W[aa])" * 3000 + ")")
    assert from_sgf(encode_sgf(kifu))[0].end.node.number == 3000


@pytest.mark.parametrize("who", ["gtp:rm -r x", " GTP:x", "compatible:http://example.invalid"])
def test_a_file_cannot_supply_a_command_or_address(who):
    private = json.dumps({"config": {"players": {"white": {"who": who}}}})
    kifu, _ = from_sgf(f"(;GOS[{private}])")
    assert kifu.header.seats[Color.WHITE].who in ("gtp", "human")


def test_too_many_setup_stones_are_refused_before_any_is_placed(monkeypatch):
    monkeypatch.delattr(Cursor, "append")
    with pytest.raises(GosError, match="at most 2,000,000 property values or setup stones"):
        from_sgf("(;SZ[19]" + ";AB[aa:ss]" * 6000 + ")")
